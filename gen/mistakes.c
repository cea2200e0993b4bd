#include "gen/mistakes.h"

#include <stdio.h>

#include "gen/family.h"
#include "gen/populate.h"
#include "model/edit.h"

enum { SAMPLES = 16, SAMPLE_ATTEMPTS = 256, SAMPLE_SIDE = 7, SAMPLE_STATES = 200 };
enum { MOST_START_FORMS = 4, MOST_LETTERS_OF_A_KIND = 10 };

struct survey {
  const struct puzzle *puzzle;
  struct mistake_list *list;
  struct gen_state gen;
  struct rollmaze_case samples[SAMPLES];
  int sample_count;
};

// Makes the samples, and searches them by the true rules to learn the names of those.
static void make_samples(struct survey *survey) {
  struct gen_state *gen = &survey->gen;
  const struct layout *layout = &survey->puzzle->layout;
  gen->sizes = (struct size_range){layout->smallest, layout->largest};
  for (int i = 0; i < SAMPLE_ATTEMPTS && survey->sample_count < SAMPLES && !gen_failed(gen); i++) {
    gen->c = &survey->samples[survey->sample_count];
    gen->c->puzzle = survey->puzzle;
    gen->random = random_stream(0, (uint64_t)i);
    gen->density = i % 4 * 8;
    if (!i) narrow_sides(gen, SAMPLE_SIDE - 2, SAMPLE_SIDE);
    if (!scatter_family.make(gen)) continue;
    survey->sample_count++;
    gen_search_rightly(gen, 4 * SAMPLE_STATES);
  }
}

// Whether a search would make the mistake at once, if the puzzle gave it the chance.
static bool shows_in_any_search(enum mistake_kind kind) {
  return kind == CHECKS_ONLY_LANDING || kind == STOPS_AT_SEEN || kind == TURNS_ARE_FREE ||
         kind == TOUCHES_GOAL || kind == IGNORES_COSTS;
}

// Tries the mistake on the samples, and notes its directions. Returns false if the rules fail under
// it, or if it is one that would show in any search and does not.
static bool try_mistake(struct survey *survey, struct mistake *mistake) {
  struct gen_state *gen = &survey->gen;
  bool was_made = !shows_in_any_search(mistake->kind);
  for (int i = 0; i < survey->sample_count; i++) {
    gen->c = &survey->samples[i];
    if (gen_search(gen, mistake, (struct mistake_options){.most_states = SAMPLE_STATES}) ==
        SEARCH_FAILED)
      return false;
    was_made |= gen->search.was_made;
    mistake->directions |= gen->search.directions;
  }
  return was_made;
}

PRINTF_LIKE(3, 4)
static void add(struct survey *survey, struct mistake mistake, const char *format, ...) {
  bool keeps_the_moves =
      mistake.kind == OFF_BY_ONE || mistake.kind == CUTS_AT_AREA || mistake.kind == NEEDS_A_MOVE;
  if (survey->list->count == MAX_MISTAKES || !(keeps_the_moves || try_mistake(survey, &mistake)))
    return;
  char *end = put_string(mistake.sentence, AS_IF);
  FORMAT_INTO(end, sizeof mistake.sentence - strlen(AS_IF), format);
  survey->list->items[survey->list->count++] = mistake;
}

static void add_move_mistakes(struct survey *survey) {
  const struct puzzle *puzzle = survey->puzzle;
  const struct overrides *seen = &survey->gen.search.overrides;
  // With one rule ignored, the search may come to another, so the list can grow meanwhile.
  for (int i = 0; i < seen->rule_count; i++)
    add(survey, (struct mistake){.kind = IGNORES_RULE, .rule = seen->rules[i]},
        "there were no rule \"%.150s\"", seen->rules[i]);
  for (int i = 0; i < puzzle->move_count && puzzle->move_count > 1; i++) {
    const struct move *move = &puzzle->moves[i];
    add(survey, (struct mistake){.kind = LACKS_MOVE, .move = i}, "there were no move %c%s%s%s",
        move->letter, *move->name ? " (" : "", move->name, *move->name ? ")" : "");
  }
  add(survey, (struct mistake){.kind = CHECKS_ONLY_LANDING},
      "a long move had to check only where it lands");
  add(survey, (struct mistake){.kind = CLOSES_START}, "the start could not be entered again");
  if (puzzle->goal.type && puzzle->description->is_goal)
    add(survey, (struct mistake){.kind = CLOSES_GOAL}, "the goal could not be crossed");
}

