#include "model/case.h"

#include "model/puzzle.h"

int case_mark_at(const struct rollmaze_case *c, struct point p) {
  for (int mark = 0; mark < c->puzzle->mark_count; mark++)
    if (same_point(c->marks[mark], p)) return mark;
  return NO_MARK;
}

static bool order_is_valid(const struct rollmaze_case *c) {
  int length = order_length(c->puzzle);
  for (int mark = 1; mark <= length; mark++)
    if (!memchr(c->order, mark, (size_t)length)) return false;
  return true;
}

bool case_is_valid(const struct rollmaze_case *c) {
  for (int mark = 0; mark < c->puzzle->mark_count; mark++)
    if (!grid_is_open(&c->grid, c->marks[mark]) || case_mark_at(c, c->marks[mark]) != mark)
      return false;
  return MAX(c->grid.width, c->grid.height) <= MAX_SIDE && order_is_valid(c);
}

bool case_fits_judge(const struct rollmaze_case *c) {
  return MAX(c->grid.width, c->grid.height) <= c->puzzle->judge_side;
}

bool case_equals(const struct rollmaze_case *a, const struct rollmaze_case *b) {
  return a->puzzle == b->puzzle && a->grid.width == b->grid.width &&
         a->grid.height == b->grid.height &&
         !memcmp(a->grid.open, b->grid.open, grid_words(&a->grid) * sizeof *a->grid.open) &&
         !memcmp(a->marks, b->marks, (size_t)a->puzzle->mark_count * sizeof *a->marks) &&
         !memcmp(a->order, b->order, (size_t)order_length(a->puzzle));
}

// Eight squares at a time, so it may write up to seven bytes past the end that it returns.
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

bool case_copy(struct rollmaze_case *to, const struct rollmaze_case *from) {
  struct grid grid = to->grid;
  if (!grid_copy(&grid, &from->grid)) return false;
  *to = *from;
  to->grid = grid;
  return true;
}

void case_free(struct rollmaze_case *c) { grid_free(&c->grid); }
