#include "format/writer.h"

#include "model/puzzle.h"

// Writes eight squares at a time, so it may write up to seven bytes past the end that it returns.
static char *put_rows(char *out, const struct rollmaze_case *c) {
  const uint64_t ones = 0x0101010101010101;
  const struct grid *grid = &c->grid;
  uint64_t wall = (uint8_t)c->puzzle->wall, floor = (uint8_t)c->puzzle->floor;
  size_t bits = grid_bits(grid);
  for (size_t i = 0; i < bits; i += 8) {
    uint64_t spread = (grid->open[i / 64] >> i % 64 & 0xff) * ones & 0x8040201008040201;
    uint64_t squares = wall * ones ^ ((spread + 0x7f * ones) >> 7 & ones) * (wall ^ floor);
    UNROLLED
    for (size_t byte = 0; byte < 8; byte++) out[i + byte] = (char)(squares >> 8 * byte);
  }
  for (size_t end = (size_t)grid->width; end < bits; end += grid_pitch(grid)) out[end] = '\n';
  for (int mark = 0; mark < c->puzzle->mark_count; mark++)
    out[grid_index(grid, c->marks[mark])] = c->puzzle->marks[mark].letter;
  return out + bits;
}

void case_write(const struct rollmaze_case *c, struct text *out) {
  const struct puzzle *puzzle = c->puzzle;
  char *end = text_room(out, sizeof "4096 4096\n" + grid_bits(&c->grid) + MAX_MARKS);
  if (!end) return;
  end = put_number(end, (uint64_t)(puzzle->height_first ? c->grid.height : c->grid.width));
  *end++ = ' ';
  end = put_number(end, (uint64_t)(puzzle->height_first ? c->grid.width : c->grid.height));
  *end++ = '\n';
  end = put_rows(end, c);
  for (int i = 0; i < order_length(puzzle); i++) *end++ = puzzle->marks[c->order[i]].letter;
  if (puzzle->has_order) *end++ = '\n';
  text_end(out, end);
}

void case_write_answer(const struct rollmaze_case *c, uint64_t number, int64_t steps,
                       struct text *out) {
  char *end = text_room(out, MAX_ANSWER_BYTES);
  if (end) text_end(out, c->puzzle->put_answer(end, number, steps));
}
