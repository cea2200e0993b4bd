// What the unit tests share.
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "base/random.h"
#include "model/case.h"

// Reads one case, written with `/` for each line break. The caller frees it with case_free.
struct rollmaze_case case_from(const char *slashed);

// Makes `c` a random valid case of `c->puzzle`, with up to 45% walls and sometimes long routes.
void random_case(struct rollmaze_case *c, struct point size, struct random *random);
