// Traveling Cube (ICPC Asia Aizu 2008 F, AOJ 1290, POJ 3945, HDU 2913).
#include <rollmaze_puzzle.h>
#include <stdio.h>

// The colour of each face, with the sides first and in the order of the directions; and how many
// coloured squares have been entered.
enum { NORTH_FACE, EAST_FACE, SOUTH_FACE, WEST_FACE, TOP, BOTTOM, ENTERED };
enum { RED, GREEN, BLUE, CYAN, MAGENTA, YELLOW, COLOURS };

static const char letters[] = "rgbcmy";

static int begin(rm_walker *w) {
  int *face = w->carried;
  face[TOP] = RED, face[BOTTOM] = CYAN;
  face[NORTH_FACE] = GREEN, face[SOUTH_FACE] = MAGENTA;
  face[EAST_FACE] = BLUE, face[WEST_FACE] = YELLOW;
  return 0;
}

static int step(rm_walker *w, int move) {
  int *face = w->carried, front = move, back = (move + 2) % 4, top = face[TOP];
  face[TOP] = face[back];
  face[back] = face[BOTTOM];
  face[BOTTOM] = face[front];
  face[front] = top;

  int square = rm_go(w, move), entered = w->carried[ENTERED];
  if (square == 'w' || square == '#') return 1;
  if (square == 'k' || square == RM_OUTSIDE || entered == COLOURS) return RM_ILLEGAL;
  if (rm_breaks(w, square != rm_nth_number(w, "order", entered), "the colours go in order") ||
      rm_breaks(w, square != letters[face[TOP]], "the top face must have the square's colour"))
    return RM_ILLEGAL;
  w->carried[ENTERED]++;
  return 1;
}

static bool is_goal(rm_walker *w) { return w->carried[ENTERED] == COLOURS; }

static void label(rm_walker *w, struct rm_label *label) {
  static const char *const names[] = {"red", "green", "blue", "cyan", "magenta", "yellow"};
  label->colour = names[w->carried[TOP]];
  label->glyph = letters[w->carried[TOP]];
  snprintf(label->text, sizeof label->text, "%s on top, %s to the north", label->colour,
           names[w->carried[NORTH_FACE]]);
}

ROLLMAZE_PUZZLE(
    .name = "cube",
    .title = "Traveling Cube",
    .rules = "The cube starts with red on top, cyan below, green north, magenta south, blue east "
             "and yellow west, and rolls over its edges. It never enters black. It enters each "
             "coloured square once, in the given order, with that colour on top after the roll. "
             "Enter the sixth in the fewest steps.",

    .file = RM_UNTIL_ZEROS,
    .layout = "columns:1..30 rows:1..30 \n grid \n order:[rgbcmy]",
    .squares = {{"w", "white"}, {"k", "black", RM_WALL}, {"#", "start", RM_ONCE},
                {"r", "red", RM_ONCE, .colour = "red"},
                {"g", "green", RM_ONCE, .colour = "green"},
                {"b", "blue", RM_ONCE, .colour = "blue"},
                {"c", "cyan", RM_ONCE, .colour = "cyan"},
                {"m", "magenta", RM_ONCE, .colour = "magenta"},
                {"y", "yellow", RM_ONCE, .colour = "yellow"}},
    .answer = "{cost}\n",
    .no_answer = "unreachable\n",

    .start = "#",
    .carries = {{"north face", COLOURS}, {"east face", COLOURS}, {"south face", COLOURS},
                {"west face", COLOURS}, {"top face", COLOURS}, {"bottom face", COLOURS},
                {"squares entered", COLOURS + 1}},
    .moves = "N E S W",
    .step = step,
    .is_goal = is_goal,
    .begin = begin,

    .traits = RM_WALLS_NEVER_HELP | RM_EDGE_IS_WALL,
    .label = label,
    .examples = {{"4 2\nrwc#\nymbg\ngbmyrc\n7 1\n#rgbcmy\nrgbcmy\n0 0\n", "7\nunreachable\n"}});
