// Variations on a puzzle's hard_cases: cases too rare for chance to find. Each is turned or
// mirrored, may be set in a larger board, and may have a few squares changed.
#include <stdlib.h>

#include "format/reader.h"
#include "gen/family.h"

// Applied in this order.
struct pose {
  bool mirrors_first, transposes, mirrors_last;
  struct point offset;
};

static struct point posed_size(const struct grid *grid, const struct pose *pose) {
  if (pose->transposes) return (struct point){grid->height, grid->width};
  return (struct point){grid->width, grid->height};
}

static struct point posed(struct point p, const struct grid *grid, const struct pose *pose) {
  if (pose->mirrors_first) p.x = grid->width - 1 - p.x;
  if (pose->transposes) p = (struct point){p.y, p.x};
  if (pose->mirrors_last) p.x = posed_size(grid, pose).x - 1 - p.x;
  return (struct point){p.x + pose->offset.x, p.y + pose->offset.y};
}

static void copy_posed(struct rollmaze_case *c, const struct rollmaze_case *specimen,
                       const struct pose *pose) {
  const struct puzzle *puzzle = c->puzzle;
  const struct grid *grid = &specimen->grid;
  for (struct point p = {0, 0}; p.y < grid->height; p.y++)
    for (p.x = 0; p.x < grid->width; p.x++)
      grid_set(&c->grid, posed(p, grid, pose), grid_is_open(grid, p));
  for (int mark = 0; mark < puzzle->mark_count; mark++)
    c->marks[mark] = posed(specimen->marks[mark], grid, pose);
  memcpy(c->order, specimen->order, (size_t)order_length(puzzle));
  if (pose->mirrors_first && puzzle->mirror) puzzle->mirror(c);
  if (pose->transposes && puzzle->transpose) puzzle->transpose(c);
  if (pose->mirrors_last && puzzle->mirror) puzzle->mirror(c);
}

static void change_squares(struct draft *draft, int count) {
  struct rollmaze_case *c = draft->c;
  for (; count > 0; count--) {
    struct point p = draw_square(draft);
    if (case_mark_at(c, p) == NO_MARK) grid_set(&c->grid, p, !grid_is_open(&c->grid, p));
  }
}

static bool fits(const struct draft *draft, struct point size) {
  return size.x <= draft->largest.x && size.y <= draft->largest.y;
}

static bool paint_tricky(struct draft *draft) {
  if (!draft->hard_case_count) return false;
  const struct rollmaze_case *specimen =
      &draft->hard_cases[random_below(&draft->random, draft->hard_case_count)];
  int turns = random_below(&draft->random, 8);
  struct pose pose = {
      .mirrors_first = turns & 1, .transposes = turns & 2, .mirrors_last = turns & 4};
  struct point own = posed_size(&specimen->grid, &pose);
  if (!fits(draft, own)) return false;

  struct point size = {MAX(own.x, draft->smallest.x), MAX(own.y, draft->smallest.y)};
  if (random_percent(&draft->random, 25)) size = draw_point(draft, size, draft->largest);
  pose.offset =
      draw_point(draft, (struct point){0, 0}, (struct point){size.x - own.x, size.y - own.y});
  if (!draft_begin(draft, size, false)) return false;
  copy_posed(draft->c, specimen, &pose);
  change_squares(draft, random_between(&draft->random, -3, 2));
  return true;
}

static rollmaze_status read_hard_case(const struct puzzle *puzzle, const char *text,
                                      struct rollmaze_case *c, struct rollmaze_error *error) {
  struct rollmaze_reader *reader =
      reader_new(&(struct reader_options){.puzzle = puzzle, .bytes = text, .size = strlen(text)});
  if (!reader) return error_no_memory(error);
  rollmaze_status status = reader_next(reader, c);
  if (status != ROLLMAZE_OK) error_set(error, status, "%s", reader_error(reader)->message);
  reader_free(reader);
  return status;
}

rollmaze_status load_hard_cases(struct draft *draft, const struct puzzle *puzzle,
                                struct rollmaze_error *error) {
  int count = 0;
  while (puzzle->hard_cases && puzzle->hard_cases[count]) count++;
  if (!count) return ROLLMAZE_OK;
  draft->hard_cases = calloc((size_t)count, sizeof *draft->hard_cases);
  if (!draft->hard_cases) return error_no_memory(error);
  draft->hard_case_count = count;
  rollmaze_status status = ROLLMAZE_OK;
  for (int i = 0; i < count && status == ROLLMAZE_OK; i++)
    status = read_hard_case(puzzle, puzzle->hard_cases[i], &draft->hard_cases[i], error);
  return status;
}

static rollmaze_status prepare_tricky(struct draft *draft, const struct gen_options *options,
                                      struct rollmaze_error *error) {
  (void)options;
  const struct puzzle *puzzle = draft->c->puzzle;
  if (load_hard_cases(draft, puzzle, error) != ROLLMAZE_OK) return error->status;
  for (int i = 0; i < draft->hard_case_count; i++) {
    const struct grid *grid = &draft->hard_cases[i].grid;
    if (fits(draft, (struct point){grid->width, grid->height}) ||
        fits(draft, (struct point){grid->height, grid->width}))
      return ROLLMAZE_OK;
  }
  return error_set(error, ROLLMAZE_UNSUPPORTED, "the %s has no tricky case that fits in %dx%d",
                   puzzle->name, draft->largest.x, draft->largest.y);
}

const struct family tricky_family = {
    .name = "tricky",
    .summary = "variations on record boards, and on cases too rare for chance",
    .paint = paint_tricky,
    .prepare = prepare_tricky,
};
