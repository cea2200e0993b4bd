#include "model/rules.h"

#include <setjmp.h>
#include <stdio.h>

#include "model/flood.h"

// One call of one of the puzzle's functions. A loop in that function may never end by itself, so a
// fault leaves it by longjmp.
struct call {
  rm_walker walker;
  struct rules *rules;
  struct point at;
  int top; // the first row of its layer, which is off the grid once it has climbed too far
  int spent;
  int64_t looks_left;
  const char *hook; // its field, for messages
  jmp_buf escape;
};

enum { UNKNOWN = -1 };

static struct call *call_of(rm_walker *w) { return (struct call *)w; }

PRINTF_LIKE(2, 3) static _Noreturn void fail(struct call *call, const char *format, ...) {
  char cause[160];
  FORMAT_INTO(cause, sizeof cause, format);
  error_set(&call->rules->error, STATUS_BAD_INPUT, "%s of the puzzle '%s' %s", call->hook,
            call->rules->c->puzzle->name, cause);
  longjmp(call->escape, 1);
}

static bool is_lenient(const struct call *call) {
  return call->rules->overrides && call->rules->overrides->is_lenient;
}

static _Noreturn void fail_for_memory(struct call *call) {
  error_no_memory(&call->rules->error);
  longjmp(call->escape, 1);
}

// Unsigned sums wrap round, so that no offset is undefined behaviour.
static struct point offset_from(const struct call *call, int dx, int dy) {
  return (struct point){(int)((unsigned)call->at.x + (unsigned)dx),
                        (int)((unsigned)call->at.y + (unsigned)dy)};
}

static inline bool is_in_layer(const struct call *call, struct point p) {
  const struct rules *rules = call->rules;
  return (unsigned)p.y - (unsigned)call->top < (unsigned)rules->layer_rows &&
         grid_contains(&rules->c->grid, p);
}

static _Noreturn void fail_as_endless(struct call *call) {
  if (is_lenient(call)) longjmp(call->escape, 1);
  fail(call, "looks at squares without end; does a slide stop at RM_OUTSIDE?");
}

static inline int look_at(struct call *call, struct point p) {
  const struct rollmaze_case *c = call->rules->c;
  if (--call->looks_left < 0) fail_as_endless(call);
  return is_in_layer(call, p) ? case_square(c, p) : RM_OUTSIDE;
}

static int look(rm_walker *w, int dx, int dy) {
  return look_at(call_of(w), offset_from(call_of(w), dx, dy));
}

static int jump(rm_walker *w, int dx, int dy) {
  struct call *call = call_of(w);
  return look_at(call, call->at = offset_from(call, dx, dy));
}

static int climb(rm_walker *w, int layers) {
  struct call *call = call_of(w);
  const unsigned rows = (unsigned)layers * (unsigned)call->rules->layer_rows;
  call->top = (int)((unsigned)call->top + rows);
  return w->calls->jump(w, 0, (int)rows);
}

static bool is_at(rm_walker *w, const char *point) {
  struct call *call = call_of(w);
  struct location location = location_named(call->rules->c->puzzle, point);
  if (!location.type) fail(call, "asks for '%.40s', which is no point or corner", point);
  return is_in_layer(call, call->at) && location_contains(call->rules->c, location, call->at);
}

// Returns what is known so far of the squares of this value, which must be one of the puzzle's.
static struct like_squares *like_squares(struct rules *rules, int square) {
  const struct puzzle *puzzle = rules->c->puzzle;
  if (!rules->has_like_squares) {
    for (int i = 0; i < puzzle->square_count; i++)
      rules->like_squares[i] = (struct like_squares){UNKNOWN, UNKNOWN};
    rules->position_count = 0;
    rules->has_like_squares = true;
  }
  return &rules->like_squares[puzzle->square_indices[square] - 1];
}

int rules_count(struct rules *rules, int square) {
  if (!puzzle_square(rules->c->puzzle, square)) return 0;
  struct like_squares *like = like_squares(rules, square);
  if (like->count == UNKNOWN) like->count = case_count(rules->c, square);
  return like->count;
}

