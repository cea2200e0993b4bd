// Cases that are written and read back are the same, also after any mix of the changes that
// editors, shells and web pages make to a file.
#include "base/utf8.h"
#include "format/rows.h"
#include "format/writer.h"
#include "fuzz/boards.h"
#include "fuzz/reading.h"

enum variation {
  SPACED = 1,
  ONE_LINE = 2,
  RECASED = 4,
  LOOSE = 8, // blanks and empty lines wherever a line ends
  TITLED = 16,
  UNCLOSED = 32,
  CONTROL_Z = 64,
};

#define PICK(provider, list) (list)[consume_in_range(provider, 0, COUNT_OF(list) - 1)]

static void add_blank(struct data_provider *provider, struct text *out) {
  static const char *const blanks[] = {" ", "\t", "\u00a0", "\u2003", "\u3000", "\f"};
  text_add_string(out, PICK(provider, blanks));
}

static void add_gap(struct data_provider *provider, int variations, const char *line_end,
                    struct text *out) {
  if (variations & LOOSE && consume_bool(provider)) add_blank(provider, out);
  text_add_string(out, variations & ONE_LINE ? " " : line_end);
  if (variations & LOOSE && consume_bool(provider))
    text_add_string(out, variations & ONE_LINE ? "" : line_end);
  if (variations & LOOSE && consume_bool(provider)) add_blank(provider, out);
}

static void reformat(struct data_provider *provider, int variations, const char *exact,
                     struct text *out) {
  static const char *const line_ends[] = {"\n", "\r\n", "\r"};
  const char *line_end = PICK(provider, line_ends);
  if (variations & TITLED) text_printf(out, "Sample Input 1 \U0001f3b2%s", line_end);
  for (; *exact; exact++) {
    char letter = *exact, lower = (char)(letter | ' ');
    if (variations & RECASED && lower >= 'a' && lower <= 'z' && consume_bool(provider))
      letter ^= ' ';
    if (letter == '\n')
      add_gap(provider, variations, line_end, out);
    else
      text_add(out, &letter, 1);
    bool is_square = letter > ' ' && (letter < '0' || letter > '9');
    if (variations & SPACED && is_square && exact[1] != '\n') add_blank(provider, out);
  }
  if (!(variations & UNCLOSED)) text_printf(out, "0 0%s", consume_bool(provider) ? "" : line_end);
  if (variations & CONTROL_Z) text_add_string(out, "\x1a");
}

static void add_unit(struct text *out, uint32_t unit, bool is_big) {
  uint8_t bytes[2];
  bytes[is_big] = (uint8_t)unit;
  bytes[!is_big] = (uint8_t)(unit >> 8);
  text_add(out, bytes, 2);
}

static void encode(int encoding, const struct text *utf8, struct text *out) {
  if (encoding < 2) {
    text_printf(out, "%s%s", encoding ? "\ufeff" : "", utf8->bytes);
    return;
  }
  add_unit(out, 0xfeff, encoding == 3);
  for (size_t i = 0; i < utf8->size;) {
    uint32_t character;
    i += utf8_decode(utf8->bytes + i, utf8->size - i, &character);
    if (character > 0xffff) add_unit(out, 0xd7c0 + (character >> 10), encoding == 3);
    add_unit(out, character > 0xffff ? 0xdc00 + (character & 0x3ff) : character, encoding == 3);
  }
}

// The slow path gives the same cases, and so would hide a fast path that takes none.
static void require_fast_path(const struct rollmaze_case *c) {
  static fast_rows_fn *const fast_paths[] = {EVERY_ISA(read_rows_fast)};
  struct alphabet alphabet;
  struct text text = {0};
  struct rollmaze_case again = {.puzzle = c->puzzle};
  alphabet_init(&alphabet, c->puzzle);
  case_write(c, &text);
  text_printf(&text, "%-*s", SOURCE_SLACK, "0 0\n");
  REQUIRE(grid_resize(&again.grid, c->grid.width, c->grid.height));
  for (enum isa isa = 0; isa < COUNT_OF(fast_paths); isa++)
    if (isa_is_usable(isa))
      REQUIRE(fast_paths[isa](strchr(text.bytes, '\n') + 1, &alphabet, &again) &&
              case_equals(c, &again));
  case_free(&again);
  text_free(&text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  struct data_provider provider = {data, size};
  int variations = consume_byte(&provider), encoding = consume_in_range(&provider, 0, 3);
  size_t piece = consume_byte(&provider);
  struct rollmaze_case c = {.puzzle = consume_puzzle(&provider)};
  struct text exact = {0}, reformatted = {0}, encoded = {0};
  for (int cases = consume_in_range(&provider, 1, 3); cases > 0; cases--) {
    consume_case(&provider, &c);
    case_write(&c, &exact);
    require_fast_path(&c);
  }
  reformat(&provider, variations, exact.bytes, &reformatted);
  encode(encoding, &reformatted, &encoded);

  struct reading reading =
      read_bytes((struct reader_options){0}, encoded.bytes, encoded.size, piece);
  REQUIRE(reading.final_error.status == ROLLMAZE_END);
  REQUIRE(same_text(&reading.cases, &exact));
  REQUIRE(reading.note_count == !!(variations & TITLED) + !!(variations & UNCLOSED));

  reading_free(&reading);
  text_free(&exact);
  text_free(&reformatted);
  text_free(&encoded);
  case_free(&c);
  return 0;
}
