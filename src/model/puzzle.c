#include "model/puzzle.h"

#include <stdio.h>
#include <stdlib.h>

#include "model/judge.h"

#define REFUSE(error, ...) (error_set(error, STATUS_BAD_INPUT, __VA_ARGS__), false)

bool is_colour_name(const char *text) {
  return *text && !text[strspn(text, "abcdefghijklmnopqrstuvwxyz")];
}

struct square_name square_name(const struct puzzle *puzzle, int value) {
  struct square_name name;
  if (puzzle->layout.grid_style == NUMBER_GRID)
    snprintf(name.text, sizeof name.text, "%d", rm_number_on(value));
  else
    snprintf(name.text, sizeof name.text, "'%c'", value);
  return name;
}

const char *const corner_names[] = {"top-left", "top-right", "bottom-left", "bottom-right"};

struct location location_named(const struct puzzle *puzzle, const char *name) {
  int point = layout_point(&puzzle->layout, name);
  if (point >= 0) return (struct location){AT_POINT, point};
  for (int corner = 0; corner < CORNER_COUNT; corner++)
    if (strcmp(name, corner_names[corner]) == 0) return (struct location){AT_CORNER, corner};
  return (struct location){NOWHERE, 0};
}

static bool scan_square_number(const char **text, int *number) {
  size_t sign = **text == '-', digits = strspn(*text + sign, "0123456789");
  *number = digits && digits <= 4 ? (int)strtol(*text, NULL, 10) : MOST_GRID_NUMBER + 1;
  *text += sign + digits;
  return *number >= LEAST_GRID_NUMBER && *number <= MOST_GRID_NUMBER;
}

// Takes the next letter, number or range of numbers off a list of squares.
static bool scan_squares(const struct puzzle *puzzle, const char **text, struct interval *values,
                         const char *field, struct rollmaze_error *error) {
  if (puzzle->layout.grid_style != NUMBER_GRID) {
    char letter = *(*text)++;
    *values = (struct interval){letter, letter};
    return is_visible_ascii((uint8_t)letter) ||
           REFUSE(error, "%s: a square is a visible ASCII character", field);
  }
  bool is_sound = scan_square_number(text, &values->least);
  values->most = values->least;
  if (is_sound && strncmp(*text, "..", 2) == 0) {
    *text += 2;
    is_sound = scan_square_number(text, &values->most) && values->least <= values->most;
  }
  *text += strspn(*text, " ");
  return is_sound ||
         REFUSE(error, "%s: a number-grid has numbers from %d to %d, listed as in \"0 2..9\"",
                field, LEAST_GRID_NUMBER, MOST_GRID_NUMBER);
}

static bool add_square(struct puzzle *puzzle, int value, int kind, struct rollmaze_error *error) {
  const struct rm_squares *given = &puzzle->description->squares[kind];
  if (puzzle_square(puzzle, value))
    return REFUSE(error, ".squares: %s is listed twice", square_name(puzzle, value).text);
  struct square square = {.value = (int16_t)value, .kind = (uint8_t)kind, .counter = -1};
  if (given->least || given->most) {
    if (puzzle->counted_count == MAX_COUNTED)
      return REFUSE(error, ".squares: more than %d squares have a least or a most", MAX_COUNTED);
    square.counter = (int8_t)puzzle->counted_count;
    puzzle->counted[puzzle->counted_count++] = square.value;
    puzzle->needed_squares += given->least;
  }
  puzzle->squares[puzzle->square_count++] = square;
  puzzle->square_indices[value] = (int16_t)puzzle->square_count;

  bool is_number = puzzle->layout.grid_style == NUMBER_GRID;
  puzzle->has_digit_squares |= is_number || (value >= '0' && value <= '9');
  puzzle->has_long_squares |= is_number && value > 9;
  if (given->is_wall && puzzle->wall == NO_SQUARE) puzzle->wall = value;
  return true;
}

