#include "support.h"

#include "base/text.h"
#include "format/reader.h"
#include "fuzz/boards.h"
#include "loader/catalogue.h"

struct rollmaze_case case_from(const char *slashed) {
  struct text text = {0};
  for (; *slashed; slashed++) text_add(&text, *slashed == '/' ? "\n" : slashed, 1);
  struct rollmaze_reader *reader = reader_new(&(struct reader_options){
      .puzzles = recognised_puzzles(), .bytes = text.bytes, .size = text.size});
  struct rollmaze_case c = {0};
  assert_non_null(reader);
  if (reader_next(reader, &c) != ROLLMAZE_OK) fail_msg("%s", reader_error(reader)->message);
  reader_free(reader);
  text_free(&text);
  return c;
}

void random_case(struct rollmaze_case *c, struct point size, struct random *random) {
  uint8_t bytes[64]; // more than the terrain, the marks and the order consume
  for (size_t i = 0; i < sizeof bytes; i++) bytes[i] = (uint8_t)random_next(random);
  assert_true(consume_case_of_size(&(struct data_provider){bytes, sizeof bytes}, size, c));
}
