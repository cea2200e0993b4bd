// A case with one slip in it is refused under its own number, and the case before it is kept.
#include "format/writer.h"
#include "fuzz/boards.h"
#include "fuzz/reading.h"

enum slip {
  LOSE_LETTER,
  DOUBLE_LETTER,
  LOSE_LINE,
  DOUBLE_LINE,
  COPY_MARK,
  DIGIT,
  MOVE_BREAK,
  SLIPS
};

// Writes `text` with the bytes from `start` to `end` replaced.
static void splice(const struct text *text, size_t start, size_t end, const char *with, size_t size,
                   struct text *out) {
  text_add(out, text->bytes, start);
  text_add(out, with, size);
  text_add(out, text->bytes + end, text->size - end);
}

// False if that slip cannot be made there.
static bool damage(struct data_provider *provider, const struct puzzle *puzzle,
                   const struct text *clean, struct text *out) {
  const char *text = clean->bytes;
  size_t at =
      (size_t)consume_in_range(provider, (int)strcspn(text, "\n") + 1, (int)clean->size - 1);
  if (text[at] == '\n') at--;
  size_t start = at, end = at + strcspn(text + at, "\n") + 1;
  while (text[start - 1] != '\n') start--;
  char mark = puzzle->marks[consume_in_range(provider, 0, puzzle->mark_count - 1)].letter;

  switch (consume_in_range(provider, 0, SLIPS - 1)) {
  case LOSE_LETTER: splice(clean, at, at + 1, "", 0, out); return true;
  case DOUBLE_LETTER: splice(clean, at, at, text + at, 1, out); return true;
  case LOSE_LINE: splice(clean, start, end, "", 0, out); return true;
  case DOUBLE_LINE: splice(clean, start, start, text + start, end - start, out); return true;
  case COPY_MARK: splice(clean, at, at + 1, &mark, 1, out); return text[at] != mark;
  case DIGIT: splice(clean, at, at + 1, "7", 1, out); return true;
  default:
    splice(clean, end - 2, end, (char[]){'\n', text[end - 2]}, 2, out);
    return end < clean->size;
  }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  struct data_provider provider = {data, size};
  struct rollmaze_case c = {.puzzle = draw_puzzle(&provider)};
  struct text clean = {0}, file = {0};
  draw_case(&provider, &c);
  case_write(&c, &clean);

  case_write(&c, &file);
  if (damage(&provider, c.puzzle, &clean, &file)) {
    if (consume_bool(&provider)) case_write(&c, &file);
    text_add_string(&file, CLOSING_LINE);
    struct reading reading =
        read_bytes((struct reader_options){0}, file.bytes, file.size, consume_byte(&provider));
    REQUIRE(reading.ending.status == ROLLMAZE_BAD_INPUT);
    REQUIRE(strstr(reading.ending.message, "case 2: ") &&
            strstr(reading.ending.message, "expected"));
    REQUIRE(same_text(&reading.cases, &clean));
    reading_free(&reading);
  }
  text_free(&clean);
  text_free(&file);
  case_free(&c);
  return 0;
}
