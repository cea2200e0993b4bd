#include "model/edit.h"

#include <stdlib.h>

struct interval letters_of_kind(const struct puzzle *puzzle, int kind) {
  int first = 0;
  while (puzzle->squares[first].kind != kind) first++;
  int last = first;
  while (last + 1 < puzzle->square_count && puzzle->squares[last + 1].kind == kind) last++;
  return (struct interval){first, last};
}

bool put_square(struct rollmaze_case *c, struct point p, int square) {
  if (!grid_contains(&c->grid, p) || has_count(c, p) || !may_stand(c, p, square)) return false;
  case_set_square(c, p, square);
  return true;
}

int least_area(const struct puzzle *puzzle) {
  return MAX(puzzle->needed_squares, 1 + puzzle->description->distinct_ends);
}

// Puts the square as near to `wanted` as it can go without replacing one that has a count.
static void put_near(struct rollmaze_case *c, struct point wanted, int square) {
  for (int distance = 0; distance <= c->grid.width + c->grid.height; distance++)
    for (int dy = -distance; dy <= distance; dy++)
      for (int side = -1; side <= 1; side += 2) {
        struct point p = {wanted.x + side * (distance - abs(dy)), wanted.y + dy};
        if (put_square(c, p, square)) return;
      }
}

static void repair_square(struct rollmaze_case *c, struct point p) {
  int old = case_square(c, p);
  if (may_stand(c, p, old)) return;
  for (const struct square *s = c->puzzle->squares;
       s < c->puzzle->squares + c->puzzle->square_count; s++) {
    if (s->counter >= 0 || !may_stand(c, p, s->value)) continue;
    case_set_square(c, p, s->value);
    if (square_kind(c->puzzle, old)->least) put_near(c, p, old);
    return;
  }
}

void edit_repair(struct rollmaze_case *c) {
  const struct layout *layout = &c->puzzle->layout;
  if (is_packed(c)) return;
  for (const struct field *field = layout->fields; field < fields_end(layout); field++) {
    if (!field_is_variable(field)) continue;
    struct interval range = field_range(layout, field, layer_size(c));
    case_set_field(c, field, MIN(MAX(case_field(c, field), range.least), range.most));
  }
  for (struct point p = {0, 0}; p.y < c->grid.height; p.y++) {
    int stride = p.y == 0 || p.y == c->grid.height - 1 ? 1 : MAX(c->grid.width - 1, 1);
    for (p.x = 0; p.x < c->grid.width; p.x += stride) repair_square(c, p);
  }
  for (int point = 0; point < layout->point_count; point++)
    if (grid_contains(&c->grid, c->points[point])) repair_square(c, c->points[point]);
}

static bool changes_axis(const struct rollmaze_case *c, struct splice splice, enum axis axis) {
  return axis == splice.axis || (c->puzzle->layout.is_square && axis != LAYERS);
}

static int lines_after(const struct rollmaze_case *c, struct splice splice, enum axis axis) {
  return line_count(c, axis) + (changes_axis(c, splice, axis) ? splice.change : 0);
}

static struct point size_after(const struct rollmaze_case *c, struct splice splice) {
  return (struct point){lines_after(c, splice, COLUMNS),
                        lines_after(c, splice, ROWS) * lines_after(c, splice, LAYERS)};
}

bool splice_fits(const struct rollmaze_case *c, struct splice splice) {
  const struct layout *layout = &c->puzzle->layout;
  const struct interval limits[] = {{layout->smallest.x, layout->largest.x},
                                    {layout->smallest.y, layout->largest.y},
                                    layout->layers};
  for (enum axis axis = 0; axis < MAX_AXES; axis++)
    if (lines_after(c, splice, axis) < limits[axis].least) return false;
  if (splice.change > 0 && lines_after(c, splice, splice.axis) > limits[splice.axis].most)
    return false;
  struct point size = size_after(c, splice);
  return splice.start + MAX(-splice.change, 0) <= line_count(c, splice.axis) &&
         size.x * size.y >= least_area(c->puzzle);
}

// Moves `p` to where its square goes. If that is removed, it returns false with `p` at the cut.
static bool splice_point(const struct rollmaze_case *c, struct splice splice, struct point *p) {
  const int rows = layer_size(c).y, layer = p->y < rows ? 0 : p->y / rows;
  int lines[] = {p->x, p->y - layer * rows, layer};
  bool stays = true;
  for (enum axis axis = 0; axis < MAX_AXES; axis++) {
    if (!changes_axis(c, splice, axis) || lines[axis] < splice.start) continue;
    stays &= lines[axis] + splice.change >= splice.start;
    lines[axis] = MAX(lines[axis] + splice.change, splice.start);
  }
  lines[LAYERS] = MIN(lines[LAYERS], lines_after(c, splice, LAYERS) - 1);
  *p = (struct point){lines[COLUMNS], lines[LAYERS] * lines_after(c, splice, ROWS) + lines[ROWS]};
  return stays;
}

