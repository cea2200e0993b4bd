#include "core/isa.h"

#include <string.h>

const char *isa_name(enum isa isa) {
  static const char *const names[ISA_COUNT] = {"portable", "avx2", "avx512"};
  return names[isa];
}

// The features are those that the Makefile turns on for each.
bool isa_is_usable(enum isa isa) {
#ifdef __x86_64__
  if (isa == ISA_AVX2)
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
           __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt");
  if (isa == ISA_AVX512)
    return __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
           __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512vbmi") &&
           __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2");
#endif
  return isa == ISA_PORTABLE;
}

enum isa isa_best(void) {
  enum isa isa = ISA_COUNT - 1;
  while (!isa_is_usable(isa)) isa--;
  return isa;
}

bool isa_named(const char *name, enum isa *isa) {
  for (*isa = 0; *isa < ISA_COUNT; ++*isa)
    if (strcmp(name, isa_name(*isa)) == 0) return true;
  *isa = isa_best();
  return strcmp(name, "auto") == 0;
}
