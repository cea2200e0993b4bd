#include "show/describe.h"

#include "base/utf8.h"
#include "format/header.h"
#include "format/reader.h"
#include "search/traced/traced.h"
#include "show/prose.h"

enum { WRAP_COLUMN = 80, EXAMPLE_CASE = 3, EXAMPLE_COST = 17 };

static void list_moves(const struct puzzle *puzzle, struct text *out) {
  for (int i = 0; i < puzzle->move_count; i++) {
    text_add_string(out, " ");
    add_move(out, &puzzle->moves[i]);
  }
}

// Appends each line of the text after `indent`, leaving out the empty ones unless `keeps_empty`.
static void add_lines(struct text *out, const char *indent, const char *text, bool keeps_empty) {
  for (size_t length; *text; text += length + (text[length] == '\n')) {
    if (!(length = strcspn(text, "\n")) && !keeps_empty) continue;
    text_add_string(out, length ? indent : "");
    text_add_printable(out, text, length);
    text_add_string(out, "\n");
  }
}

static void describe_end(const char *verb, struct location end, const char *text,
                         struct text *out) {
  if (!end.type) return;
  text_printf(out, "%s ", verb);
  text_add_string(out, end.type == AT_SQUARES ? "a square "
                       : end.type == AT_POINT ? "the point "
                                              : "the ");
  write_printable(out, text);
  text_add_string(out, end.type == AT_CORNER ? " square" : "");
}

void describe_rules(const struct puzzle *puzzle, struct text *out) {
  const rm_puzzle *d = puzzle->description;
  if (d->rules) {
    add_lines(out, "", d->rules, false);
    return;
  }
  static const char *const tasks[] = {[RM_LEAST_COST] = "Find a cheapest route from",
                                      [RM_GREATEST_COST] =
                                          "Find the greatest among the least costs of going from",
                                      [RM_GOAL_COUNT] = "Count the ends of the routes from"};
  describe_end(d->any_route ? "Find a route from" : tasks[d->objective], puzzle->start, d->start,
               out);
  describe_end(" to", puzzle->goal, d->goal, out);
  if (d->most_cost) text_printf(out, ", at a cost of at most %d", d->most_cost);
  text_add_string(out, ".\n");
}

static void describe_file(const struct puzzle *puzzle, struct text *out) {
  enum rm_file file = puzzle->description->file;
  if (file == RM_ONE_CASE) text_add_string(out, "A file holds one case.");
  if (file == RM_COUNT_FIRST)
    text_add_string(out, "The first line of a file is the number of cases.");
  if (file == RM_UNTIL_END) text_add_string(out, "Cases follow each other to the end of the file.");
  if (file == RM_UNTIL_ZEROS)
    text_printf(out, "Cases follow each other up to the line '%s'.", closing_zeros(puzzle).text);
  if (puzzle->most_cases > 1) text_printf(out, " There are at most %d.", puzzle->most_cases);
  text_add_string(out, " A case has these lines:\n");
}

static void describe_bound(struct bound bound, struct text *out) {
  text_add_string(out, bound.base == FROM_ROWS      ? "rows"
                       : bound.base == FROM_COLUMNS ? "columns"
                                                    : "");
  if (!bound.base || bound.offset) text_printf(out, bound.base ? "%+d" : "%d", bound.offset);
}

static void describe_field(const struct layout *layout, const struct field *field,
                           struct text *out) {
  static const char *const grids[] = {[LETTER_GRID] = "letters with no spaces",
                                      [SPACED_GRID] = "letters with spaces between them",
                                      [NUMBER_GRID] = "numbers with spaces between them"};
  bool is_coordinate = field->type == FIELD_ROW || field->type == FIELD_COLUMN;
  if (field->type == FIELD_GRID) {
    text_printf(out, "the grid, a line for each row, as %s", grids[layout->grid_style]);
    if (has_layers(layout))
      text_printf(out, "; its layers follow each other%s",
                  empty_lines_after(layout, field) ? ", each with an empty line after it" : "");
  } else if (field->type == FIELD_ORDER) {
    text_printf(out, "%s (a word with each of %s once)", field->name, layout->order);
  } else if (field->type == FIELD_WORD) {
    text_printf(out, "%s (", field->name);
    for (int i = 0; i <= field->most.offset; i++)
      text_printf(out, "%s%.*s",
                  !i                       ? ""
                  : i < field->most.offset ? ", "
                                           : " or ",
                  field_word(field, i).length, field_word(field, i).text);
    text_add_string(out, ")");
  } else if (is_coordinate && field->most.offset == MAX_NUMBER) {
    text_add_string(out, field->name);
  } else {
    text_printf(out, "%s (", field->name);
    describe_bound(field->least, out);
    text_add_string(out, " to ");
    describe_bound(field->most, out);
    text_add_string(out, ")");
  }
}

