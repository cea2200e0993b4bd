// A solution of Patrol Robot that passes the sample and has one fault. See docs/tutorial.md.
#include <cstdio>
#include <queue>

struct Robot {
  int row, column, run, moves;
};

static int solve() {
  int rows, columns, k, grid[20][20];
  bool seen[20][20] = {{true}};
  if (scanf("%d %d %d", &rows, &columns, &k) != 3) return -1;
  for (int i = 0; i < rows * columns; i++)
    if (scanf("%d", &grid[i / columns][i % columns]) != 1) return -1;

  std::queue<Robot> queue;
  for (queue.push({0, 0, 0, 0}); !queue.empty(); queue.pop()) {
    Robot from = queue.front();
    if (from.row == rows - 1 && from.column == columns - 1) return from.moves;
    for (int d = 0; d < 4; d++) {
      int row = from.row + (d == 2) - (d == 0), column = from.column + (d == 1) - (d == 3);
      if (row < 0 || row >= rows || column < 0 || column >= columns || seen[row][column]) continue;
      int run = grid[row][column] ? from.run + 1 : 0;
      if (run > k) continue;
      seen[row][column] = true;
      queue.push({row, column, run, from.moves + 1});
    }
  }
  return -1;
}

int main() {
  int cases;
  if (scanf("%d", &cases) != 1) return 1;
  while (cases--) printf("%d\n", solve());
}
