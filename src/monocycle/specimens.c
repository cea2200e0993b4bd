#include "monocycle/monocycle.h"
const char *const monocycle_specimens[] = {"1 2 ST", NULL};
