#include "show/blocks.h"

static int divide_up(int dividend, int divisor) { return (dividend + divisor - 1) / divisor; }

struct blocks blocks_over(const struct grid *grid, int most) {
  int side = divide_up(MAX(grid->width, grid->height), most);
  return (struct blocks){grid, side, divide_up(grid->width, side), divide_up(grid->height, side)};
}

int block_shade(const struct blocks *blocks, struct point block, int darkest) {
  int left = block.x * blocks->side, width = MIN(blocks->side, blocks->grid->width - left);
  int top = block.y * blocks->side, height = MIN(blocks->side, blocks->grid->height - top);
  int walls = 0, squares = width * height;
  for (int y = top; y < top + height; y++)
    for (int x = left; x < left + width; x++)
      walls += !grid_is_open(blocks->grid, (struct point){x, y});
  return (walls * darkest + squares / 2) / squares;
}