static int count(rm_walker *w, int square) { return rules_count(call_of(w)->rules, square); }

const int *rules_places(struct rules *rules, int square) {
  struct like_squares *like = like_squares(rules, square);
  const size_t kept = (size_t)rules->position_count * sizeof(int);
  const int added = like->first == UNKNOWN ? rules_count(rules, square) : 0;
  int *positions =
      buffer_reserve(&rules->positions, kept + (size_t)(added + 1) * sizeof(int), kept);
  if (!positions) return NULL;
  if (like->first == UNKNOWN) {
    like->first = rules->position_count;
    for (int left = added, at = -1; left; left--)
      positions[rules->position_count++] = at = case_find(rules->c, square, at + 1);
  }
  return positions + like->first;
}

int rules_rank(struct rules *rules, int square, int place) {
  const int *places = rules_places(rules, square);
  if (!places) return -1;
  int low = 0;
  for (int high = rules_count(rules, square); high - low > 1;) {
    int middle = (low + high) / 2;
    *(places[middle] <= place ? &low : &high) = middle;
  }
  return low;
}

static int rank(rm_walker *w) {
  struct call *call = call_of(w);
  int square = look(w, 0, 0);
  if (square == RM_OUTSIDE) return 0;
  int found = rules_rank(call->rules, square, call->at.y * call->rules->c->grid.width + call->at.x);
  if (found < 0) fail_for_memory(call);
  return found;
}

static bool find(rm_walker *w, int square, int nth, int *dx, int *dy) {
  struct call *call = call_of(w);
  if (has_layers(&call->rules->c->puzzle->layout))
    fail(call, "calls rm_find, which is not for layers");
  if (nth < 0 || nth >= count(w, square)) return false;
  const int *places = rules_places(call->rules, square);
  if (!places) fail_for_memory(call);
  int position = places[nth], width = call->rules->c->grid.width;
  *dx = position % width - call->at.x;
  *dy = position / width - call->at.y;
  return true;
}

bool case_number_named(const struct rollmaze_case *c, const char *name, int nth, int *number) {
  const struct layout *layout = &c->puzzle->layout;
  const struct field *field = layout_field(layout, name, 0);
  if (field && field->type == FIELD_ORDER) {
    if (nth < 0 || nth >= layout->order_length) return false;
    *number = (uint8_t)layout->order[c->order[nth] - 1];
    return true;
  }
  if (nth) field = layout_field(layout, name, nth);
  if (field && field->type != FIELD_GRID)
    *number = case_field(c, field);
  else if (strcmp(name, "rows") == 0)
    *number = layer_size(c).y;
  else if (strcmp(name, "columns") == 0)
    *number = c->grid.width;
  else
    return false;
  return true;
}

static int number(rm_walker *w, const char *name, int nth) {
  struct call *call = call_of(w);
  int value;
  if (case_number_named(call->rules->c, name, nth, &value)) return value;
  if (!nth) fail(call, "asks for '%.40s', which is not a number of the .layout", name);
  fail(call, "asks for '%.40s' number %d, which the .layout does not have", name, nth);
}

static bool breaks(rm_walker *w, bool is_broken, const char *rule) {
  if (is_broken) call_of(w)->rules->broken_rule = rule;
  return is_broken;
}

static int row(rm_walker *w) {
  return (int)((unsigned)call_of(w)->at.y - (unsigned)call_of(w)->top);
}
static int layer(rm_walker *w) { return call_of(w)->top / call_of(w)->rules->layer_rows; }
static int column(rm_walker *w) { return call_of(w)->at.x; }
static int cost(rm_walker *w) { return call_of(w)->spent; }
static int note(rm_walker *w, int dx, int dy);

static void flood(rm_walker *w, int source, int barrier, int *notes, int *spare) {
  struct call *call = call_of(w);
  if (!rules_flood(call->rules, source, barrier, notes, spare))
    fail(call, "calls rm_flood without the two arrays of .prepare");
}

#define UNCHANGED_CALLS                                                                            \
  .is_at = is_at, .rank = rank, .count = count, .number = number, .find = find, .note = note,      \
  .row = row, .column = column, .cost = cost, .climb = climb, .layer = layer, .flood = flood

