#include "puzzles/monocycle/monocycle.h"
#include "search/engine.h"

#define ENGINES(X) X(auto_engine) X(monocycle_wave) X(monocycle_table) X(reference_engine)

DEFINE_ENGINE_LIST(monocycle_engines, ENGINES);
