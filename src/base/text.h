// A growing string of bytes. Start from {0}. Once the library has run out of memory, `failed` stays
// set and additions do nothing, so a writer there checks once, at the end.
#pragma once

#include <string.h>

#include "base/base.h"

struct text {
  char *bytes; // followed by a NUL once anything has been added
  size_t size, capacity;
  bool failed;
};

bool text_grow(struct text *text, size_t more);

// Room for `more` bytes at the end, or NULL. Write there, then pass text_end the end of it.
static inline char *text_room(struct text *text, size_t more) {
  if (text->capacity - text->size <= more && !text_grow(text, more)) return NULL;
  return text->bytes + text->size;
}

static inline void text_end(struct text *text, char *end) {
  *end = '\0';
  text->size = (size_t)(end - text->bytes);
}

void text_add(struct text *text, const void *bytes, size_t size);
void text_add_string(struct text *text, const char *string);
PRINTF_LIKE(2, 3) void text_printf(struct text *text, const char *format, ...);

// Its bytes, even if nothing has been added.
static inline const char *text_string(const struct text *text) {
  return text->size ? text->bytes : "";
}

// Empties the text and forgets a failure, but keeps the memory.
void text_clear(struct text *text);
void text_reverse(struct text *text);
void text_free(struct text *text);

// These write at `out`, with no NUL, and return the end. A number takes at most 20 bytes.
char *put_number(char *out, uint64_t number);

static inline char *put_string(char *out, const char *string) {
  size_t size = strlen(string);
  // NOLINTNEXTLINE(bugprone-not-null-terminated-result): text_end adds the NUL
  return (char *)memcpy(out, string, size) + size;
}

// Moves past the prefix, if the string starts with it.
static inline bool skip_prefix(const char **string, const char *prefix) {
  const bool is_next = strncmp(*string, prefix, strlen(prefix)) == 0;
  if (is_next) *string += strlen(prefix);
  return is_next;
}

static inline bool starts_with(const char *string, const char *prefix) {
  return skip_prefix(&string, prefix);
}

static inline const char *plural(uint64_t count) { return count == 1 ? "" : "s"; }
