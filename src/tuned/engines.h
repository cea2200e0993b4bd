// The searches of the engines `table` and `wave`, for any puzzle that is made of legs. A puzzle
// includes its tour.h and this header, and then defines list_moves and wave_for.
#pragma once

#include "tuned/queue.h"
#include "tuned/wave.h"

static void list_moves(struct move_table *table);
static wave_fn *wave_for(const struct grid *grid, enum isa isa);

static int64_t solve_by_table(struct solver *solver, const struct rollmaze_case *c, enum isa isa,
                              bool wants_path) {
  (void)isa;
  struct move_table table;
  struct routes routes;
  struct queue queue;
  list_moves(&table);
  if (wants_path) routes_init(&routes, solver, c->puzzle, &table);
  queue_init(&queue, solver, terrain_of(c), &table, wants_path ? &routes : NULL);
  int64_t cost = tour(c, queue_search, &queue);
  return wants_path ? routes_join(&routes, cost) : cost;
}

static int64_t solve_by_wave(struct solver *solver, const struct rollmaze_case *c, enum isa isa,
                             bool wants_path) {
  wave_fn *const wave = wave_for(&c->grid, isa);
  if (!wants_path) return wave(solver, c, NULL);
  struct move_table table;
  struct routes routes;
  list_moves(&table);
  routes_init(&routes, solver, c->puzzle, &table);
  return routes_join(&routes, wave(solver, c, &routes));
}
