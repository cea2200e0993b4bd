// What the unit tests share.
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "model/case.h"

// Reads one case, written with `/` for each line break. The caller frees it with case_free.
struct rollmaze_case case_from(const char *slashed);
