// A plain solver of the monocycle, for the test programs that misbehave in other ways.
#pragma once

#include <stdbool.h>
#include <stdio.h>
#include <string.h>

enum { SIDE = 25, HEADINGS = 4, COLOURS = 5, UNREACHABLE = -1 };

struct board {
  int rows, columns;
  char squares[SIDE][SIDE + 1];
};

struct rider {
  int row, column, heading, colour, time;
};

static bool read_board(struct board *board) {
  if (scanf("%d %d", &board->rows, &board->columns) != 2) return false;
  if (board->rows < 1 || board->rows > SIDE) return false;
  for (int row = 0; row < board->rows; row++)
    if (scanf("%25s", board->squares[row]) != 1) return false;
  return true;
}

static struct rider find_start(const struct board *board) {
  int row = 0;
  while (!strchr(board->squares[row], 'S')) row++;
  return (struct rider){.row = row, .column = (int)strcspn(board->squares[row], "S")};
}

static struct rider after(struct rider rider, char move) {
  rider.time++;
  if (move != 'F') {
    rider.heading = (rider.heading + (move == 'R' ? 1 : HEADINGS - 1)) % HEADINGS;
    return rider;
  }
  rider.row += (rider.heading == 2) - (rider.heading == 0);
  rider.column += (rider.heading == 1) - (rider.heading == 3);
  rider.colour = (rider.colour + 1) % COLOURS;
  return rider;
}

static int ride(const struct board *board) {
  static struct rider queue[SIDE * SIDE * HEADINGS * COLOURS + 1];
  bool seen[SIDE][SIDE][HEADINGS][COLOURS] = {0};
  queue[0] = find_start(board);
  for (int head = 0, tail = 1; head < tail; head++)
    for (const char *move = "FLR"; *move; move++) {
      struct rider next = after(queue[head], *move);
      if (next.row < 0 || next.row >= board->rows) continue;
      if (next.column < 0 || next.column >= board->columns) continue;
      char square = board->squares[next.row][next.column];
      bool *mark = &seen[next.row][next.column][next.heading][next.colour];
      if (square == '#' || *mark) continue;
      if (square == 'T' && next.colour == 0) return next.time;
      *mark = true;
      queue[tail++] = next;
    }
  return UNREACHABLE;
}

static void print_answer(int number, int time, const char *line_end) {
  printf("%sCase #%d%s", number > 1 ? line_end : "", number, line_end);
  if (time == UNREACHABLE)
    printf("destination not reachable%s", line_end);
  else
    printf("minimum time = %d sec%s", time, line_end);
}
