#include "explain/explanation.h"

#include <inttypes.h>

#include "base/utf8.h"
#include "format/route_judge.h"
#include "os/memory.h"
#include "search/mistaken.h"
#include "show/prose.h"

// A route that a search has found, or the lack of one.
struct found {
  struct mistaken_search search;
  int64_t cost;
};

static void found_free(struct found *found) { mistaken_search_free(&found->search); }

static void take_path(struct explanation *explanation, const struct found *found) {
  text_add(&explanation->path, found->search.path.bytes, found->search.path.size);
}

// A puzzle's own mistake may keep notes in the carried numbers that are not listed.
static void take_waypoints(struct explanation *explanation, const struct mistaken_search *search) {
  size_t count = search->path.size + 1;
  struct waypoint *waypoints =
      check_allocation(buffer_reserve(&explanation->waypoints, count * sizeof *waypoints, 0));
  for (size_t i = 0; i < count; i++) {
    waypoints[i] = (struct waypoint){search->route[i], search->route_costs[i]};
    for (int j = search->rules.c->puzzle->carried_count; j < RM_MAX_CARRIED; j++)
      waypoints[i].state.carried[j] = 0;
  }
}

// Finds the first state of the best route that the mistaken search does not reach as cheaply.
static void describe_miss(const struct found *best, const struct found *mistaken,
                          struct text *out) {
  const struct mistaken_search *search = &best->search;
  size_t step = 0;
  while (step <= search->path.size &&
         cost_of_reaching(&mistaken->search, &search->route[step]) <= search->route_costs[step])
    step++;
  if (step == 0) {
    text_add_string(out, "It does not start as the best route does.");
  } else if (step > search->path.size) {
    text_add_string(out, "It can follow the best route, but does not see that it finishes.");
  } else {
    const struct puzzle *puzzle = search->rules.c->puzzle;
    const char *letter = strchr(puzzle->move_letters, search->path.bytes[step - 1]);
    text_printf(out, "It misses step %zu of the best route: ", step);
    add_move(out, &puzzle->moves[letter - puzzle->move_letters]);
    text_add_string(out, " from ");
    add_place(out, search->rules.c, search->route[step - 1].at);
    text_add_string(out, ".");
  }
}

// The picture shows the states that the program believes in, and judges the route by the true ones.
// This tells where the two part, if that comes before any illegal move and shows in their labels.
static void describe_parting(struct rules *rules, const struct explanation *explanation,
                             struct text *out) {
  const struct waypoint *waypoints = explanation->waypoints.bytes;
  const char *path = explanation->path.bytes;
  struct state state;
  int cost = rules_begin(rules, waypoints->state.at, &state);
  for (size_t step = 0; cost != RM_ILLEGAL && same_point(state.at, waypoints[step].state.at);
       step++) {
    int spent = (int)waypoints[step].spent;
    struct rm_label right = rules_label(rules, &state, spent);
    struct rm_label wrong = rules_label(rules, &waypoints[step].state, spent);
    if (strcmp(right.text, wrong.text) != 0) {
      if (step)
        text_printf(out, "After step %zu", step);
      else
        text_add_string(out, "At the start");
      text_printf(out, " it has \"%s\", but the rules give \"%s\".", wrong.text, right.text);
      return;
    }
    if (step == explanation->path.size) return;
    cost = rules_follow(rules, &state, path[step], spent);
  }
}