// Of a kind that has very many letters, only the first and the last get mistakes of their own.
static bool has_own_mistakes(const struct puzzle *puzzle, int index) {
  struct interval kind = letters_of_kind(puzzle, puzzle->squares[index].kind);
  return index > 0 && (kind.most - kind.least < MOST_LETTERS_OF_A_KIND || index == kind.least ||
                       index == kind.most);
}

static void add_square_mistakes(struct survey *survey, enum mistake_kind kind) {
  const struct puzzle *puzzle = survey->puzzle;
  for (int i = 0; i < puzzle->square_count; i++) {
    if (!has_own_mistakes(puzzle, i)) continue;
    int square = puzzle->squares[i].value;
    const struct rm_squares *squares = square_kind(puzzle, square);
    struct mistake mistake = {.kind = kind, .square = square};
    struct square_name name = square_name(puzzle, square);
    int other = kind == READS_AS_WALL ? puzzle->wall : puzzle->floor;
    if ((kind == READS_AS_FLOOR || kind == READS_AS_WALL) && !squares->least && square != other)
      add(survey, mistake, "%s (%.60s) were %s (%.60s)", name.text, squares->name,
          square_name(puzzle, other).text, square_kind(puzzle, other)->name);
    if ((kind == READS_ONLY_FIRST || kind == READS_ONLY_LAST) && squares->most != 1 &&
        !squares->is_wall)
      add(survey, mistake, "only the %s %s (%.60s) counted",
          kind == READS_ONLY_FIRST ? "first" : "last", name.text, squares->name);
  }
}

static void add_number_mistakes(struct survey *survey) {
  const struct layout *layout = &survey->puzzle->layout;
  for (int i = 0; i < layout->field_count; i++) {
    const struct field *field = &layout->fields[i];
    if (field->type != FIELD_NUMBER) continue;
    int nth = 0;
    while (layout_field(layout, field->name, nth) != field) nth++;
    char which[24] = "";
    if (layout_field(layout, field->name, 1)) snprintf(which, sizeof which, " number %d", nth + 1);
    for (int change = -1; change <= 1; change += 2)
      add(survey, (struct mistake){.kind = MISREADS_NUMBER, .field = i, .change = change},
          "%s%s were one %s", field->name, which, change < 0 ? "less" : "more");
  }
}

// Finds a sample whose walker starts with this value, and leaves the rules open on it.
static bool find_start(struct survey *survey, int carried, int value, struct state *state) {
  struct rules *rules = &survey->gen.solver.rules;
  for (int i = 0; i < survey->sample_count; i++) {
    rules_open(rules, &survey->samples[i]);
    for (struct point p = BEFORE_GRID; rules_next_start(rules, &p, state) != RM_ILLEGAL;)
      if (state->carried[carried] == value) return true;
  }
  return false;
}

// The forms of a start are the values of a carried number that has few, such as a heading. A flag
// that always starts the same is no such thing.
static void add_start_mistakes(struct survey *survey, int carried) {
  const struct rm_carried *range = &survey->puzzle->description->carries[carried];
  struct rules *rules = &survey->gen.solver.rules;
  struct state state;
  if (range->count > MOST_START_FORMS) return;
  if (range->count == 2 && !(find_start(survey, carried, range->least, &state) &&
                             find_start(survey, carried, range->least + 1, &state)))
    return;
  for (int value = range->least; value < range->least + range->count; value++)
    for (int other = range->least; other < range->least + range->count; other++) {
      if (other == value || !find_start(survey, carried, value, &state)) continue;
      struct rm_label right = rules_label(rules, &state, 0);
      state.carried[carried] = other;
      add(survey,
          (struct mistake){
              .kind = MISREADS_START, .carried = carried, .value = value, .change = other - value},
          "the start \"%.75s\" were \"%.75s\"", right.text, rules_label(rules, &state, 0).text);
    }
}

