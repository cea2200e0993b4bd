// INVARIANT(condition) asserts something that a proof in the comments depends on.
//
// A condition may cost as much as the search that it checks, so a release build compiles it but
// never evaluates it. The Makefile defines CHECK_INVARIANTS for the unit tests, the fuzzers and
// every build with a sanitizer.
#pragma once

#ifdef CHECK_INVARIANTS
#undef NDEBUG
#include <assert.h>
#define INVARIANT(condition) assert(condition)
#else
#define INVARIANT(condition) ((void)(0 && (condition)))
#endif
