// A case with one mistake in it is refused under its own number, and the case before it is kept.
#include "format/writer.h"
#include "fuzz/boards.h"
#include "fuzz/reading.h"

enum mistake {
  LOSE_LETTER,
  DOUBLE_LETTER,
  LOSE_LINE,
  DOUBLE_LINE,
  COPY_MARK,
  DIGIT,
  MOVE_BREAK,
  MISTAKE_COUNT
};

// Writes `text` with the bytes from `start` to `end` replaced.
static void splice(const struct text *text, size_t start, size_t end, const char *with, size_t size,
                   struct text *out) {
  text_add(out, text->bytes, start);
  text_add(out, with, size);
  text_add(out, text->bytes + end, text->size - end);
}

// Returns false if the chosen mistake cannot be made there.
static bool damage(struct data_provider *provider, const struct puzzle *puzzle,
                   const struct text *exact, struct text *out) {
  const char *text = exact->bytes;
  size_t at =
      (size_t)consume_in_range(provider, (int)strcspn(text, "\n") + 1, (int)exact->size - 1);
  if (text[at] == '\n') at--;
  size_t start = at, end = at + strcspn(text + at, "\n") + 1;
  while (text[start - 1] != '\n') start--;
  char mark = puzzle->marks[consume_in_range(provider, 0, puzzle->mark_count - 1)].letter;

  switch (consume_in_range(provider, 0, MISTAKE_COUNT - 1)) {
  case LOSE_LETTER: splice(exact, at, at + 1, "", 0, out); return true;
  case DOUBLE_LETTER: splice(exact, at, at, text + at, 1, out); return true;
  case LOSE_LINE: splice(exact, start, end, "", 0, out); return true;
  case DOUBLE_LINE: splice(exact, start, start, text + start, end - start, out); return true;
  case COPY_MARK: splice(exact, at, at + 1, &mark, 1, out); return text[at] != mark;
  case DIGIT: splice(exact, at, at + 1, "7", 1, out); return true;
  default:
    splice(exact, end - 2, end, (char[]){'\n', text[end - 2]}, 2, out);
    return end < exact->size;
  }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  struct data_provider provider = {data, size};
  struct rollmaze_case c = {.puzzle = consume_puzzle(&provider)};
  struct text exact = {0}, file = {0};
  consume_case(&provider, &c);
  case_write(&c, &exact);

  case_write(&c, &file);
  if (damage(&provider, c.puzzle, &exact, &file)) {
    if (consume_bool(&provider)) case_write(&c, &file);
    text_add_string(&file, "0 0\n");
    struct reading reading =
        read_bytes((struct reader_options){0}, file.bytes, file.size, consume_byte(&provider));
    REQUIRE(reading.final_error.status == ROLLMAZE_BAD_INPUT);
    REQUIRE(strstr(reading.final_error.message, "case 2: ") &&
            strstr(reading.final_error.message, "expected"));
    REQUIRE(same_text(&reading.cases, &exact));
    reading_free(&reading);
  }
  text_free(&exact);
  text_free(&file);
  case_free(&c);
  return 0;
}
