// The rules of the monocycle, with no tables.
#include <stdio.h>

#include "puzzles/monocycle/monocycle.h"

// What a state carries: a direction, and the colour on the ground, counted on from green.
enum { HEADING, COLOUR };
enum { GREEN };

struct state monocycle_start(const struct rollmaze_case *c) {
  return (struct state){c->marks[START], {[HEADING] = NORTH, [COLOUR] = GREEN}};
}

bool monocycle_step(const struct rollmaze_case *c, struct state *state, char move) {
  char *heading = &state->carried[HEADING], *colour = &state->carried[COLOUR];
  if (move == 'L') *heading = (char)((*heading + DIRECTIONS - 1) % DIRECTIONS);
  if (move == 'R') *heading = (char)((*heading + 1) % DIRECTIONS);
  if (move == 'F') {
    state->at = neighbour(state->at, (enum direction)state->carried[HEADING]);
    *colour = (char)((*colour + 1) % WHEEL_COLOURS);
  }
  return grid_is_open(&c->grid, state->at);
}

bool monocycle_is_finished(const struct rollmaze_case *c, const struct state *state) {
  return same_point(state->at, c->marks[TARGET]) && state->carried[COLOUR] == GREEN;
}

// Only green matters to the rules; the other four names are for the eye.
struct label monocycle_label(const struct state *state) {
  static const char *const colours[] = {"green", "black", "red", "blue", "white"};
  static const char *const headings[] = {"north", "east", "south", "west"};
  int colour = (uint8_t)state->carried[COLOUR], heading = (uint8_t)state->carried[HEADING];
  struct label label = {.colour = colours[colour], .glyph = "gkrbw"[colour], .heading = heading};
  snprintf(label.text, sizeof label.text, "%s on the ground, facing %s", colours[colour],
           headings[heading]);
  return label;
}

// The rider starts facing north, which a mirror leaves alone.
void monocycle_mirror(struct rollmaze_case *c) { (void)c; }