static void add_search_mistakes(struct survey *survey) {
  for (int i = 0; i < survey->puzzle->carried_count; i++)
    add(survey, (struct mistake){.kind = FORGETS_CARRIED, .carried = i},
        "its visited set left out \"%.100s\"", survey->puzzle->description->carries[i].name);
  add(survey, (struct mistake){.kind = STOPS_AT_SEEN},
      "a long move could not pass a state that had been visited");
}

static void add_answer_mistakes(struct survey *survey) {
  int limit = survey->puzzle->description->most_cost;
  add(survey, (struct mistake){.kind = OFF_BY_ONE, .change = -1}, "every route cost one less");
  add(survey, (struct mistake){.kind = OFF_BY_ONE, .change = 1}, "every route cost one more");
  if (!limit) {
    add(survey, (struct mistake){.kind = CUTS_AT_AREA},
        "no route could cost as much as the grid has squares");
    return;
  }
  for (int change = -1; change <= 1 && limit < INT32_MAX; change += 2)
    add(survey, (struct mistake){.kind = CUTS_OFF, .value = limit + change},
        "a route could cost at most %d, and not %d", limit + change, limit);
  add(survey, (struct mistake){.kind = CUTS_OFF, .value = INT32_MAX},
      "a route could cost more than %d", limit);
}

static void add_flood_mistakes(struct survey *survey) {
  const struct puzzle *puzzle = survey->puzzle;
  if (puzzle->description->objective == RM_GREATEST_COST)
    add(survey, (struct mistake){.kind = IGNORES_UNREACHED},
        "the squares that are never reached did not matter");
  bool has_several = false;
  for (const struct square *square = puzzle->squares;
       square < puzzle->squares + puzzle->square_count; square++)
    has_several |= square->roles & IS_START && square_kind(puzzle, square->value)->most != 1;
  for (int is_last = 0; is_last <= 1 && has_several && floods(puzzle); is_last++)
    add(survey, (struct mistake){.kind = TAKES_ONE_START, .value = is_last},
        "only the %s start spread", is_last ? "last" : "first");
}

static void add_own_mistakes(struct survey *survey) {
  const struct rm_mistake *own = survey->puzzle->description->mistakes;
  for (int i = 0; i < survey->puzzle->own_mistake_count; i++)
    add(survey, (struct mistake){.kind = OWN_MISTAKE, .own = &own[i]}, "%s", own[i].as_if);
}

static void add_end_mistakes(struct survey *survey) {
  const struct puzzle *puzzle = survey->puzzle;
  const struct rm_carried *carries = puzzle->description->carries;
  for (int i = 0; i < puzzle->carried_count; i++)
    if (carries[i].count > 2 && carries[i].count <= MOST_START_FORMS)
      add(survey, (struct mistake){.kind = STARTS_ANY_WAY, .carried = i},
          "it could choose the \"%.100s\" to start with", carries[i].name);
  if (puzzle->goal.type != AT_SQUARES && !puzzle->description->distinct_ends &&
      !order_length(puzzle))
    add(survey, (struct mistake){.kind = NEEDS_A_MOVE},
        "a route needed a move even when the start is the goal");
  if (!puzzle->goal.type) return;
  for (int i = 0; i < puzzle->carried_count; i++)
    if (carries[i].count == 2)
      add(survey,
          (struct mistake){.kind = ENDS_WITH_FLAG, .carried = i, .value = carries[i].least + 1},
          "a route had to end with \"%.100s\" at %d", carries[i].name, carries[i].least + 1);
  if (puzzle->description->label && puzzle->description->is_goal)
    add(survey, (struct mistake){.kind = TOUCHES_GOAL},
        "it were enough for any part of the walker to touch the goal");
}

static void add_edge_mistakes(struct survey *survey) {
  if (!survey->puzzle->description->border) {
    add(survey, (struct mistake){.kind = WRAPS_ROWS},
        "a move off the end of a row came out at the start of the next");
    add(survey, (struct mistake){.kind = WRAPS_ROWS, .value = true},
        "the end of each row were joined to the start of the next, both ways");
  }
  if (survey->puzzle->layout.is_square || has_layers(&survey->puzzle->layout)) return;
  add(survey, (struct mistake){.kind = LOSES_ROWS}, "the grid never had more rows than columns");
  add(survey, (struct mistake){.kind = LOSES_COLUMNS}, "the grid never had more columns than rows");
  add(survey, (struct mistake){.kind = SWAPS_BOUNDS},
      "width and height were exchanged in the test for the edge of the grid");
}