static void describe_squares(const struct puzzle *puzzle, struct text *out) {
  const struct rm_squares *kinds = puzzle->description->squares;
  text_add_string(out, "The squares are:\n");
  for (int i = 0; i <= puzzle->squares[puzzle->square_count - 1].kind; i++) {
    text_printf(out, "- %s  ", kinds[i].letters);
    write_printable(out, kinds[i].name);
    if (kinds[i].most && kinds[i].least == kinds[i].most)
      text_printf(out, " (exactly %d)", kinds[i].most);
    else if (kinds[i].most)
      text_printf(out, " (%d to %d)", kinds[i].least, kinds[i].most);
    else if (kinds[i].least)
      text_printf(out, " (at least %d)", kinds[i].least);
    text_add_string(out, "\n");
  }
}

static void describe_promises(const struct puzzle *puzzle, struct text *out) {
  const rm_puzzle *d = puzzle->description;
  if (d->border) text_printf(out, "The border has only these squares: %s\n", d->border);
  if (d->under_start)
    text_printf(out, "The start is on one of these squares: %s\n", d->under_start);
  if (d->under_goal) text_printf(out, "The goal is on one of these squares: %s\n", d->under_goal);
  if (d->distinct_ends) text_add_string(out, "The start and the goal are different squares.\n");
  if (promises_route(puzzle) && d->objective != RM_GOAL_COUNT)
    text_add_string(out, "There is always a route.\n");
}

void describe_input(const struct puzzle *puzzle, struct text *out) {
  const struct layout *layout = &puzzle->layout;
  describe_file(puzzle, out);
  for (const struct field *field = layout->fields; field < fields_end(layout); field++) {
    text_add_string(out, !field->starts_line ? ", " : field == layout->fields ? "- " : "\n- ");
    for (int i = 0; field == layout->fields && i < field->empty_lines; i++)
      text_add_string(out, "an empty line\n- ");
    describe_field(layout, field, out);
    const bool is_told = field->type == FIELD_GRID && has_layers(layout);
    for (int i = 0; i < empty_lines_after(layout, field) - is_told; i++)
      text_add_string(out, "\n- an empty line");
  }
  text_add_string(out, "\n");
  if (!layout->states_rows)
    text_printf(out, "There are %d to %d rows.\n", layout->smallest.y, layout->largest.y);
  if (!layout->states_columns)
    text_printf(out, "There are %d to %d columns.\n", layout->smallest.x, layout->largest.x);
  if (layout->point_count)
    text_printf(out, "Rows and columns count from %d.\n", layout->counts_from);
  if (layout->grid_style) describe_squares(puzzle, out);
  describe_promises(puzzle, out);
}

static void add_answer(const struct answer_template *template, struct text *out) {
  char text[MAX_ANSWER_BYTES + 1];
  *put_template(text, template, EXAMPLE_CASE, EXAMPLE_COST) = '\0';
  add_lines(out, "    ", text, true);
}

static void describe_route_output(const struct puzzle *puzzle, struct text *out) {
  text_printf(out, "the answer in the form of the example. It holds %s route, as ",
              puzzle->description->any_route ? "any legal" : "any cheapest");
  if (count_placeholders(&puzzle->route_item, MOVE_LETTER)) {
    text_add_string(out, "a letter for each move:");
    list_moves(puzzle, out);
  } else {
    text_printf(out, "its squares from the start on, counted from %d", puzzle->layout.counts_from);
  }
  text_add_string(out, ".\n");
}

