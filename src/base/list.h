// An array that grows at its end, with items of any one type. Start from {0}.
#pragma once

#include <stdlib.h>

#include "base/buffer.h"
#include "base/memory.h"

// `items` is the buffer's own pointer, under its proper type.
#define LIST_OF(type)                                                                              \
  struct {                                                                                         \
    type *items;                                                                                   \
    int count;                                                                                     \
    struct buffer memory;                                                                          \
  }

// Makes room for `more` items after the last, which may move them all. Returns false when the
// library runs out of memory, and then the list can only be freed.
#define LIST_RESERVE(list, more)                                                                   \
  is_allocated((list).items = buffer_reserve(                                                      \
                   &(list).memory, ((size_t)(list).count + (size_t)(more)) * sizeof *(list).items, \
                   (size_t)(list).count * sizeof *(list).items))

#define LIST_ADD(list, ...)                                                                        \
  (LIST_RESERVE(list, 1) ? ((list).items[(list).count++] = (__VA_ARGS__), true) : false)

#define LIST_SORT(list, compare)                                                                   \
  ((list).count ? qsort((list).items, (size_t)(list).count, sizeof *(list).items, compare)         \
                : (void)0)

#define LIST_FREE(list) (buffer_free(&(list).memory), (list).items = NULL, (list).count = 0)

// Points `item` at each in turn, for any list with `items` and a `count`. It must not grow.
// NOLINTBEGIN(bugprone-macro-parentheses): `item` is a name to declare
#define FOR_EACH(item, list)                                                                       \
  for (__typeof__(&*(list).items) item = (list).items; item && item < (list).items + (list).count; \
       item++)
// NOLINTEND(bugprone-macro-parentheses)