// Where the true moves all cost the same, those of the puzzle's own mistakes may not.
static void add_cost_mistakes(struct survey *survey) {
  static const char as_if[] = "the route with the fewest moves were always the cheapest";
  const struct rm_mistake *own = survey->puzzle->description->mistakes;
  int count = survey->list->count;
  add(survey, (struct mistake){.kind = IGNORES_COSTS}, as_if);
  for (int i = 0; i < count; i++) survey->list->items[i].has_heap = survey->list->count > count;
  if (survey->list->count > count) return;
  for (int i = 0; i < survey->puzzle->own_mistake_count; i++)
    add(survey, (struct mistake){.kind = IGNORES_COSTS, .own = &own[i]}, "%.120s, and %s",
        own[i].as_if, as_if);
}

// Neighbours in the list that have the same range are taken to belong together, as a cube's faces
// do. A visited set may leave them all out, or keep only one.
static void add_group_mistakes(struct survey *survey) {
  const struct rm_carried *carries = survey->puzzle->description->carries;
  for (int first = 0, end = 0; first < survey->puzzle->carried_count; first = end) {
    while (end < survey->puzzle->carried_count && carries[end].count == carries[first].count) end++;
    struct mistake mistake = {.kind = FORGETS_SEVERAL, .value = (1 << end) - (1 << first)};
    if (end - first >= 2)
      add(survey, mistake, "its visited set left out \"%.60s\" %s \"%.60s\"", carries[first].name,
          end - first == 2 ? "and" : "and all the others up to", carries[end - 1].name);
    for (int kept = first; end - first > 2 && kept < end; kept++)
      add(survey, (struct mistake){.kind = FORGETS_SEVERAL, .value = mistake.value ^ 1 << kept},
          "its visited set kept \"%.100s\" but not the %d others like it", carries[kept].name,
          end - first - 1);
  }
}

enum status list_mistakes(const struct puzzle *puzzle, struct mistake_list *list,
                          struct rollmaze_error *error) {
  struct survey survey = {.puzzle = puzzle, .list = list, .gen.puzzle = puzzle};
  const struct layout *layout = &puzzle->layout;
  list->count = 0;
  make_samples(&survey);
  add_move_mistakes(&survey);
  add_flood_mistakes(&survey);
  add_square_mistakes(&survey, READS_AS_FLOOR);
  add_square_mistakes(&survey, READS_ONLY_FIRST);
  add_number_mistakes(&survey);
  for (int i = 0; i < puzzle->carried_count; i++) add_start_mistakes(&survey, i);
  if (layout->states_rows && layout->states_columns && !layout->is_square && !has_layers(layout))
    add(&survey, (struct mistake){.kind = SWAPS_SIDES},
        "the file gave the two sides in the other order");
  add_search_mistakes(&survey);
  add_answer_mistakes(&survey);
  add_own_mistakes(&survey);
  add(&survey, (struct mistake){.kind = TURNS_ARE_FREE}, "turning on the spot cost nothing");
  if (puzzle->wall != NO_SQUARE) add_square_mistakes(&survey, READS_AS_WALL);
  add_square_mistakes(&survey, READS_ONLY_LAST);
  add_end_mistakes(&survey);
  add_edge_mistakes(&survey);
  add_group_mistakes(&survey);
  if (order_length(puzzle))
    add(&survey, (struct mistake){.kind = KEEPS_FIRST_ARRIVAL},
        "the quickest way to each square of the order were always the best one to go on from");
  add_cost_mistakes(&survey);
  if (puzzle->carried_count)
    add(&survey, (struct mistake){.kind = NEVER_STEPS_BACK},
        "a move could not go straight back to the square before");

  if (gen_failed(&survey.gen)) {
    *error = survey.gen.error;
    list->count = 0;
  }
  for (int i = 0; i < SAMPLES; i++) case_free(&survey.samples[i]);
  gen_state_free(&survey.gen);
  return survey.gen.error.status;
}
