// What the monocycle has beyond its description: tuned engines and stored hard cases.
#include "search/engine.h"

extern const struct engine monocycle_wave, monocycle_table;
extern const struct extras monocycle_extras;
extern const char *const monocycle_hard_cases[];

static const struct engine *const engines[] = {&auto_engine,   &monocycle_wave,   &monocycle_table,
                                               &traced_engine, &reference_engine, NULL};

const struct extras monocycle_extras = {
    .engines = engines,
    .is_packed = true,
    .others_are_floor = true,
    .signature = ".STst",
    .hard_cases = monocycle_hard_cases,
};
