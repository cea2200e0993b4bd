#define _GNU_SOURCE // versionsort
#include "os/string_list.h"

#include <dirent.h>
#include <errno.h>
#include <string.h>

#include "os/memory.h"

static char *take(struct strings *list, char *string) {
  // The room doubles whenever the count is a power of two.
  if (!(list->count & (list->count - 1)))
    list->items = reallocate(list->items, 2 * list->count + 2, sizeof *list->items);
  list->items[list->count++] = string;
  list->items[list->count] = NULL;
  return string;
}

char *strings_add(struct strings *list, const char *string) {
  return take(list, copy_string(string));
}

void strings_add_each(struct strings *list, ...) {
  va_list strings;
  va_start(strings, list);
  for (const char *string; (string = va_arg(strings, const char *));) strings_add(list, string);
  va_end(strings);
}

void strings_printf(struct strings *list, const char *format, ...) {
  const size_t size = (size_t)FORMAT_INTO(NULL, 0, format) + 1;
  char *string = take(list, allocate(size, 1));
  FORMAT_INTO(string, size, format);
}

void strings_append(struct strings *list, char *const *more) {
  for (; more && *more; more++) strings_add(list, *more);
}

bool strings_have(const struct strings *list, const char *string) {
  for (size_t i = 0; i < list->count; i++)
    if (strcmp(list->items[i], string) == 0) return true;
  return false;
}

void strings_free(struct strings *list) {
  for (size_t i = 0; i < list->count; i++) free(list->items[i]);
  free(list->items);
  *list = (struct strings){0};
}

int strings_add_folder(struct strings *list, const char *folder) {
  struct dirent **entries;
  int count = scandir(folder, &entries, NULL, versionsort);
  if (count < 0) return errno;
  for (int i = 0; i < count; i++) {
    const char *name = entries[i]->d_name;
    if (strcmp(name, ".") != 0 && strcmp(name, "..") != 0) strings_add(list, name);
    free(entries[i]);
  }
  free(entries);
  return 0;
}
