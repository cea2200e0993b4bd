#include "toolchain/library.h"

#include <stdlib.h>

#include "os/file.h"
#include "os/folder.h"
#include "run/sandbox_plan.h"

static const char *const variables[] = {"CPATH",        "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH",
                                        "LIBRARY_PATH", "PYTHONPATH",     "CLASSPATH",
                                        "NODE_PATH"};

// How long the option is that comes before a path in this word. It is 0 for a word that is no
// option, and so may be a path as a whole, and -1 for any other option.
static int option_length(const char *word) {
  static const char *const options[] = {"-I", "-L", "-isystem", "-iquote", "-idirafter"};
  for (size_t i = 0; i < COUNT_OF(options); i++)
    if (starts_with(word, options[i])) return (int)strlen(options[i]);
  return *word == '-' ? -1 : 0;
}

void library_add_flags(struct strings *argv, const char *flags, struct strings *paths) {
  SCOPED(strings) words = words_of(flags);
  const char *before = "";
  FOR_EACH (word, words) {
    struct path real;
    int length = option_length(*word);
    bool is_value = !strcmp(before, "-D") || !strcmp(before, "-U") || !strcmp(before, "-l") ||
                    !strcmp(before, "-x");
    bool is_path = length >= 0 && !is_value && realpath(*word + length, real.text);
    if (is_path && paths) strings_add(paths, real.text);
    if (is_path)
      strings_printf(argv, "%.*s%s", length, *word, real.text);
    else
      strings_add(argv, *word);
    before = *word;
  }
}

void library_list_hidden(const char *flags, struct strings *hidden) {
  SCOPED(strings) paths = {0};
  SCOPED(strings) words = {0};
  library_add_flags(&words, flags, &paths);
  for (size_t i = 0; i < COUNT_OF(variables); i++) {
    const char *list = getenv(variables[i]);
    for (struct path given, real; path_list_next(&list, &given);)
      if (realpath(given.text, real.text)) strings_add(&paths, real.text);
  }
  FOR_EACH (path, paths)
    if (!path_below(*path, "/usr") && !sandbox_user_shows(*path) && !strings_have(hidden, *path))
      strings_add(hidden, *path);
}

static bool holds(const char *folder, const char *name, size_t length) {
  static const char *const endings[] = {"", ".py", ".js"};
  for (size_t i = 0; i < COUNT_OF(endings) && length; i++)
    if (folder_has(folder, path_format("%.*s%s", (int)length, name, endings[i]).text)) return true;
  return false;
}

const char *library_missed(const struct strings *hidden, const struct text *messages) {
  static const struct {
    const char *before, *ends; // what comes before the name, and the bytes that can end it
  } complaints[] = {{"No module named '", ".'"},    // Python
                    {"fatal error: '", "'"},        // clang
                    {"fatal error: ", ":"},         // gcc
                    {"error: package ", ". "},      // javac
                    {"Cannot find module '", "'"}}; // Node
  for (size_t i = 0; i < COUNT_OF(complaints) && messages->size; i++) {
    const char *name = strstr(messages->bytes, complaints[i].before);
    if (!name) continue;
    name += strlen(complaints[i].before);
    for (size_t j = 0; j < hidden->count; j++)
      if (holds(hidden->items[j], name, strcspn(name, complaints[i].ends))) return hidden->items[j];
  }
  return NULL;
}

void library_write_advice(const char *hidden, struct text *out) {
  const char *shown = getenv(SHOWN_VARIABLE);
  SCOPED(text) list = {0};
  text_printf(&list, "%s%s%s", shown ? shown : "", shown && *shown ? ":" : "", hidden);
  text_add_string(out, "to show it, set " SHOWN_VARIABLE "=");
  quote_word(out, list.bytes);
}

void library_digest(uint64_t *digest) {
  for (size_t i = 0; i < COUNT_OF(variables); i++) digest_string(getenv(variables[i]), digest);
  digest_string(getenv(SHOWN_VARIABLE), digest);
}
