#include "search/automaton.h"

#include <setjmp.h>

// Limits that keep tracing quick. Beyond them the general engine is the better one anyway.
enum { MAX_QUESTIONS = 48, MAX_REACH = 16, MAX_RANKS = 32, MAX_RUNS = 1 << 21 };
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
  for (const struct fact *fact = a->facts; fact < a->facts + a->fact_count; fact++)
    if (fact->nth == nth && strcmp(fact->name, name) == 0) return fact->value;
  if (a->fact_count == MAX_FACTS) block(t, TOO_LARGE);
  if (strlen(name) >= MAX_NAME) longjmp(t->escape, RUN_FAULTED);
  struct fact fact = {.nth = nth};
  memcpy(fact.name, name, strlen(name) + 1);
  if ((fact.value = fact_value(&fact, t->rules)) < 0) longjmp(t->escape, RUN_FAULTED);
  a->facts[a->fact_count++] = fact;
  return fact.value;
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
                                      .cost = ask_for_more};

static int call_rules(struct tracer *t) {
  const rm_puzzle *description = t->puzzle->description;
  if (t->move == t->puzzle->move_count)
    return (!t->puzzle->goal.type || is_in(t, t->puzzle->goal)) &&
           (!description->is_goal || description->is_goal(&t->walker));
  int cost = description->step(&t->walker, t->move);
  bool has_moved = t->at.x || t->at.y;
  return has_moved && look(&t->walker, 0, 0) == RM_OUTSIDE ? RM_ILLEGAL : cost;
}

static enum run_end run(struct tracer *t) {
  memcpy(t->walker.carried, modes_carried(&t->automaton->modes, t->mode), sizeof t->walker.carried);
  t->at = (struct point){0, 0};
  t->calls_left = MAX_CALLS_IN_RUN;
  switch (setjmp(t->escape)) {
  case RUN_RETURNED: t->result = call_rules(t); return RUN_RETURNED;
  case RUN_ASKED: return RUN_ASKED;
  case RUN_FAULTED: return RUN_FAULTED;
  default: return RUN_BLOCKED;
  }
}

// Returns room for `more` items after the `count` that a buffer holds, or NULL with the obstacle
// set.
static void *room(struct tracer *t, struct buffer *buffer, size_t count, size_t more, size_t size) {
  char *bytes = buffer_reserve(buffer, (count + more) * size, count * size);
  if (!bytes) t->obstacle = OBSTACLE_NO_MEMORY;
  return bytes ? bytes + count * size : NULL;
}

static int number_probe(struct tracer *t, struct probe probe) {
  struct automaton *a = t->automaton;
  for (int i = 0; i < a->probe_count; i++)
    if (same_probe(((const struct probe *)a->probes.bytes)[i], probe)) return i;
  struct probe *added = room(t, &a->probes, (size_t)a->probe_count, 1, sizeof probe);
  if (!added) return 0;
  *added = probe;
  a->planes |= 1u << probe.plane;
  a->reach = MAX(a->reach,
                 MAX(MAX(probe.offset.x, -probe.offset.x), MAX(probe.offset.y, -probe.offset.y)));
  return a->probe_count++;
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

  int mode = modes_number(&a->modes, t->walker.carried);
  if (mode < 0) t->obstacle = OBSTACLE_NO_MEMORY;
  if (mode >= MAX_TRACED_MODES) t->obstacle = TOO_LARGE;
  struct effect effect = {number_probe(t, (struct probe){PLANE_SQUARES, t->at}), (uint32_t)mode,
                          t->result};
  for (int i = t->first_effect; i < a->effect_count; i++)
    if (memcmp((const struct effect *)a->effects.bytes + i, &effect, sizeof effect) == 0)
      return FIRST_EFFECT - i;
  struct effect *added = room(t, &a->effects, (size_t)a->effect_count, 1, sizeof effect);
  if (!added) return TREE_FAULT;
  *added = effect;
  a->has_other_cost |= effect.cost != 1;
  return FIRST_EFFECT - a->effect_count++;
}

// Returns the tree for the pretend board as far as it has been answered.
// NOLINTNEXTLINE(misc-no-recursion): no deeper than MAX_QUESTIONS
static int explore(struct tracer *t) {
  struct automaton *a = t->automaton;
  if (++a->runs > MAX_RUNS) t->obstacle = TOO_LARGE;
  if (t->obstacle) return TREE_FAULT;
  enum run_end end = run(t);
  if (end != RUN_ASKED) return end == RUN_RETURNED ? leaf(t) : TREE_FAULT;

  struct question *question = &t->questions[t->answered++];
  int test = a->code_size, first = TREE_FAULT;
  if (!room(t, &a->code, (size_t)test, 1 + (size_t)question->answer_count, sizeof(int)))
    return TREE_FAULT;
  a->code_size += 1 + question->answer_count;
  bool matters = false,
       is_underfoot = same_probe(question->probe, (struct probe){PLANE_SQUARES, {0, 0}});
  for (; question->answer < question->answer_count; question->answer++) {
    bool cannot_be = is_underfoot && question->answer == t->puzzle->square_count;
    int tree = cannot_be ? first : explore(t);
    if (!question->answer) first = tree;
    matters |= tree != first;
    ((int *)a->code.bytes)[test + 1 + question->answer] = tree;
  }
  t->answered--;
  if (!matters && first < 0) { // every answer leads to one leaf, so the test is left out
    a->code_size = test;
    return first;
  }
  ((int *)a->code.bytes)[test] = number_probe(t, question->probe);
  return test;
}

enum obstacle automaton_trace(struct automaton *a, struct rules *rules) {
  struct tracer t = {
      .walker.calls = &calls, .automaton = a, .rules = rules, .puzzle = rules->c->puzzle};
  size_t tree_count = (size_t)t.puzzle->move_count + 1;
  for (; a->traced_count < a->modes.count; a->traced_count++) {
    int *trees = room(&t, &a->trees, a->traced_count * tree_count, tree_count, sizeof *trees);
    t.mode = a->traced_count;
    for (t.move = 0; trees && !t.obstacle && t.move <= t.puzzle->move_count; t.move++) {
      t.first_effect = a->effect_count;
      trees[t.move] = explore(&t);
    }
    if (t.obstacle) break;
  }
  return t.obstacle;
}

size_t automaton_bytes(const struct automaton *a) {
  return sizeof *a + a->modes.list.capacity + a->modes.slots.capacity + a->trees.capacity +
         a->code.capacity + a->probes.capacity + a->effects.capacity;
}

void automaton_free(struct automaton *a) {
  modes_free(&a->modes);
  buffer_free(&a->trees);
  buffer_free(&a->code);
  buffer_free(&a->probes);
  buffer_free(&a->effects);
}
