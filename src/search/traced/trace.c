// Traces one mode, as automaton.h describes.
#include <setjmp.h>

#include "search/traced/automaton.h"

// Limits that keep tracing quick. Beyond them the general engine is the better one anyway.
enum { MAX_QUESTIONS = 48, MAX_REACH = 16, MAX_RUNS = 1 << 21 };
enum { MAX_TRACED_MODES = 1 << 16, MAX_CALLS_IN_RUN = 1 << 12 };

struct question {
  struct probe probe;
  int answer_count, answer;
};

// How a run of the rules against the pretend board ends.
enum run_end { RUN_RETURNED, RUN_ASKED, RUN_FAULTED, RUN_BLOCKED };

struct tracer {
  rm_walker walker;
  struct automaton *automaton;
  struct rules *rules;
  const struct puzzle *puzzle;
  uint32_t mode;
  int move;         // or the puzzle's move_count, for the test of the goal
  int first_effect; // of this move from this mode
  unsigned facts;   // a bit for each that this mode has asked for

  // The pretend board is the answers given so far. A run that asks a new question is cut short.
  struct question questions[MAX_QUESTIONS + 1];
  int answered, calls_left;
  struct point at;
  int result;
  enum obstacle obstacle;
  jmp_buf escape;
};

static struct tracer *tracer_of(rm_walker *w) { return (struct tracer *)w; }

static _Noreturn void block(struct tracer *t, enum obstacle obstacle) {
  t->obstacle = obstacle;
  longjmp(t->escape, RUN_BLOCKED);
}

static bool same_probe(struct probe a, struct probe b) {
  return a.plane == b.plane && same_point(a.offset, b.offset);
}

static int ask(struct tracer *t, int plane, int dx, int dy, int answer_count) {
  int64_t x = (int64_t)t->at.x + dx, y = (int64_t)t->at.y + dy;
  if (MAX(x, y) > MAX_REACH || MIN(x, y) < -MAX_REACH || --t->calls_left < 0)
    block(t, LOOKS_TOO_FAR);
  struct probe probe = {plane, {(int)x, (int)y}};
  for (int i = 0; i < t->answered; i++)
    if (same_probe(t->questions[i].probe, probe)) return t->questions[i].answer;
  if (t->answered == MAX_QUESTIONS) block(t, LOOKS_TOO_FAR);
  t->questions[t->answered] = (struct question){.probe = probe, .answer_count = answer_count};
  longjmp(t->escape, RUN_ASKED);
}

static int look(rm_walker *w, int dx, int dy) {
  struct tracer *t = tracer_of(w);
  int index = ask(t, PLANE_SQUARES, dx, dy, t->puzzle->square_count + 1);
  return index < t->puzzle->square_count ? t->puzzle->squares[index].value : RM_OUTSIDE;
}

static int jump(rm_walker *w, int dx, int dy) {
  struct tracer *t = tracer_of(w);
  int square = look(w, dx, dy);
  t->at = (struct point){t->at.x + dx, t->at.y + dy};
  return square;
}

static bool is_in(struct tracer *t, struct location location) {
  if (location.type != AT_SQUARES)
    return ask(t, (location.type == AT_CORNER ? PLANE_CORNERS : PLANE_POINTS) + location.index, 0,
               0, 2);
  int square = look(&t->walker, 0, 0);
  return square_has_role(t->puzzle, square, (enum square_role)location.index);
}

static bool is_at(rm_walker *w, const char *point) {
  struct tracer *t = tracer_of(w);
  struct location location = location_named(t->puzzle, point);
  if (!location.type) longjmp(t->escape, RUN_FAULTED);
  return is_in(t, location);
}

int fact_value(const struct fact *fact, struct rules *rules) {
  if (!*fact->name) return rules_count(rules, fact->nth);
  int value;
  return case_number_named(rules->c, fact->name, fact->nth, &value) ? value : -1;
}

static int use_fact(struct tracer *t, const char *name, int nth) {
  struct automaton *a = t->automaton;
  int i = 0;
  while (i < a->fact_count && (a->facts[i].nth != nth || strcmp(a->facts[i].name, name) != 0)) i++;
  if (i == MAX_FACTS) block(t, TOO_LARGE);
  struct fact *fact = &a->facts[i];
  if (i == a->fact_count) {
    if (strlen(name) >= MAX_NAME) longjmp(t->escape, RUN_FAULTED);
    memcpy(fact->name, name, strlen(name) + 1);
    fact->nth = nth;
    fact->value = fact_value(fact, t->rules);
    a->fact_count++;
  }
  t->facts |= 1u << i;
  if (fact->value < 0) longjmp(t->escape, RUN_FAULTED);
  return fact->value;
}