static const struct rm_calls calls = {
    .look = look, .jump = jump, .breaks = breaks, UNCHANGED_CALLS};

static struct point wrapped_offset(const struct call *call, int dx, int dy) {
  const struct overrides *overrides = call->rules->overrides;
  struct point p = offset_from(call, dx, dy), size = case_size(call->rules->c);
  if (p.y < 0 || p.y >= size.y) return p;
  if (overrides->wraps_east && p.x >= size.x) return (struct point){p.x - size.x, p.y + 1};
  if (overrides->wraps_west && p.x < 0) return (struct point){p.x + size.x, p.y - 1};
  return p;
}

// Overridden rules have calls of their own, so that they cost the others nothing.
static int overridden_look(rm_walker *w, int dx, int dy) {
  struct rules *rules = call_of(w)->rules;
  struct blindness *blind = &rules->overrides->blindness;
  struct point p = wrapped_offset(call_of(w), dx, dy);
  int square = look_at(call_of(w), p);
  blind->saw_outside |= square == RM_OUTSIDE;
  if (square == RM_OUTSIDE) return square;
  if (rules->overrides->looked_at) grid_set(rules->overrides->looked_at, p, true);
  bool is_seen = !blind->jumps || same_point(p, blind->seen[0]) || same_point(p, blind->seen[1]);
  return is_seen ? square : rules->c->puzzle->floor;
}

static int overridden_jump(rm_walker *w, int dx, int dy) {
  struct blindness *blind = &call_of(w)->rules->overrides->blindness;
  if (blind->jumps) blind->jumps--;
  call_of(w)->at = wrapped_offset(call_of(w), dx, dy);
  return overridden_look(w, 0, 0);
}

static bool is_same_rule(const char *a, const char *b) { return a == b || strcmp(a, b) == 0; }

static bool overridden_breaks(rm_walker *w, bool is_broken, const char *rule) {
  struct overrides *overrides = call_of(w)->rules->overrides;
  if (!rule) return is_broken;
  int known = 0;
  while (known < overrides->rule_count && !is_same_rule(overrides->rules[known], rule)) known++;
  if (known == overrides->rule_count && known < MAX_NAMED_RULES)
    overrides->rules[overrides->rule_count++] = rule;
  if (!is_broken || !overrides->ignored_rule || !is_same_rule(overrides->ignored_rule, rule))
    return breaks(w, is_broken, rule);
  overrides->has_ignored = true;
  return false;
}

static const struct rm_calls overridden_calls = {
    .look = overridden_look, .jump = overridden_jump, .breaks = overridden_breaks, UNCHANGED_CALLS};

static void abandon(void *w) { fail(call_of(w), "never returns; is there a loop without end?"); }

// The call is filled in piece by piece, because clearing its jmp_buf would double its cost.
static void start_call(struct call *call, struct rules *rules, const char *hook,
                       const struct state *state, int spent) {
  memcpy(call->walker.carried, state->carried, sizeof state->carried);
  call->walker.calls = rules->calls;
  call->walker.variant = rules->hooks.variant;
  call->rules = rules;
  call->at = state->at;
  call->top = state->at.y < rules->layer_rows ? 0 : state->at.y - state->at.y % rules->layer_rows;
  call->walker.self = &call->walker;
  call->spent = spent;
  call->looks_left = most_looks(rules->c);
  call->hook = hook;
  watch_call(rules->watch, rules->c, &call->walker, abandon);
  rules->broken_rule = NULL;
}

int *rules_blank_notes(struct rules *rules) {
  const size_t size = 2 * (size_t)case_area(rules->c) * sizeof(int);
  rules->has_notes = buffer_reserve(&rules->notes, size, 0) != NULL;
  return rules->has_notes ? memset(rules->notes.bytes, 0, size) : NULL;
}

bool rules_flood(struct rules *rules, int source, int barrier, int *notes, int *spare) {
  if (!rules->has_notes || notes != rules->notes.bytes || spare != notes + case_area(rules->c))
    return false;
  flood_from(rules->c, source, barrier, notes, spare);
  return true;
}

