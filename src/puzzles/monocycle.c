// The Monocycle (UVa 10047).
#include <rollmaze_puzzle.h>
#include <stdio.h>

enum { HEADING, COLOUR }; // the colour on the ground is counted on from green
enum { GREEN, COLOURS = 5 };
enum { FORWARD, LEFT, RIGHT };

static int step(rm_walker *w, int move) {
  if (move != FORWARD) {
    w->carried[HEADING] = (w->carried[HEADING] + (move == LEFT ? 3 : 1)) % 4;
    return 1;
  }
  w->carried[COLOUR] = (w->carried[COLOUR] + 1) % COLOURS;
  return rm_go(w, w->carried[HEADING]) == '#' ? RM_ILLEGAL : 1;
}

static bool is_goal(rm_walker *w) {
  return !rm_breaks(w, w->carried[COLOUR] != GREEN, "green must be on the ground at the end");
}

// Only green matters to the rules; the other four names are for the eye.
static void label(rm_walker *w, struct rm_label *label) {
  static const char *const colours[] = {"green", "black", "red", "blue", "white"};
  static const char *const headings[] = {"north", "east", "south", "west"};
  label->colour = colours[w->carried[COLOUR]];
  label->glyph = "gkrbw"[w->carried[COLOUR]];
  label->heading = w->carried[HEADING];
  snprintf(label->text, sizeof label->text, "%s on the ground, facing %s", label->colour,
           headings[label->heading]);
}

ROLLMAZE_PUZZLE(
    .name = "monocycle",
    .title = "The Monocycle",
    .rules = "The wheel has five colours. The rider starts facing north, with green on the ground. "
             "Each second the rider turns a quarter on the spot, or goes one square forward, which "
             "brings the next colour down. Reach the target soonest, with green on the ground.",

    .file = RM_UNTIL_ZEROS,
    .layout = "rows:1..25 columns:1..25 \n grid",
    .squares = {{".", "free"}, {"#", "blocked", RM_WALL}, {"S", "start", RM_ONCE},
                {"T", "target", RM_ONCE, .colour = "green"}},
    .answer = "Case #{case}\nminimum time = {cost} sec\n",
    .no_answer = "Case #{case}\ndestination not reachable\n",
    .between_answers = "\n",

    .start = "S",
    .goal = "T",
    .carries = {{"heading", 4}, {"colour", COLOURS}},
    .moves = "F:forward L:left R:right",
    .step = step,
    .is_goal = is_goal,

    .traits = RM_WALLS_NEVER_HELP | RM_EDGE_IS_WALL | RM_SAME_IN_MIRROR,
    .label = label,
    .examples = {{"1 2\nST\n1 3\nS#T\n0 0\n",
                  "Case #1\nminimum time = 14 sec\n\nCase #2\ndestination not reachable\n"}});
