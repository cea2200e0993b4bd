// Derives the conditions of a behaviour from its trees, as conditions.h describes.
#include <stdlib.h>

#include "search/traced/automaton.h"

enum { MAX_EFFECTS = 256 };

// The hash table has a fixed size, and is never more than half full.
enum { MAX_TESTS = 4096, SLOTS = 2 * MAX_TESTS };

struct derivation {
  struct automaton *automaton;
  uint32_t mode;
  bool is_rare[MAX_EFFECTS]; // for each effect of the behaviour
  int first_effect;
  bool is_too_large, has_no_memory;
};

// The leaves that a condition is about.
enum { ANY_NEEDING_WATCH = TREE_ILLEGAL };
struct selection {
  int leaf;            // one, or ANY_NEEDING_WATCH
  struct point origin; // the square that the condition is on, from where the move begins
  int otherwise;       // the condition to give for the other leaves
};

static bool same_test(const struct condition *a, const struct condition *b) {
  return a->answers == b->answers && a->plane == b->plane && same_point(a->offset, b->offset) &&
         a->then == b->then && a->otherwise == b->otherwise;
}

static size_t first_slot(const struct condition *test) {
  const int parts[] = {test->plane, test->offset.x, test->offset.y, test->then, test->otherwise};
  uint64_t hash = test->answers;
  for (size_t i = 0; i < COUNT_OF(parts); i++)
    hash = (hash ^ hash >> 29 ^ (uint32_t)parts[i]) * 0x9e3779b97f4a7c15;
  return (hash >> 32) % SLOTS;
}

static int number_test(struct derivation *d, struct condition test) {
  struct conditions *all = &d->automaton->conditions;
  INVARIANT(test.answers && MAX(test.then, test.otherwise) < condition_count(all));
  uint16_t *slots = all->slots.bytes;
  size_t slot = first_slot(&test);
  for (; slots[slot]; slot = (slot + 1) % SLOTS)
    if (same_test(&all->tests.items[slots[slot] - FIRST_TEST], &test)) return slots[slot];
  if ((d->is_too_large |= all->tests.count == MAX_TESTS) ||
      (d->has_no_memory = !LIST_ADD(all->tests, test)))
    return NOWHERE_TRUE;
  all->reach = MAX(all->reach, chessboard_distance(test.offset));
  return slots[slot] = (uint16_t)(condition_count(all) - 1);
}

static bool is_rare(const struct derivation *d, int effect) {
  return d->is_rare[effect - d->first_effect];
}

static bool is_selected(const struct derivation *d, const struct selection *selection, int leaf) {
  if (leaf == TREE_ILLEGAL) return false;
  if (selection->leaf != ANY_NEEDING_WATCH) return leaf == selection->leaf;
  return leaf > FIRST_EFFECT || is_rare(d, FIRST_EFFECT - leaf);
}

// NOLINTNEXTLINE(misc-no-recursion): no deeper than the tree
static int condition_of(struct derivation *d, const struct selection *selection, int tree) {
  if (tree < 0) return is_selected(d, selection, tree) ? EVERYWHERE_TRUE : selection->otherwise;
  const int *test = &d->automaton->code.items[tree];
  struct probe probe = d->automaton->probes.items[test[TEST_PROBE]];
  int count = test[TEST_ANSWER_COUNT], cases[MAX_ANSWERS] = {0};
  for (int i = 0; i < count; i++) cases[i] = condition_of(d, selection, test[TEST_TREES + i]);

  // The answers that lead to the same condition share a test.
  const int off_grid = cases[probe.plane == PLANE_SQUARES ? count - 1 : 0];
  struct condition chain = {
      .plane = probe.plane,
      .offset = {probe.offset.x - selection->origin.x, probe.offset.y - selection->origin.y},
      .otherwise = off_grid};
  for (int i = 0; i < count && !d->has_no_memory; i++) {
    if ((chain.then = cases[i]) == off_grid) continue;
    chain.answers = 0;
    for (int j = i; j < count; j++) {
      if (cases[j] != chain.then) continue;
      chain.answers |= UINT64_C(1) << j;
      cases[j] = off_grid;
    }
    INVARIANT(!(chain.answers >> (probe.plane == PLANE_SQUARES ? count - 1 : 0) & 1));
    chain.otherwise = number_test(d, chain);
  }
  return chain.otherwise;
}

// The squares on which any tree of the behaviour ends in such a leaf.
static int condition_of_any(struct derivation *d, const struct behaviour *behaviour,
                            struct selection selection) {
  for (int move = 0; move <= d->automaton->puzzle->move_count && !d->has_no_memory; move++)
    selection.otherwise =
        condition_of(d, &selection, d->automaton->code.items[behaviour->trees + move]);
  return selection.otherwise;
}

static bool is_plain_answer(const struct puzzle *puzzle, int plane, int answer) {
  if (plane != PLANE_SQUARES) return answer == 0;
  return answer == puzzle->square_count || puzzle->squares[answer].value == puzzle->floor ||
         square_kind(puzzle, puzzle->squares[answer].value)->is_wall;
}