static int count(rm_walker *w, int square) { return use_fact(tracer_of(w), "", square); }

static int number(rm_walker *w, const char *name, int nth) {
  if (!*name) longjmp(tracer_of(w)->escape, RUN_FAULTED);
  return use_fact(tracer_of(w), name, nth);
}

static int rank(rm_walker *w) {
  struct tracer *t = tracer_of(w);
  int square = look(w, 0, 0);
  if (square == RM_OUTSIDE) return 0;
  int ranks = count(w, square);
  if (!ranks) longjmp(t->escape, RUN_FAULTED); // the case has no such square to stand on
  if (ranks > MAX_RANKS) block(t, TOO_LARGE);
  return ask(t, PLANE_RANKS, 0, 0, ranks);
}

static bool breaks(rm_walker *w, bool is_broken, const char *rule) {
  (void)w, (void)rule;
  return is_broken;
}

static int ask_for_more(rm_walker *w) { block(tracer_of(w), ASKS_FOR_MORE); }

static int note(rm_walker *w, int dx, int dy) {
  (void)dx, (void)dy;
  return ask_for_more(w);
}

// NOLINTNEXTLINE(readability-non-const-parameter): the type is that of struct rm_calls
static bool find(rm_walker *w, int square, int nth, int *dx, int *dy) {
  (void)square, (void)nth, (void)dx, (void)dy;
  return ask_for_more(w);
}

static int climb(rm_walker *w, int layers) {
  (void)layers;
  return ask_for_more(w);
}

// NOLINTNEXTLINE(readability-non-const-parameter)
static void flood(rm_walker *w, int source, int barrier, int *notes, int *spare) {
  (void)source, (void)barrier, (void)notes, (void)spare;
  ask_for_more(w);
}

static const struct rm_calls calls = {.look = look,
                                      .jump = jump,
                                      .is_at = is_at,
                                      .rank = rank,
                                      .count = count,
                                      .number = number,
                                      .breaks = breaks,
                                      .find = find,
                                      .note = note,
                                      .row = ask_for_more,
                                      .column = ask_for_more,
                                      .cost = ask_for_more,
                                      .climb = climb,
                                      .layer = ask_for_more,
                                      .flood = flood};

static int call_rules(struct tracer *t) {
  const rm_puzzle *description = t->puzzle->description;
  if (t->move == t->puzzle->move_count)
    return (!t->puzzle->goal.type || is_in(t, t->puzzle->goal)) &&
           (!description->is_goal || description->is_goal(&t->walker));
  int cost = description->step(&t->walker, t->move);
  bool has_moved = t->at.x || t->at.y;
  return has_moved && look(&t->walker, 0, 0) == RM_OUTSIDE ? RM_ILLEGAL : cost;
}

static void abandon(void *w) { block(tracer_of(w), NEVER_RETURNS); }

static enum run_end run(struct tracer *t) {
  memcpy(t->walker.carried, modes_carried(&t->automaton->modes, t->mode), sizeof t->walker.carried);
  t->walker.self = &t->walker;
  t->at = (struct point){0, 0};
  t->calls_left = MAX_CALLS_IN_RUN;
  watch_call(t->rules->watch, NULL, &t->walker, abandon);
  switch (setjmp(t->escape)) {
  case RUN_RETURNED: t->result = call_rules(t); return RUN_RETURNED;
  case RUN_ASKED: return RUN_ASKED;
  case RUN_FAULTED: return RUN_FAULTED;
  default: return RUN_BLOCKED;
  }
}

static int out_of_memory(struct tracer *t) {
  t->obstacle = OBSTACLE_NO_MEMORY;
  return TREE_FAULT;
}

static int number_probe(struct tracer *t, struct probe probe) {
  struct automaton *a = t->automaton;
  for (int i = 0; i < a->probes.count; i++)
    if (same_probe(a->probes.items[i], probe)) return i;
  a->planes |= 1u << probe.plane;
  return LIST_ADD(a->probes, probe) ? a->probes.count - 1 : out_of_memory(t);
}