static bool add_kind(struct puzzle *puzzle, int index, struct rollmaze_error *error) {
  const struct rm_squares *kind = &puzzle->description->squares[index];
  if (!*kind->letters || !kind->name)
    return REFUSE(error, ".squares: kind %d needs both its letters and a name", index + 1);
  if (kind->least < 0 || kind->most < 0 || (kind->most && kind->least > kind->most) ||
      kind->least > MAX_SIDE)
    return REFUSE(error, ".squares: the least and the most of '%.40s' make no sense", kind->name);
  if ((index == 0 || kind->is_wall) && (kind->least || kind->most))
    return REFUSE(error, ".squares: the first kind and a wall can have no least or most");
  if (index == 0 && kind->is_wall)
    return REFUSE(error, ".squares: the first kind is the floor, so list the wall later");
  if (kind->colour && !is_colour_name(kind->colour))
    return REFUSE(error, ".squares: the colour of '%.40s' is not a name such as \"red\"",
                  kind->name);
  for (const char *text = kind->letters; *text;) {
    struct interval values;
    if (!scan_squares(puzzle, &text, &values, ".squares", error)) return false;
    for (int value = values.least; value <= values.most; value++)
      if (!add_square(puzzle, RM_SQUARE(value), index, error)) return false;
  }
  return true;
}

static bool init_squares(struct puzzle *puzzle, struct rollmaze_error *error) {
  const rm_puzzle *d = puzzle->description;
  puzzle->wall = NO_SQUARE;
  for (int kind = 0; kind < (int)COUNT_OF(d->squares) && d->squares[kind].letters; kind++)
    if (!add_kind(puzzle, kind, error)) return false;
  if (!puzzle->square_count) return REFUSE(error, ".squares: it is missing");
  if (!puzzle->layout.grid_style && puzzle->square_count > 1)
    return REFUSE(error, ".squares: the layout has no grid, so there can be only the floor");
  puzzle->floor = puzzle->squares[0].value;
  puzzle->mark_count = puzzle->extras.is_packed ? puzzle->counted_count : 0;
  puzzle->has_digit_squares |= !puzzle->layout.grid_style;
  return puzzle->needed_squares <= largest_area(&puzzle->layout) ||
         REFUSE(error, ".squares: the largest grid has no room for the %d that it must hold",
                puzzle->needed_squares);
}

// Gives the role to the listed squares, or for NULL to all.
static bool give_role(struct puzzle *puzzle, const char *text, enum square_role role,
                      const char *field, struct rollmaze_error *error) {
  for (int i = 0; !text && i < puzzle->square_count; i++) puzzle->squares[i].roles |= (uint8_t)role;
  if (text && !*text) return REFUSE(error, "%s: it is empty", field);
  while (text && *text) {
    struct interval values;
    if (!scan_squares(puzzle, &text, &values, field, error)) return false;
    for (int number = values.least; number <= values.most; number++) {
      const int value = RM_SQUARE(number);
      if (!puzzle_square(puzzle, value))
        return REFUSE(error, "%s: %s is not among the .squares", field,
                      square_name(puzzle, value).text);
      puzzle->squares[puzzle->square_indices[value] - 1].roles |= (uint8_t)role;
    }
  }
  return true;
}

static bool locate(struct puzzle *puzzle, const char *text, enum square_role role,
                   const char *field, struct rollmaze_error *error) {
  struct location *location = role == IS_START ? &puzzle->start : &puzzle->goal;
  if (!text || (*location = location_named(puzzle, text)).type) return true;
  *location = (struct location){AT_SQUARES, (int)role};
  return give_role(puzzle, text, role, field, error) ||
         REFUSE(error,
                "%s: \"%.40s\" is not some of the .squares, a point of the .layout or a "
                "corner such as \"top-left\"",
                field, text);
}

static bool init_ends(struct puzzle *puzzle, struct rollmaze_error *error) {
  const rm_puzzle *d = puzzle->description;
  if (!d->start) return REFUSE(error, ".start: it is missing");
  if (!d->goal && !d->is_goal) return REFUSE(error, ".goal: give it, or .is_goal, or both");
  if (!locate(puzzle, d->start, IS_START, ".start", error) ||
      !locate(puzzle, d->goal, IS_GOAL, ".goal", error))
    return false;
  bool start_is_one = puzzle->start.type >= AT_CORNER, goal_is_one = puzzle->goal.type >= AT_CORNER;
  const char *misused = d->under_start && !start_is_one                      ? ".under_start"
                        : d->under_goal && !goal_is_one                      ? ".under_goal"
                        : d->distinct_ends && !(start_is_one && goal_is_one) ? ".distinct_ends"
                                                                             : NULL;
  if (misused)
    return REFUSE(error, "%s: it is only for an end that is a point or a corner", misused);
  if ((unsigned)d->objective > RM_GOAL_COUNT)
    return REFUSE(error, ".objective: it is not an rm_objective");
  if (floods(puzzle) && (puzzle->goal.type != AT_SQUARES || d->is_goal))
    return REFUSE(error, ".objective: it needs some squares as the .goal, and no .is_goal");
  if (d->border && has_layers(&puzzle->layout))
    return REFUSE(error, ".border: it is not for a grid with layers");
  return give_role(puzzle, d->border, MAY_BE_BORDER, ".border", error) &&
         give_role(puzzle, d->under_start, MAY_BE_UNDER_START, ".under_start", error) &&
         give_role(puzzle, d->under_goal, MAY_BE_UNDER_GOAL, ".under_goal", error);
}

