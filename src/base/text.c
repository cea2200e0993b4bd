#include "base/text.h"

#include <stdlib.h>

#include "base/memory.h"

bool text_grow(struct text *text, size_t more) {
  size_t capacity = MAX(2 * text->size, text->size + more) + 64;
  char *bytes = text->failed ? NULL : realloc(text->bytes, capacity);
  if (!is_allocated(bytes)) {
    text->failed = true;
    text->capacity = text->size; // sends every later addition here
    return false;
  }
  text->bytes = bytes;
  text->capacity = capacity;
  return true;
}

void text_add(struct text *text, const void *bytes, size_t size) {
  char *out = text_room(text, size);
  if (!out) return;
  if (size) memcpy(out, bytes, size);
  text_end(text, out + size);
}

void text_add_string(struct text *text, const char *string) {
  text_add(text, string, strlen(string));
}

void text_printf(struct text *text, const char *format, ...) {
  const int length = FORMAT_INTO(NULL, 0, format);
  const size_t size = (size_t)MAX(length, 0);
  char *out = text_room(text, size);
  if (!out) return;
  FORMAT_INTO(out, size + 1, format);
  text_end(text, out + size);
}

void text_clear(struct text *text) {
  if (text->bytes) text_end(text, text->bytes);
  text->failed = false;
}

void text_free(struct text *text) {
  free(text->bytes);
  *text = (struct text){0};
}

char *put_number(char *out, uint64_t number) {
  char *end = out + 1;
  for (uint64_t power = 1, tenth = number / 10; power <= tenth; power *= 10) end++;
  for (char *digit = end; digit > out; number /= 10) *--digit = (char)('0' + number % 10);
  return end;
}

void text_reverse(struct text *text) {
  for (size_t i = 0; i < text->size / 2; i++) SWAP(text->bytes[i], text->bytes[text->size - 1 - i]);
}
