// The public API: thin handles around the reader and the solver.
#include "rollmaze.h"

#include <stdio.h>
#include <stdlib.h>

#include "core/engine.h"
#include "core/reader.h"
#include "puzzles.h"

const char *rollmaze_version(void) { return ROLLMAZE_VERSION; }