// Gives `to` the fields of `from`, on a grid that is filled with `square`.
static bool start_from(struct rollmaze_case *to, const struct rollmaze_case *from,
                       struct point size, int square) {
  case_copy_fields(to, from);
  return case_reset(to, size, square);
}

bool edit_splice(struct rollmaze_case *to, const struct rollmaze_case *from, struct splice splice) {
  const struct puzzle *puzzle = from->puzzle;
  if (!start_from(to, from, size_after(from, splice), puzzle->floor)) return false;
  case_set_layers(to, lines_after(from, splice, LAYERS));
  int counts[MAX_COUNTED] = {0};
  struct point last_removed[MAX_COUNTED] = {{0, 0}};
  for (struct point p = {0, 0}; p.y < from->grid.height; p.y++)
    for (p.x = 0; p.x < from->grid.width; p.x++) {
      const struct square *square = puzzle_square(puzzle, case_square(from, p));
      struct point moved = p;
      bool stays = splice_point(from, splice, &moved);
      if (stays && square->value != puzzle->floor) case_set_square(to, moved, square->value);
      if (square->counter < 0) continue;
      if (stays)
        counts[square->counter]++;
      else
        last_removed[square->counter] = moved;
    }
  for (int point = 0; point < puzzle->layout.point_count; point++)
    splice_point(from, splice, &to->points[point]);
  edit_repair(to);
  for (int i = 0; i < puzzle->counted_count; i++)
    for (; counts[i] < square_kind(puzzle, puzzle->counted[i])->least; counts[i]++)
      put_near(to, last_removed[i], puzzle->counted[i]);
  return true;
}

struct point transformed_size(const struct grid *grid, struct transform transform) {
  if (transform.transposes) return (struct point){grid->height, grid->width};
  return (struct point){grid->width, grid->height};
}

static struct point transformed(struct point p, const struct grid *grid,
                                struct transform transform) {
  if (transform.mirrors_first) p.x = grid->width - 1 - p.x;
  if (transform.transposes) p = (struct point){p.y, p.x};
  if (transform.mirrors_last) p.x = transformed_size(grid, transform).x - 1 - p.x;
  return (struct point){p.x + transform.offset.x, p.y + transform.offset.y};
}

void edit_paste(struct rollmaze_case *to, const struct rollmaze_case *from,
                struct transform transform) {
  const struct extras *extras = &from->puzzle->extras;
  const struct grid *grid = &from->grid;
  case_copy_fields(to, from);
  for (struct point p = {0, 0}; p.y < grid->height; p.y++)
    for (p.x = 0; p.x < grid->width; p.x++)
      case_set_square(to, transformed(p, grid, transform), case_square(from, p));
  for (int point = 0; point < from->puzzle->layout.point_count; point++)
    to->points[point] = transformed(from->points[point], grid, transform);
  if (transform.mirrors_first && extras->mirror) extras->mirror(to);
  if (transform.transposes && extras->transpose) extras->transpose(to);
  if (transform.mirrors_last && extras->mirror) extras->mirror(to);
}

bool edit_border(struct rollmaze_case *to, const struct rollmaze_case *from) {
  const struct puzzle *puzzle = from->puzzle;
  struct point size = {from->grid.width + 2, from->grid.height + 2 * case_layers(from)};
  if (!start_from(to, from, size, puzzle->wall == NO_SQUARE ? puzzle->floor : puzzle->wall))
    return false;
  if (!has_layers(&puzzle->layout)) edit_paste(to, from, (struct transform){.offset = {1, 1}});
  for (struct point p = {0, 0}; has_layers(&puzzle->layout) && p.y < from->grid.height; p.y++)
    for (p.x = 0; p.x < from->grid.width; p.x++)
      case_set_square(to, (struct point){p.x + 1, p.y + 1 + p.y / layer_size(from).y * 2},
                      case_square(from, p));
  return true;
}

bool edit_mirror(struct rollmaze_case *to, const struct rollmaze_case *from) {
  if (!start_from(to, from, case_size(from), from->puzzle->floor)) return false;
  edit_paste(to, from, (struct transform){.mirrors_first = true});
  return true;
}

void edit_fill(struct rollmaze_case *c, struct point corner, struct point size, int square) {
  for (struct point p = corner; p.y < MIN(corner.y + size.y, c->grid.height); p.y++)
    for (p.x = corner.x; p.x < MIN(corner.x + size.x, c->grid.width); p.x++)
      if (!has_count(c, p) && may_stand(c, p, square)) case_set_square(c, p, square);
}

