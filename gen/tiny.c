// Every tiny case in turn: by area, then width, then places of the marks, order and walls. The
// seed plays no part, and after the last case comes the first again.
#include "gen/family.h"

// With MAX_MARKS marks and an order, the count of all cases still fits in 64 bits.
enum { MAX_TINY_AREA = 20 };

static uint64_t cases_of_area(const struct puzzle *puzzle, int area) {
  uint64_t count = UINT64_C(1) << (area - puzzle->mark_count);
  for (int mark = 0; mark < puzzle->mark_count; mark++) count *= (uint64_t)(area - mark);
  for (int choices = order_length(puzzle); choices > 1; choices--) count *= (uint64_t)choices;
  return count;
}

// Finds the size of the case at `*index`, and makes that an index among the cases of its size.
// False if it is beyond the last, when all the cases have been taken off it.
static bool find_size(const struct draft *draft, uint64_t *index, struct point *size) {
  const struct puzzle *puzzle = draft->c->puzzle;
  for (int area = puzzle->mark_count; area <= MAX_TINY_AREA; area++)
    for (int width = draft->smallest.x; width <= MIN(area, draft->largest.x); width++) {
      *size = (struct point){width, area / width};
      if (area % width || size->y < draft->smallest.y || size->y > draft->largest.y) continue;
      uint64_t count = cases_of_area(puzzle, area);
      if (*index < count) return true;
      *index -= count;
    }
  return false;
}

static uint64_t count_cases(const struct draft *draft) {
  uint64_t index = UINT64_MAX;
  struct point size;
  find_size(draft, &index, &size);
  return UINT64_MAX - index;
}

// Removes from `items` the one that the lowest digit of `*index`, in base `count`, names.
static int take(int *items, int count, uint64_t *index) {
  int digit = (int)(*index % (uint64_t)count), item = items[digit];
  *index /= (uint64_t)count;
  memmove(&items[digit], &items[digit + 1], (size_t)(count - 1 - digit) * sizeof *items);
  return item;
}

static struct point square_at(struct point size, int place) {
  return (struct point){place % size.x, place / size.x};
}

static bool paint_tiny(struct draft *draft) {
  struct rollmaze_case *c = draft->c;
  uint64_t total = count_cases(draft), index = (draft->number - 1) % MAX(total, 1);
  struct point size;
  if (!find_size(draft, &index, &size) || !draft_begin(draft, size, true)) return false;

  int places[MAX_TINY_AREA], marks[MAX_MARKS], left = area_of(size);
  for (int i = 0; i < MAX_TINY_AREA; i++) places[i] = i;
  for (int i = 0; i < MAX_MARKS; i++) marks[i] = i + 1;
  for (int mark = 0; mark < c->puzzle->mark_count && left; mark++)
    put_mark(draft, mark, square_at(size, take(places, left--, &index)));
  for (int i = 0, length = order_length(c->puzzle); i < length; i++)
    c->order[i] = (uint8_t)take(marks, length - i, &index);
  for (int i = 0; i < left; i++) grid_set(&c->grid, square_at(size, places[i]), !(index >> i & 1));
  return true;
}

static rollmaze_status prepare_tiny(struct draft *draft, const struct gen_options *options,
                                    struct rollmaze_error *error) {
  if (options->solvable)
    return error_set(error, ROLLMAZE_UNSUPPORTED,
                     "the family 'tiny' lists every case, and so cannot be --solvable");
  if (!count_cases(draft))
    return error_set(error, ROLLMAZE_UNSUPPORTED,
                     "the family 'tiny' has boards of up to %d squares, and --size allows none",
                     MAX_TINY_AREA);
  return ROLLMAZE_OK;
}

const struct family tiny_family = {
    .name = "tiny",
    .summary = "every board of up to 20 squares in turn, the smallest first",
    .paint = paint_tiny,
    .prepare = prepare_tiny,
};
