// Small things that every file wants.
#pragma once

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

// NOLINTNEXTLINE(bugprone-sizeof-expression): the items may well be pointers
#define COUNT_OF(array) (sizeof(array) / sizeof *(array))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

#define SWAP(a, b)                                                                                 \
  do {                                                                                             \
    const __typeof__(a) held_ = (a);                                                               \
    (a) = (b);                                                                                     \
    (b) = held_;                                                                                   \
  } while (0)

// For lists that are written once and expanded twice: to declare their items, and to point at them.
#define ADDRESS_OF(item) &(item),

#define PRINTF_LIKE(format_index, first_argument)                                                  \
  __attribute__((format(printf, format_index, first_argument)))

// As snprintf, for a function that is PRINTF_LIKE: `format` is its last named parameter.
#define FORMAT_INTO(buffer, size, format)                                                          \
  __extension__({                                                                                  \
    va_list arguments_;                                                                            \
    va_start(arguments_, format);                                                                  \
    const int length_ = vsnprintf(buffer, size, format, arguments_);                               \
    va_end(arguments_);                                                                            \
    length_;                                                                                       \
  })

// The type of a local that is freed on every way out of its block: SCOPED(text) calls text_free.
#define SCOPED(type) __attribute__((cleanup(type##_free))) struct type

// Returns from the function if the call fails, with what the call gave: a status or an errno.
#define TRY(...)                                                                                   \
  do {                                                                                             \
    const __typeof__(__VA_ARGS__) failure_ = (__VA_ARGS__);                                        \
    if (failure_) return failure_;                                                                 \
  } while (0)

// With these two, a loop over a kernel's boards has constant indices and stays in registers. A
// build for checking does without, since it would take several times as long to compile.
#if defined __OPTIMIZE__ && !defined CHECK_INVARIANTS
#define ALWAYS_INLINE static inline __attribute__((always_inline))
#define UNROLLED _Pragma("GCC unroll 32")
#define UNROLLED_BY_EIGHT _Pragma("GCC unroll 8")
#else
#define ALWAYS_INLINE static inline
#define UNROLLED
#define UNROLLED_BY_EIGHT
#endif

// Runs a statement for each `i` below `count`. At -O2, gcc turns only a loop of a fixed length into
// vector instructions.
// NOLINTBEGIN(bugprone-macro-parentheses): `i` is a name to declare
#define EACH_IN_BLOCKS(i, count, statement)                                                        \
  do {                                                                                             \
    ptrdiff_t block_ = 0;                                                                          \
    for (; block_ + 32 <= (count); block_ += 32)                                                   \
      for (ptrdiff_t i = block_, left_ = 32; left_; i++, left_--) (statement);                     \
    for (ptrdiff_t i = block_; i < (count); i++) (statement);                                      \
  } while (0)
// NOLINTEND(bugprone-macro-parentheses)
