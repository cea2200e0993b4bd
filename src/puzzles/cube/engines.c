#include "puzzles/cube/cube.h"
#include "search/engine.h"

#define ENGINES(X) X(auto_engine) X(cube_wave) X(cube_table) X(reference_engine)

DEFINE_ENGINE_LIST(cube_engines, ENGINES);