static void prepare(struct rules *rules) {
  struct call call;
  start_call(&call, rules, ".prepare", &(struct state){0}, 0);
  call.looks_left *= WHOLE_CASE_LOOKS;
  call.walker.calls = &calls; // its looks are no part of a move
  if (setjmp(call.escape)) return;
  int *notes = rules_blank_notes(rules);
  if (!notes) fail_for_memory(&call);
  rules->hooks.prepare(&call.walker, notes, notes + case_area(rules->c));
}

static int note(rm_walker *w, int dx, int dy) {
  struct call *call = call_of(w);
  struct rules *rules = call->rules;
  if (!rules->has_notes) {
    if (!rules->hooks.prepare) fail(call, "calls rm_note, but there is no .prepare");
    prepare(rules);
    watch_call(rules->watch, rules->c, w, abandon);
    if (rules->error.status) longjmp(call->escape, 1);
  }
  struct point p = offset_from(call, dx, dy);
  const struct grid *grid = &rules->c->grid;
  return is_in_layer(call, p) ? ((const int *)rules->notes.bytes)[p.y * grid->width + p.x] : 0;
}

void rules_open(struct rules *rules, const struct rollmaze_case *c) {
  const rm_puzzle *d = c->puzzle->description;
  rules->c = c;
  rules->layer_rows = layer_size(c).y;
  rules->watch = c->puzzle->watch ? c->puzzle->watch(case_area(c)) : NULL;
  rules->hooks = (struct rm_mistake){
      .step = d->step, .is_goal = d->is_goal, .begin = d->begin, .prepare = d->prepare};
  rules->calls = &calls;
  rules->overrides = NULL;
  rules->error.status = STATUS_OK;
  rules->has_like_squares = rules->has_notes = false;
}

void rules_override(struct rules *rules, struct overrides *overrides) {
  rules->calls = &overridden_calls;
  rules->overrides = overrides;
  const struct rm_mistake *own = overrides->own_mistake;
  if (!own) return;
  rules->hooks.variant = own->variant;
  if (own->step) rules->hooks.step = own->step;
  if (own->is_goal) rules->hooks.is_goal = own->is_goal;
  if (own->begin) rules->hooks.begin = own->begin;
  if (own->prepare) rules->hooks.prepare = own->prepare;
}

void rules_free(struct rules *rules) {
  buffer_free(&rules->positions);
  buffer_free(&rules->notes);
}

int carried_out_of_range(const struct puzzle *puzzle, const int carried[RM_MAX_CARRIED]) {
  for (int i = 0; i < RM_MAX_CARRIED; i++)
    if (carried[i] < puzzle->least_carried[i] || carried[i] > puzzle->most_carried[i]) return i;
  return -1;
}

static void handle_stray_number(struct call *call) {
  const struct puzzle *puzzle = call->rules->c->puzzle;
  const int *least = puzzle->least_carried, *most = puzzle->most_carried;
  int *carried = call->walker.carried, stray = carried_out_of_range(puzzle, carried);
  const struct overrides *overrides = call->rules->overrides;
  if (stray >= puzzle->carried_count) {
    if (overrides && (overrides->own_mistake || overrides->is_lenient))
      return; // a mistake may keep notes there
    fail(call, "sets carried[%d], which .carries does not list", stray);
  }
  if (!is_lenient(call))
    fail(call, "leaves '%.40s' at %d, but .carries allows %d to %d",
         puzzle->description->carries[stray].name, carried[stray], least[stray], most[stray]);
  for (int i = 0; i < puzzle->carried_count; i++)
    carried[i] = MAX(least[i], MIN(carried[i], most[i]));
}