static void choose_route(struct explanation *explanation, struct found *best,
                         const struct found *mistaken, const struct rollmaze_case *c) {
  const struct text *path = &mistaken->search.path;
  struct text *caption = &explanation->caption;
  struct point size = case_size(&mistaken->search.misread);
  bool is_reshaped = size.x && !same_point(size, case_size(c));
  bool has_route = mistaken->cost >= 0 && !is_reshaped;
  int64_t true_cost = has_route ? path_cost(c, text_string(path)) : mistaken->cost;
  if (true_cost != mistaken->cost) {
    explanation->route = MISTAKEN_ROUTE;
    take_path(explanation, mistaken);
    if (true_cost < 0) {
      text_add_string(caption, "This is the route that the mistake allows.");
      take_waypoints(explanation, &mistaken->search);
      describe_parting(&best->search.rules, explanation, &explanation->parting);
      return;
    }
    text_printf(caption, "It counts %" PRId64 " for this route, which really costs %" PRId64 ".",
                printed_cost(c->puzzle, mistaken->cost), printed_cost(c->puzzle, true_cost));
    return;
  }
  explanation->route = best->cost >= 0 ? BEST_ROUTE : NO_ROUTE;
  take_path(explanation, best);
  if (is_reshaped)
    text_printf(caption, "It takes the grid to be %d wide and %d high.", size.x, size.y);
  else if (best->cost >= 0)
    describe_miss(best, mistaken, caption);
}

static enum status find(struct found *found, const struct mistake *mistake, int move_order,
                        const struct rollmaze_case *c, struct rollmaze_error *error) {
  found->cost = mistaken_answer(&found->search, mistake, c,
                                (struct mistake_options){.move_order = move_order});
  if (found->cost == SEARCH_NO_MEMORY) return error_no_memory(error);
  return found->cost == SEARCH_FAILED ? error_copy(error, &found->search.error) : STATUS_OK;
}

enum status explanation_find_route(struct explanation *explanation, const struct mistake *mistake,
                                   int move_order, const struct rollmaze_case *c,
                                   struct rollmaze_error *error) {
  SCOPED(found) best = {0}, mistaken = {0};
  TRY(find(&best, &(struct mistake){.kind = NO_MISTAKE}, 0, c, error));
  TRY(find(&mistaken, mistake, move_order, c, error));
  // The picture of a flood has no one route to find fault with.
  if (!floods(c->puzzle)) choose_route(explanation, &best, &mistaken, c);
  return STATUS_OK;
}

void explanation_take_own_route(struct evidence *evidence) {
  struct explanation *explanation = &evidence->explanation;
  const struct text *output = &evidence->outcome.output;
  struct span rest = span_of(output);
  SCOPED(route_judge) judge = {0};
  bool is_right = true;
  for (size_t i = 0; output->size && is_right && i <= evidence_focus(evidence); i++)
    is_right = judge_route_answer(&judge, &evidence->smallest.cases[i].c, i + 1,
                                  evidence->smallest.cases[i].cost, &rest);
  if (!is_right && judge.claimed >= 0) {
    text_free(&explanation->caption);
    text_free(&explanation->parting);
    buffer_free(&explanation->waypoints);
    text_clear(&explanation->path);
    text_add(&explanation->path, judge.path.bytes, judge.path.size);
    text_add_string(&explanation->caption, "This is the route that it prints.");
    explanation->route = OWN_ROUTE;
  }
}

struct picture explanation_picture(const struct explanation *explanation,
                                   const struct rollmaze_case *c) {
  const char *path = text_string(&explanation->path);
  return (struct picture){.c = c,
                          .medium = PLAIN_TEXT,
                          .path = explanation->route == NO_ROUTE ? NULL : path,
                          .waypoints = explanation->waypoints.bytes,
                          .is_checked =
                              explanation->waypoints.bytes || explanation->route == OWN_ROUTE};
}

static void add_line(struct text *out, const struct text *line) {
  if (!line->size) return;
  text_add_printable(out, line->bytes, line->size);
  text_add_string(out, "\n");
}

void explanation_write(const struct explanation *explanation, struct text *out) {
  write_printable(out, explanation->sentence);
  if (is_explained(explanation))
    text_printf(out, " (%d of %d cases).\n", explanation->cases, explanation->cases);
  add_line(out, &explanation->caption);
  add_line(out, &explanation->parting);
}
