// Any bytes give cases or a clean error, and the same ones however they reach the reader: in reads
// of any size, on any instruction set, or with line ends that keep it off its fast path.
#include "fuzz/reading.h"

static void require_same(const struct reading *expected, struct reading actual) {
  REQUIRE(same_text(&expected->cases, &actual.cases));
  REQUIRE(same_text(&expected->notes, &actual.notes));
  reading_free(&actual);
}

static void read_with_carriage_returns(struct reader_options options, const uint8_t *data,
                                       size_t size, const struct reading *expected) {
  if (!size || data[0] >= 0xfe || memchr(data, '\r', size)) return; // UTF-16, or mixed line ends
  struct text changed = {0};
  text_add(&changed, data, size);
  for (size_t i = 0; i < size; i++)
    if (data[i] == '\n') changed.bytes[i] = '\r';
  require_same(expected, read_bytes(options, changed.bytes, size, 0));
  text_free(&changed);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  struct data_provider provider = {data, size};
  struct reader_options options = {.puzzle = consume_puzzle_line(&provider),
                                   .interactive = size % 7 == 0,
                                   .strict = size % 5 == 0};
  data = provider.data;
  size = provider.size;
  struct reading whole = read_bytes(options, data, size, 0);
  if (!options.strict) read_with_carriage_returns(options, data, size, &whole);

  const size_t pieces[ISA_COUNT] = {1, 2 + size % 5, 7 + size % 61};
  for (enum isa isa = 0; isa < ISA_COUNT; isa++) {
    options.isa = isa_is_usable(isa) ? isa_name(isa) : NULL;
    require_same(&whole, read_bytes(options, data, size, pieces[isa]));
  }
  reading_free(&whole);
  return 0;
}