// Checks what .begin or .step has done, and if it is legal makes it the state. A number that is not
// listed has a range of 0 alone, so one test without branches serves for all.
ALWAYS_INLINE int finish_move(struct call *call, int cost, struct state *state) {
  const struct puzzle *puzzle = call->rules->c->puzzle;
  if (cost == RM_ILLEGAL || !is_in_layer(call, call->at)) {
    const struct grid *grid = &call->rules->c->grid;
    call->rules->refused_at = call->at;
    if (!is_in_layer(call, call->at) && grid_contains(grid, call->at))
      call->rules->refused_at.y = call->at.y < call->top ? -1 : grid->height;
    return RM_ILLEGAL;
  }
  if (cost < 0 || cost > MAX_MOVE_COST)
    fail(call, "returns %d; expected RM_ILLEGAL, or a cost from 0 to %d", cost, MAX_MOVE_COST);
  int strays = 0;
  for (int i = 0; i < RM_MAX_CARRIED; i++)
    strays |= (call->walker.carried[i] < puzzle->least_carried[i]) |
              (call->walker.carried[i] > puzzle->most_carried[i]);
  if (strays) handle_stray_number(call);
  state->at = call->at;
  memcpy(state->carried, call->walker.carried, sizeof state->carried);
  return cost;
}

int rules_begin(struct rules *rules, struct point square, struct state *state) {
  struct call call;
  start_call(&call, rules, ".begin", &(struct state){.at = square}, 0);
  if (rules->error.status) return RM_ILLEGAL;
  if (setjmp(call.escape)) return RM_ILLEGAL;
  return finish_move(&call, rules->hooks.begin ? rules->hooks.begin(&call.walker) : 0, state);
}

int rules_next_start(struct rules *rules, struct point *square, struct state *state) {
  while (!rules->error.status && location_next(rules->c, rules->c->puzzle->start, square)) {
    // With nothing to carry and no rule to call nothing can go wrong, and a flood has many starts.
    if (!rules->hooks.begin && !rules->c->puzzle->carried_count) {
      *state = (struct state){.at = *square};
      return 0;
    }
    int cost = rules_begin(rules, *square, state);
    if (cost != RM_ILLEGAL) return cost;
  }
  return RM_ILLEGAL;
}

int rules_step(struct rules *rules, struct state *state, int move, int spent) {
  struct call call;
  start_call(&call, rules, ".step", state, spent);
  if (rules->error.status) return RM_ILLEGAL;
  if (setjmp(call.escape)) return RM_ILLEGAL;
  return finish_move(&call, rules->hooks.step(&call.walker, move), state);
}

int rules_follow(struct rules *rules, struct state *state, char letter, int spent) {
  const char *letters = rules->c->puzzle->move_letters, *found = strchr(letters, letter);
  return found ? rules_step(rules, state, (int)(found - letters), spent) : RM_ILLEGAL;
}

static bool call_is_goal(struct rules *rules, const struct state *state, int spent) {
  struct call call;
  start_call(&call, rules, ".is_goal", state, spent);
  if (setjmp(call.escape)) return false;
  return rules->hooks.is_goal(&call.walker);
}

bool rules_is_goal(struct rules *rules, const struct state *state, int spent) {
  const struct puzzle *puzzle = rules->c->puzzle;
  rules->broken_rule = NULL;
  if (rules->error.status) return false;
  if (puzzle->goal.type && !location_contains(rules->c, puzzle->goal, state->at)) return false;
  return !rules->hooks.is_goal || call_is_goal(rules, state, spent);
}

// Names each carried number. The glyph is the first one, as a digit or a letter.
static struct rm_label plain_label(const struct puzzle *puzzle, const struct state *state) {
  static const char glyphs[] = "0123456789abcdefghijklmnopqrstuvwxyz";
  struct rm_label label = {.glyph = puzzle->carried_count ? '+' : 'o', .heading = NO_HEADING};
  if (puzzle->carried_count && (unsigned)state->carried[0] < sizeof glyphs - 1)
    label.glyph = glyphs[state->carried[0]];
  for (int i = 0; i < puzzle->carried_count; i++) {
    size_t size = strlen(label.text);
    snprintf(label.text + size, sizeof label.text - size, "%s%s %d", i ? ", " : "",
             puzzle->description->carries[i].name, state->carried[i]);
  }
  return label;
}

static void call_label(struct rules *rules, const struct state *state, int spent,
                       struct rm_label *label) {
  struct call call;
  start_call(&call, rules, ".label", state, spent);
  if (setjmp(call.escape)) return;
  rules->c->puzzle->description->label(&call.walker, label);
}