// An example shows where the numbers go.
void describe_output(const struct puzzle *puzzle, struct text *out) {
  const rm_puzzle *d = puzzle->description;

  text_add_string(out, puzzle->most_cases == 1 ? "Print " : "For each case, print ");
  if (puzzle->prints_route) {
    describe_route_output(puzzle, out);
  } else {
    text_add_string(out, "the answer in this form. If ");
    if (strstr(d->answer, "{case}"))
      text_printf(out, "it is case %d, counting from 1, and ", EXAMPLE_CASE);
    text_printf(out, floods(puzzle) ? "the answer is %d:\n" : "the best route costs %d:\n",
                EXAMPLE_COST);
    add_answer(&puzzle->answer, out);
  }
  if (d->no_answer) {
    text_add_string(out, floods(puzzle) ? "If some goal is never reached:\n"
                                        : "If there is no route:\n");
    add_answer(&puzzle->no_answer, out);
  }
  if (d->between_answers && strcmp(d->between_answers, "\n") == 0) {
    text_add_string(out, "An empty line stands between two answers.\n");
  } else if (d->between_answers && *d->between_answers) {
    text_add_string(out, "Between two answers:\n");
    add_answer(&puzzle->between_answers, out);
  }
}

// Whether the rules can be traced may depend on a case, so it is told for the first example.
static void describe_search(const struct puzzle *puzzle, struct text *out) {
  text_add_string(out, "The moves, as --path and --moves spell them:");
  list_moves(puzzle, out);
  text_add_string(out, "\nThe engines:");
  for (const struct engine *const *engine = puzzle->extras.engines; *engine; engine++)
    text_printf(out, " %s", (*engine)->name);
  text_printf(
      out,
      "\nBeyond the judge's limits, rollmaze takes sides of up to %d, as long as a search fits "
      "in %d MiB.\n",
      MAX_SIDE, MAX_SEARCH_MIB);

  const char *example = puzzle->description->examples[0].input;
  struct rollmaze_reader *reader = reader_new(
      &(struct reader_options){.puzzle = puzzle, .bytes = example, .size = strlen(example)});
  SCOPED(solver) solver = {0};
  enum status status = reader_next(reader, reader_own_case(reader));
  const char *obstacle = status ? NULL : traced_obstacle(&solver, reader_own_case(reader));
  if (obstacle)
    text_printf(
        out,
        "The rules cannot be traced, because %s. So the general engine does all the searching.\n",
        obstacle);
  reader_free(reader);
}

// Indents each line, and breaks a long one at a space. The rest of a list's item hangs under it.
static void add_wrapped(struct text *out, const char *text) {
  for (size_t length, hang = 0; *text; text += length + 1) {
    size_t room = WRAP_COLUMN - 2 - hang, whole = length = strcspn(text, "\n");
    if (whole > room) {
      for (length = room; length && text[length] != ' ';) length--;
      if (!length) length = strcspn(text, " \n");
    }
    text_printf(out, "%*s%.*s\n", (int)(2 + hang), "", (int)length, text);
    hang = length == whole ? 0 : *text == '-' ? 2 : hang;
  }
}

static void add_section(const struct puzzle *puzzle, const char *heading,
                        void (*describe)(const struct puzzle *, struct text *), struct text *out) {
  SCOPED(text) section = {0};
  describe(puzzle, &section);
  text_printf(out, "\n%s\n", heading);
  add_wrapped(out, text_string(&section));
}

void describe_puzzle(const struct puzzle *puzzle, const char *judge, struct text *out) {
  const struct rm_example *examples = puzzle->description->examples;
  text_printf(out, "%s: ", puzzle->name);
  write_printable(out, puzzle->title);
  text_add_string(out, "\n");
  add_section(puzzle, "Rules", describe_rules, out);
  add_section(puzzle, "Input", describe_input, out);
  add_section(puzzle, "Output", describe_output, out);
  text_add_string(out, "\nThe judge\n");
  add_wrapped(out, judge);
  add_section(puzzle, "In rollmaze", describe_search, out);
  for (size_t i = 0; i < COUNT_OF(puzzle->description->examples) && examples[i].input; i++) {
    text_add_string(out, "\nExample input\n");
    add_lines(out, "  ", examples[i].input, true);
    text_add_string(out, "Its output\n");
    add_lines(out, "  ", examples[i].output, true);
  }
}
