// A route as the pictures tell it: in legs, each up to the next mark that it reaches.
#pragma once

#include "model/puzzle.h"

// The moves from path[begin] up to, and without, path[end].
struct route_leg {
  size_t begin, end;
  struct state from, to;
};

struct route {
  const struct rollmaze_case *c;
  const char *path; // NULL if there is none; then there are no steps and no legs
  size_t steps;
  struct route_leg legs[MAX_MARKS];
  int leg_count;
};

struct route route_from(const struct rollmaze_case *c, const char *path);

// All the legs as one.
struct route_leg route_whole(const struct route *route);

// The state after the move path[step], given the one before it.
struct state route_step(const struct route *route, struct state state, size_t step);

// These append a line of prose, with no line break.
void route_describe(const struct route *route, struct text *out);
void route_describe_start(const struct route *route, struct text *out);
void leg_describe(const struct route *route, const struct route_leg *leg, struct text *out);
void leg_describe_steps(const struct route_leg *leg, struct text *out);