// NOLINTNEXTLINE(misc-no-recursion): no deeper than the tree
static void unmark_effects_on_plain_board(struct derivation *d, int tree) {
  if (tree <= FIRST_EFFECT) d->is_rare[FIRST_EFFECT - tree - d->first_effect] = false;
  if (tree < 0) return;
  const struct automaton *a = d->automaton;
  const int *test = &a->code.items[tree];
  for (int answer = 0; answer < test[TEST_ANSWER_COUNT]; answer++)
    if (is_plain_answer(a->puzzle, a->probes.items[test[TEST_PROBE]].plane, answer))
      unmark_effects_on_plain_board(d, test[TEST_TREES + answer]);
}

static void mark_rare_effects(struct derivation *d, const struct behaviour *behaviour) {
  const struct automaton *a = d->automaton;
  for (int i = 0; i < behaviour->end_effect - d->first_effect; i++)
    d->is_rare[i] = a->effects.items[d->first_effect + i].mode != d->mode;
  for (int move = 0; move < a->puzzle->move_count; move++)
    unmark_effects_on_plain_board(d, a->code.items[behaviour->trees + move]);
}

// Adds the behaviour's rare transitions or its common ones, and returns how many there are.
static int add_transitions(struct derivation *d, const struct behaviour *behaviour, bool rare) {
  struct automaton *a = d->automaton;
  int count = 0;
  for (int e = behaviour->first_effect; e < behaviour->end_effect && !d->has_no_memory; e++) {
    if (is_rare(d, e) != rare) continue;
    struct effect effect = a->effects.items[e];
    struct point offset = effect.offset;
    int condition = condition_of_any(
        d, behaviour, (struct selection){FIRST_EFFECT - e, offset, .otherwise = NOWHERE_TRUE});
    struct point *longest = &a->conditions.longest_move;
    *longest = (struct point){MAX(longest->x, abs(offset.x)), MAX(longest->y, abs(offset.y))};
    a->conditions.reach = MAX(a->conditions.reach, chessboard_distance(offset));
    d->has_no_memory |= !LIST_ADD(a->conditions.transitions,
                                  (struct transition){offset, effect.mode, condition, effect.move});
    count++;
  }
  return count;
}

// A search need not be set up again for a behaviour whose common transitions are the very same.
static void share_common(struct automaton *a, struct behaviour *behaviour) {
  if (behaviour->older == NO_BEHAVIOUR) return;
  struct rule_conditions *own = &behaviour->conditions;
  const struct rule_conditions *older = &a->behaviours.items[behaviour->older].conditions;
  const struct transition *transitions = a->conditions.transitions.items;
  if (older->common_count != own->common_count || !own->common_count ||
      memcmp(transitions + older->common, transitions + own->common,
             (size_t)own->common_count * sizeof *transitions) != 0)
    return;
  a->conditions.transitions.count = own->common;
  own->common = older->common;
}

static bool suits_boards(const struct behaviour *behaviour) {
  enum { MOST_WORK = 1 << 20 }; // each effect takes a walk through all of the behaviour's code
  int64_t effects = behaviour->end_effect - behaviour->first_effect;
  return effects <= MAX_EFFECTS && effects * (behaviour->values - behaviour->trees) <= MOST_WORK;
}

enum obstacle derive_conditions(struct automaton *a, uint32_t mode, int index) {
  struct behaviour *behaviour = &a->behaviours.items[index];
  struct rule_conditions *found = &behaviour->conditions;
  struct conditions *all = &a->conditions;
  *found = (struct rule_conditions){.common = NO_TRANSITIONS};
  if (!suits_boards(behaviour)) return TOO_LARGE;
  if (!all->slots.bytes) {
    if (!buffer_reserve(&all->slots, SLOTS * sizeof(uint16_t), 0)) return OBSTACLE_NO_MEMORY;
    memset(all->slots.bytes, 0, SLOTS * sizeof(uint16_t));
  }

  struct derivation d = {.automaton = a, .mode = mode, .first_effect = behaviour->first_effect};
  mark_rare_effects(&d, behaviour);
  int first = all->transitions.count;
  if ((found->common_count = add_transitions(&d, behaviour, false))) found->common = first;
  if (!d.has_no_memory) share_common(a, behaviour);
  found->rare = all->transitions.count;
  found->rare_count = add_transitions(&d, behaviour, true);
  found->goal = condition_of_any(&d, behaviour, (struct selection){.leaf = TREE_GOAL});
  found->fault = condition_of_any(&d, behaviour, (struct selection){.leaf = TREE_FAULT});
  found->ending = condition_of_any(
      &d, behaviour, (struct selection){.leaf = TREE_GOAL, .otherwise = found->fault});
  found->watched = condition_of_any(&d, behaviour, (struct selection){.leaf = ANY_NEEDING_WATCH});
  return d.has_no_memory ? OBSTACLE_NO_MEMORY : d.is_too_large ? TOO_LARGE : NO_OBSTACLE;
}
