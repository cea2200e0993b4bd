// Right, but leaks 80 KB a case.
#include <stdlib.h>

#include "ride.h"

enum { LEAK = 80 * 1000 };

static char *volatile lost;

int main(void) {
  struct board board;
  for (int number = 1; read_board(&board); number++) {
    char *memory = malloc(LEAK);
    if (!memory) return 1;
    lost = memset(memory, number, LEAK);
    print_answer(number, ride(&board), "\n");
  }
  return 0;
}