bool edit_move(struct rollmaze_case *c, struct point from, struct point to) {
  int moved = case_square(c, from), left = has_count(c, to) ? case_square(c, to) : c->puzzle->floor;
  if (!may_stand(c, to, moved) || !may_stand(c, from, left)) return false;
  case_set_square(c, from, left);
  case_set_square(c, to, moved);
  return true;
}

void edit_swap_order(struct rollmaze_case *c, int i, int j) {
  uint8_t held = c->order[i];
  c->order[i] = c->order[j];
  c->order[j] = held;
}

struct point random_square(struct random *random, const struct rollmaze_case *c) {
  int x = random_below(random, c->grid.width);
  return (struct point){x, random_below(random, c->grid.height)};
}

// Each kind is as likely as any other, however many letters it has. The result may have a count.
static int random_letter(const struct puzzle *puzzle, struct random *random) {
  const struct interval kind = letters_of_kind(puzzle, random_below(random, kind_count(puzzle)));
  return puzzle->squares[random_between(random, kind.least, kind.most)].value;
}

// Returns how often the square stands, and sets `p` to one of its places at random.
static int find_at_random(const struct rollmaze_case *c, int square, struct random *random,
                          struct point *p) {
  if (is_packed(c)) {
    *p = c->marks[puzzle_square(c->puzzle, square)->counter];
    return 1;
  }
  int count = 0;
  for (int i = 0, area = case_area(c); i < area; i++)
    if (c->squares[i] == square && random_below(random, ++count) == 0)
      *p = square_in_order(case_size(c), i);
  return count;
}

// Adds, removes or moves one of a square that has a count.
static void change_counted(struct rollmaze_case *c, int square, struct random *random) {
  enum { JUMP, NUDGE, TRADE, ADD, REMOVE };
  const struct rm_squares *kind = square_kind(c->puzzle, square);
  struct point to = random_square(random, c), from = to;
  int count = find_at_random(c, square, random, &from);
  int change = random_between(random, JUMP, kind->least == kind->most ? TRADE : REMOVE);
  if (change == NUDGE || (change == ADD && count && random_percent(random, 50)))
    to = neighbour(from, (enum direction)random_below(random, DIRECTIONS));
  if (change == TRADE)
    find_at_random(c, c->puzzle->counted[random_below(random, c->puzzle->counted_count)], random,
                   &to);
  if (!grid_contains(&c->grid, to)) return;

  if (change == ADD || !count) {
    if (!kind->most || count < kind->most) put_square(c, to, square);
  } else if (change == REMOVE) {
    if (count > kind->least && may_stand(c, from, c->puzzle->floor))
      case_set_square(c, from, c->puzzle->floor);
  } else {
    edit_move(c, from, to);
  }
}

// Small steps and the ends of the range are the changes most likely to matter.
static void change_field(struct rollmaze_case *c, const struct field *field,
                         struct random *random) {
  struct interval range = field_range(&c->puzzle->layout, field, layer_size(c));
  int old = case_field(c, field),
      any = random_between(random, range.least, MAX(range.most, range.least));
  const int values[] = {old - 1, old + 1, any, any, range.least, range.most};
  case_set_field(c, field, values[random_below(random, COUNT_OF(values))]);
  edit_repair(c);
}

void edit_at_random(struct rollmaze_case *c, struct random *random) {
  const struct puzzle *puzzle = c->puzzle;
  const struct field *field =
      &puzzle->layout.fields[random_below(random, puzzle->layout.field_count)];
  bool takes_field = random_percent(random, 50);
  if (takes_field && field_is_variable(field)) {
    change_field(c, field, random);
  } else if (takes_field && field->type == FIELD_ORDER) {
    int i = random_below(random, order_length(puzzle));
    edit_swap_order(c, i, random_below(random, order_length(puzzle)));
  } else {
    int square = random_percent(random, 15) ? puzzle->floor : random_letter(puzzle, random);
    if (puzzle->wall != NO_SQUARE && random_percent(random, 15)) square = puzzle->wall;
    if (puzzle_square(puzzle, square)->counter >= 0)
      change_counted(c, square, random);
    else
      edit_fill(c, random_square(random, c), (struct point){1, 1}, square);
  }
}

struct random random_for_case(const struct rollmaze_case *c) {
  const struct layout *layout = &c->puzzle->layout;
  uint64_t hash = (uint64_t)c->grid.width;
  for (struct point p = {0, 0}; p.y < c->grid.height; p.y++)
    for (p.x = 0; p.x < c->grid.width; p.x++)
      hash = (hash ^ (uint64_t)case_square(c, p)) * 0x100000001b3;
  for (const struct field *field = layout->fields; field < fields_end(layout); field++)
    if (field_is_variable(field)) hash = random_stream(hash, (uint64_t)case_field(c, field)).state;
  for (int i = 0; i < layout->order_length; i++) hash = random_stream(hash, c->order[i]).state;
  return random_stream(hash, 0);
}