// The leaf for a run that has returned. Equal effects get one number, so that equal trees are
// equal.
static int leaf(struct tracer *t) {
  struct automaton *a = t->automaton;
  if (t->move == t->puzzle->move_count) return t->result ? TREE_GOAL : TREE_ILLEGAL;
  if (t->result == RM_ILLEGAL) return TREE_ILLEGAL;
  if (t->result < 0 || t->result > MAX_MOVE_COST ||
      carried_out_of_range(t->puzzle, t->walker.carried) >= 0)
    return TREE_FAULT;
  if (t->result != 1) t->obstacle = HAS_OTHER_COSTS;

  int mode = modes_number(&a->modes, t->walker.carried);
  if (mode < 0) return out_of_memory(t);
  if (mode >= MAX_TRACED_MODES) t->obstacle = TOO_LARGE;
  struct effect effect = {t->at, (uint32_t)mode, t->move};
  for (int i = t->first_effect; i < a->effects.count; i++)
    if (memcmp(&a->effects.items[i], &effect, sizeof effect) == 0) return FIRST_EFFECT - i;
  return LIST_ADD(a->effects, effect) ? FIRST_EFFECT - (a->effects.count - 1) : out_of_memory(t);
}

// Returns where `code` has room for so many more numbers, which are left for the caller to write.
static int extend_code(struct tracer *t, int count) {
  struct automaton *a = t->automaton;
  return LIST_RESERVE(a->code, count) ? (a->code.count += count) - count : out_of_memory(t);
}

// Returns the tree for the pretend board as far as it has been answered.
// NOLINTNEXTLINE(misc-no-recursion): no deeper than MAX_QUESTIONS
static int explore(struct tracer *t) {
  struct automaton *a = t->automaton;
  if (++a->runs > MIN(a->most_runs, MAX_RUNS))
    t->obstacle = a->runs > MAX_RUNS ? TOO_LARGE : OUT_OF_RUNS;
  if (t->obstacle) return TREE_FAULT;
  enum run_end end = run(t);
  if (end != RUN_ASKED) return end == RUN_RETURNED ? leaf(t) : TREE_FAULT;

  struct question *question = &t->questions[t->answered++];
  int test = extend_code(t, TEST_TREES + question->answer_count), first = TREE_FAULT;
  bool matters = false,
       is_underfoot = same_probe(question->probe, (struct probe){PLANE_SQUARES, {0, 0}});
  for (; question->answer < question->answer_count; question->answer++) {
    bool cannot_be = is_underfoot && question->answer == t->puzzle->square_count;
    int tree = cannot_be ? first : explore(t);
    if (t->obstacle) return TREE_FAULT;
    if (!question->answer) first = tree;
    matters |= tree != first;
    a->code.items[test + TEST_TREES + question->answer] = tree;
  }
  t->answered--;
  if (!matters && first < 0) { // every answer leads to one leaf, so the test is left out
    a->code.count = test;
    return first;
  }
  a->code.items[test + TEST_ANSWER_COUNT] = question->answer_count;
  a->code.items[test + TEST_PROBE] = number_probe(t, question->probe);
  return test;
}

enum obstacle trace_mode(struct automaton *a, struct rules *rules, uint32_t mode) {
  if (a->puzzle->square_count >= MAX_ANSWERS) return TOO_LARGE;
  struct tracer t = {
      .walker.calls = &calls, .automaton = a, .rules = rules, .puzzle = a->puzzle, .mode = mode};
  struct behaviour behaviour = {.trees = extend_code(&t, t.puzzle->move_count + 1),
                                .first_effect = a->effects.count};
  for (; t.move <= t.puzzle->move_count; t.move++) {
    t.first_effect = a->effects.count;
    int tree = explore(&t);
    if (t.obstacle) {
      a->code.count = MAX(behaviour.trees, 0);
      a->effects.count = behaviour.first_effect;
      return t.obstacle;
    }
    a->code.items[behaviour.trees + t.move] = tree;
  }
  behaviour.end_effect = a->effects.count;
  behaviour.facts = t.facts;
  behaviour.values = a->code.count;
  for (unsigned facts = t.facts; facts; facts &= facts - 1)
    if (!LIST_ADD(a->code, a->facts[__builtin_ctz(facts)].value)) return OBSTACLE_NO_MEMORY;
  return LIST_ADD(a->behaviours, behaviour) ? NO_OBSTACLE : OBSTACLE_NO_MEMORY;
}
