// A route divided into legs for the pictures. A leg ends where the route first reaches a mark.
#pragma once

#include "model/rules.h"

enum { MAX_LABELS = 32 };

// The moves from path[begin] to path[end - 1].
struct route_leg {
  size_t begin, end;
  struct state from, to;
};

struct route {
  struct rules *rules;
  const struct rollmaze_case *c;
  const char *path; // NULL if there is none; then there are no steps and no legs
  size_t steps;
  struct route_leg legs[MAX_MARKS];
  int leg_count;
};

struct route route_from(struct rules *rules, const struct rollmaze_case *c, const char *path);

// Returns all the legs joined into one.
struct route_leg route_whole(const struct route *route);

// Returns the state after the move path[step], given the one before it.
struct state route_step(const struct route *route, struct state state, size_t step);

struct rm_label route_label(const struct route *route, const struct state *state);

// Lists a label for each glyph that occurs on the route, in order of first appearance, and returns
// how many there are.
int route_labels(const struct route *route, struct rm_label labels[MAX_LABELS]);

// These append a line of prose, with no line break.
void route_describe(const struct route *route, struct text *out);
void route_describe_start(const struct route *route, struct text *out);
void leg_describe(const struct route *route, const struct route_leg *leg, struct text *out);
void leg_describe_steps(const struct route_leg *leg, struct text *out);