struct rm_label rules_label(struct rules *rules, const struct state *state, int spent) {
  struct rm_label label = plain_label(rules->c->puzzle, state);
  if (rules->c->puzzle->description->label) call_label(rules, state, spent, &label);
  label.text[sizeof label.text - 1] = '\0';
  if (!is_visible_ascii((uint8_t)label.glyph)) label.glyph = 'o';
  if (label.colour && !is_colour_name(label.colour)) label.colour = NULL;
  if (label.heading < RM_NORTH || label.heading > RM_WEST) label.heading = NO_HEADING;
  if (MAX(label.dx, label.dy) >= MAX_SIDE || MIN(label.dx, label.dy) <= -MAX_SIDE ||
      !grid_contains(&rules->c->grid,
                     (struct point){state->at.x + label.dx, state->at.y + label.dy}))
    label.dx = label.dy = 0;
  return label;
}

const char *rules_broken_promise(struct rules *rules) {
  const struct puzzle *puzzle = rules->c->puzzle;
  if (!puzzle->description->broken_promise) return NULL;
  struct state state = {.at = BEFORE_GRID};
  if (!location_next(rules->c, puzzle->start, &state.at)) state.at = (struct point){0, 0};
  struct call call;
  start_call(&call, rules, ".broken_promise", &state, 0);
  call.looks_left *= WHOLE_CASE_LOOKS;
  if (setjmp(call.escape)) return NULL;
  return rules->c->puzzle->description->broken_promise(&call.walker);
}

static int64_t replay_from(struct rules *rules, struct state state, int64_t spent,
                           const char *path) {
  const struct puzzle *puzzle = rules->c->puzzle;
  for (; *path && spent <= cost_limit(puzzle); path++) {
    int cost = rules_follow(rules, &state, *path, (int)spent);
    if (cost == RM_ILLEGAL) return ROLLMAZE_UNREACHABLE;
    spent += cost;
  }
  bool finishes = spent <= cost_limit(puzzle) && rules_is_goal(rules, &state, (int)spent);
  return finishes ? spent : ROLLMAZE_UNREACHABLE;
}

int64_t rules_replay(struct rules *rules, const char *path, struct point *start) {
  int64_t least = ROLLMAZE_UNREACHABLE;
  struct point square = BEFORE_GRID;
  struct state state;
  for (int cost; (cost = rules_next_start(rules, &square, &state)) != RM_ILLEGAL;) {
    int64_t total = replay_from(rules, state, cost, path);
    if (total == ROLLMAZE_UNREACHABLE || (least != ROLLMAZE_UNREACHABLE && total >= least))
      continue;
    least = total;
    if (start) *start = square;
  }
  return least;
}

// A flood's route need not be the cheapest that its letters spell from any start.
bool rules_confirm(struct rules *rules, const char *path, int64_t answer) {
  const enum rm_objective objective = rules->c->puzzle->description->objective;
  if (objective == RM_LEAST_COST) return rules_replay(rules, path, NULL) == answer;
  if (!answer && !*path) return true;
  struct point square = BEFORE_GRID;
  struct state state;
  for (int cost; (cost = rules_next_start(rules, &square, &state)) != RM_ILLEGAL;) {
    int64_t total = replay_from(rules, state, cost, path);
    if (objective == RM_GOAL_COUNT ? total >= 0 : total == answer) return true;
  }
  return false;
}

int64_t flood_answer(const struct rollmaze_case *c, int goals_reached, int64_t greatest_cost) {
  if (c->puzzle->description->objective == RM_GOAL_COUNT) return goals_reached;
  return goals_reached == count_goal_squares(c) ? greatest_cost : ROLLMAZE_UNREACHABLE;
}

int64_t path_cost(const struct rollmaze_case *c, const char *path) {
  SCOPED(rules) rules = {0};
  rules_open(&rules, c);
  return rules_replay(&rules, path, NULL);
}

bool path_bears_out(const struct rollmaze_case *c, const char *path, int64_t answer) {
  SCOPED(rules) rules = {0};
  rules_open(&rules, c);
  return rules_confirm(&rules, path, answer);
}
