#include "cube/cube.h"
const char *const cube_specimens[] = {"4 3 wgwy rcww mbw# gycbmr", NULL};