static bool init_moves(struct puzzle *puzzle, struct rollmaze_error *error) {
  const char *text = puzzle->description->moves;
  while (text && *(text += strspn(text, " "))) {
    size_t length = strcspn(text, " ");
    bool is_plain = true;
    for (size_t i = 0; i < length; i++) is_plain &= is_visible_ascii((uint8_t)text[i]);
    if (!is_plain || (length > 1 && (text[1] != ':' || length > MAX_NAME + 1)))
      return REFUSE(error,
                    ".moves: expected one character for each, as in \"N E S W\" or "
                    "\"F:forward L:left\", not '%.*s'",
                    (int)MIN(length, 40), text);
    if (strchr(puzzle->move_letters, *text))
      return REFUSE(error, ".moves: '%c' is there twice", *text);
    if (puzzle->move_count == MAX_PUZZLE_MOVES)
      return REFUSE(error, ".moves: there are more than %d", MAX_PUZZLE_MOVES);
    struct move *move = &puzzle->moves[puzzle->move_count];
    move->letter = puzzle->move_letters[puzzle->move_count++] = *text;
    if (length > 1) memcpy(move->name, text + 2, length - 2);
    text += length;
  }
  if (!puzzle->move_count) return REFUSE(error, ".moves: it is missing");
  return puzzle->description->step || REFUSE(error, ".step: it is missing");
}

static bool init_carried(struct puzzle *puzzle, struct rollmaze_error *error) {
  const struct rm_carried *carried = puzzle->description->carries;
  for (int i = 0; i < RM_MAX_CARRIED && carried[i].name; puzzle->carried_count = ++i) {
    if (carried[i].count < 1 || (int64_t)carried[i].least + carried[i].count > INT32_MAX)
      return REFUSE(error,
                    ".carries: '%.40s' needs a count of 1 or more, and values that fit an int",
                    carried[i].name);
    puzzle->least_carried[i] = carried[i].least;
    puzzle->most_carried[i] = carried[i].least + carried[i].count - 1;
  }
  return true;
}

static bool init_mistakes(struct puzzle *puzzle, struct rollmaze_error *error) {
  const rm_puzzle *d = puzzle->description;
  for (int i = 0; i < (int)COUNT_OF(d->mistakes); i++) {
    const struct rm_mistake *own = &d->mistakes[i];
    bool changes_rules = own->step || own->is_goal || own->begin || own->prepare || own->variant;
    if (!own->as_if && !changes_rules) break;
    if (!own->as_if || !*own->as_if || strlen(own->as_if) > MAX_AS_IF)
      return REFUSE(error, ".mistakes: number %d needs a text of 1 to %d bytes", i + 1, MAX_AS_IF);
    if (!changes_rules)
      return REFUSE(error, ".mistakes: '%.40s' needs a function or a variant", own->as_if);
    puzzle->own_mistake_count++;
  }
  return true;
}

static bool init_answer(struct answer_template *template, const char *text, const char *field,
                        struct rollmaze_error *error) {
  if (answer_parse(template, text ? text : "", false, field, error)) return false;
  return !text || (text[strspn(text, " \t\r\n")] && text[strlen(text) - 1] == '\n') ||
         REFUSE(error, "%s: it needs some text, and \\n at its end", field);
}

static bool init_answers(struct puzzle *puzzle, struct rollmaze_error *error) {
  const rm_puzzle *d = puzzle->description;
  const char *between = d->between_answers ? d->between_answers : "";
  if (!d->answer) return REFUSE(error, ".answer: it is missing");
  if (!init_answer(&puzzle->answer, d->answer, ".answer", error) ||
      !init_answer(&puzzle->no_answer, d->no_answer, ".no_answer", error))
    return false;
  for (enum placeholder kind = COST_NUMBER; kind <= ROUTE; kind++)
    if (kind != CASE_NUMBER && count_placeholders(&puzzle->no_answer, kind))
      return REFUSE(
          error, ".no_answer: there is no {cost} without a route, nor any placeholder but {case}");
  if (strlen(between) > PART_BYTES || strchr(between, '{'))
    return REFUSE(error, ".between_answers: it is plain text of up to %d bytes", PART_BYTES);
  return !answer_parse(&puzzle->between_answers, between, false, ".between_answers", error);
}

