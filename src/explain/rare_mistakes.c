#include "explain/rare_mistakes.h"

#include <stdio.h>

enum { MOST_BREAKS = 3, MOST_MOVES_AT_EDGE = 16 };

PRINTF_LIKE(3, 4)
static void add(struct mistake_list *list, struct mistake mistake, const char *format, ...) {
  FORMAT_INTO(put_string(mistake.sentence, AS_IF), sizeof mistake.sentence - strlen(AS_IF), format);
  if (list->count < MAX_MISTAKES) list->items[list->count++] = mistake;
}

// These are the milder neighbours of a rule that is ignored. A spare carried number counts for
// them.
static void add_limited_breaks(const struct puzzle *puzzle, struct mistake_list *list) {
  static const char *const times[MOST_BREAKS] = {"once", "twice", "three times"};
  for (int i = 0, count = list->count; i < count && puzzle->carried_count < RM_MAX_CARRIED; i++)
    for (int most = 1; most <= MOST_BREAKS && list->items[i].kind == IGNORES_RULE; most++)
      add(list, (struct mistake){.kind = IGNORES_RULE, .rule = list->items[i].rule, .value = most},
          "a route could break the rule \"%.130s\" %s", list->items[i].rule, times[most - 1]);
}

static void add_lost_abilities(const struct puzzle *puzzle, struct mistake_list *list) {
  for (int i = 0; i < puzzle->carried_count; i++) {
    const char *name = puzzle->description->carries[i].name;
    add(list, (struct mistake){.kind = NEVER_CHANGES, .carried = i},
        "no move that changes \"%.100s\" could be made", name);
    add(list, (struct mistake){.kind = NEVER_CHANGES, .carried = i, .value = true},
        "\"%.100s\" never changed", name);
  }
}

static void add_lost_edges(const struct puzzle *puzzle, struct mistake_list *list) {
  static const char *const lines[DIRECTIONS] = {[NORTH] = "the first row",
                                                [EAST] = "the last column",
                                                [SOUTH] = "the last row",
                                                [WEST] = "the first column"};
  static const char *const ways[DIRECTIONS] = {
      [NORTH] = "north", [EAST] = "east", [SOUTH] = "south", [WEST] = "west"};
  for (int edge = 0; edge < DIRECTIONS; edge++) {
    struct mistake mistake = {.kind = LOSES_EDGE, .move = EVERY_MOVE, .value = 1 << edge};
    add(list, mistake, "no move could end in %s", lines[edge]);
    mistake.change = true;
    add(list, mistake, "no move to the %s could end in %s", ways[edge], lines[edge]);
  }
  add(list,
      (struct mistake){.kind = LOSES_EDGE, .move = EVERY_MOVE, .value = 1 << NORTH | 1 << WEST},
      "no move could end in the first row or the first column");
  add(list,
      (struct mistake){.kind = LOSES_EDGE, .move = EVERY_MOVE, .value = 1 << SOUTH | 1 << EAST},
      "no move could end in the last row or the last column");
  for (int i = 0; i < puzzle->move_count && puzzle->move_count <= MOST_MOVES_AT_EDGE; i++)
    add(list, (struct mistake){.kind = LOSES_EDGE, .move = i, .value = (1 << DIRECTIONS) - 1},
        "the move %c could not end at an edge of the grid", puzzle->moves[i].letter);
}

void add_rare_mistakes(const struct puzzle *puzzle, struct mistake_list *list) {
  add_limited_breaks(puzzle, list);
  add_lost_abilities(puzzle, list);
  for (int i = 0, count = list->count; i < count; i++)
    if (list->items[i].kind == TOUCHES_GOAL)
      add(list, (struct mistake){.kind = CLOSES_GOAL, .value = true},
          "the goal stopped a walker that would lie across it");
  add_lost_edges(puzzle, list);
}

// A puzzle's own mistake may carry a number of its own. Beside a visited set that leaves one out,
// it would stand in for a part of that number, and the two would mimic some third fault.
static bool could_stand_in(const struct mistake *one, const struct mistake *other) {
  return one->own && (other->kind == FORGETS_CARRIED || other->kind == FORGETS_SEVERAL);
}

// A search has room for one setting of each kind, but it can forbid any number of moves.
bool join_mistakes(const struct mistake *first, const struct mistake *second,
                   struct mistake *both) {
  if ((first->kind == second->kind && first->kind != LACKS_MOVE && first->kind != READS_AS_FLOOR) ||
      (first->own && second->own) || could_stand_in(first, second) ||
      could_stand_in(second, first) ||
      (depends_on_move_order(first) && depends_on_move_order(second)))
    return false;
  *both = *first;
  both->also = second;
  const int length = snprintf(both->sentence, sizeof both->sentence, "%s, and as if %s",
                              first->sentence, second->sentence + strlen(AS_IF));
  return length < (int)sizeof both->sentence;
}