static bool init_route(struct puzzle *puzzle, struct rollmaze_error *error) {
  const rm_puzzle *d = puzzle->description;
  const struct answer_template *item = &puzzle->route_item;
  const int routes = count_placeholders(&puzzle->answer, ROUTE);
  if (!(puzzle->prints_route = routes))
    return !(d->route_item || d->between_items || d->any_route ||
             count_placeholders(&puzzle->answer, STEPS_NUMBER)) ||
           REFUSE(error, ".answer: without a {route} there can be no {steps}, .route_item, "
                         ".between_items or .any_route");
  if (routes > 1 || floods(puzzle))
    return REFUSE(error, ".answer: it can have one {route}, and only for RM_LEAST_COST");
  if (d->between_items && strlen(d->between_items) > PART_BYTES)
    return REFUSE(error, ".between_items: it is plain text of up to %d bytes", PART_BYTES);
  if (answer_parse(&puzzle->route_item, d->route_item ? d->route_item : "{move}", true,
                   ".route_item", error))
    return false;
  const int moves = count_placeholders(item, MOVE_LETTER), squares = !moves;
  return (moves <= 1 && count_placeholders(item, ROW_NUMBER) == squares &&
          count_placeholders(item, COLUMN_NUMBER) == squares &&
          count_placeholders(item, LAYER_NUMBER) == (squares && has_layers(&puzzle->layout))) ||
         REFUSE(error, ".route_item: it needs one {move}; or else one {row}, one {column} and, "
                       "with layers, one {layer}");
}

static bool init_format(struct puzzle *puzzle, struct rollmaze_error *error) {
  const rm_puzzle *d = puzzle->description;
  const struct layout *layout = &puzzle->layout;
  if (!d->layout) return REFUSE(error, ".layout: it is missing");
  if (d->counts_from != 0 && d->counts_from != 1)
    return REFUSE(error, ".counts_from: it is 0 or 1");
  if (layout_parse(&puzzle->layout, d->layout, d->counts_from, error)) return false;
  if ((unsigned)d->file > RM_UNTIL_END) return REFUSE(error, ".file: it is not an rm_file");
  if (d->most_cases < 0) return REFUSE(error, ".most_cases: it is negative");
  puzzle->most_cases = d->file == RM_ONE_CASE ? 1 : d->most_cases;
  if (d->file != RM_ONE_CASE && !layout->states_rows && layout->smallest.y < layout->largest.y)
    return REFUSE(error, ".file: a grid that runs to the end of the file needs RM_ONE_CASE");
  if (layout->fields->empty_lines && d->file != RM_COUNT_FIRST)
    return REFUSE(error, ".layout: a case can start with (empty) only under RM_COUNT_FIRST");
  if (d->file != RM_UNTIL_ZEROS) return true;
  for (int i = 0; i < layout->header_size; i++)
    if (field_range(layout, &layout->fields[i], layout->smallest).least > 0) return true;
  return REFUSE(error,
                ".file: for RM_UNTIL_ZEROS, a case must start with a number that is never 0");
}

static bool init_names(struct puzzle *puzzle, struct rollmaze_error *error) {
  const rm_puzzle *d = puzzle->description;
  if (d->version != 1)
    return REFUSE(error, ".version: the puzzle was built for a later release of rollmaze");
  if (!d->name || !*d->name || strlen(d->name) > 40 ||
      d->name[strspn(d->name, "abcdefghijklmnopqrstuvwxyz0123456789-")])
    return REFUSE(error, ".name: it needs 1 to 40 small letters, digits and dashes");
  if (d->most_cost < 0) return REFUSE(error, ".most_cost: it is negative");
  puzzle->name = d->name;
  puzzle->title = d->title ? d->title : d->name;
  return true;
}

enum status puzzle_init(struct puzzle *puzzle, const rm_puzzle *description,
                        const struct extras *extras, struct rollmaze_error *error) {
  *puzzle = (struct puzzle){.description = description, .extras = *extras};
  bool is_sound = init_names(puzzle, error) && init_format(puzzle, error) &&
                  init_squares(puzzle, error) && init_answers(puzzle, error) &&
                  init_route(puzzle, error) && init_ends(puzzle, error) &&
                  init_moves(puzzle, error) && init_carried(puzzle, error) &&
                  init_mistakes(puzzle, error) && judge_check(&description->judge, error);
  return is_sound ? STATUS_OK : error->status;
}
