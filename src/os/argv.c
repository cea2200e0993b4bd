#include "os/argv.h"

#include <stdarg.h>
#include <stdio.h>

#include "base/utf8.h"
#include "os/memory.h"

void argv_add(struct argv *argv, const char *word) {
  text_add(&argv->bytes, word, strlen(word) + 1);
}

void argv_add_words(struct argv *argv, ...) {
  va_list words;
  va_start(words, argv);
  for (const char *word; (word = va_arg(words, const char *));) argv_add(argv, word);
  va_end(words);
}

void argv_printf(struct argv *argv, const char *format, ...) {
  size_t size = (size_t)FORMAT_INTO(NULL, 0, format) + 1;
  char *room = text_room(&argv->bytes, size);
  FORMAT_INTO(room, size, format);
  text_end(&argv->bytes, room + size);
}

void argv_append(struct argv *argv, const struct argv *more) {
  text_add(&argv->bytes, more->bytes.bytes, more->bytes.size);
}

static bool is_space(char byte) { return byte == ' ' || byte == '\t' || byte == '\n'; }

// Returns what follows the word, or NULL if a quote is left open.
static const char *split_word(struct text *out, const char *at) {
  char quote = 0;
  for (; *at && (quote || !is_space(*at)); at++) {
    if (quote ? *at == quote : *at == '\'' || *at == '"') {
      quote = (char)(quote ? 0 : *at);
      continue;
    }
    if (*at == '\\' && at[1] && (!quote || (quote == '"' && strchr("\"\\$`", at[1])))) at++;
    text_add(out, at, 1);
  }
  text_add(out, "", 1);
  return quote ? NULL : at;
}

bool argv_split(struct argv *argv, const char *line) {
  if (!line) return true;
  while (line && *line) line = is_space(*line) ? line + 1 : split_word(&argv->bytes, line);
  return line != NULL;
}

char **argv_list(struct argv *argv) {
  const struct text *bytes = &argv->bytes;
  size_t count = 0;
  for (size_t i = 0; i < bytes->size; i++) count += !bytes->bytes[i];
  free(argv->list);
  argv->list = allocate(count + 1, sizeof *argv->list);
  for (size_t i = 0, at = 0; i < count; at += strlen(argv->list[i++]) + 1)
    argv->list[i] = bytes->bytes + at;
  return argv->list;
}

void argv_free(struct argv *argv) {
  text_free(&argv->bytes);
  free(argv->list);
  argv->list = NULL;
}

static bool is_printable(struct text *scratch, const char *word) {
  size_t start = scratch->size;
  if (!*word) return true;
  write_printable(scratch, word);
  bool is_unchanged = scratch->size - start == strlen(word);
  text_end(scratch, scratch->bytes + start);
  return is_unchanged;
}

// The $'...' of POSIX 2024, bash and zsh.
static void quote_with_escapes(struct text *out, const char *word) {
  text_add_string(out, "$'");
  for (; *word; word++)
    if (*word >= ' ' && *word <= '~' && *word != '\'' && *word != '\\')
      text_add(out, word, 1);
    else
      text_printf(out, "\\%03o", (uint8_t)*word);
  text_add_string(out, "'");
}

void quote_for_script(struct text *out, const char *word) {
  text_add_string(out, "'");
  for (; *word; word++) *word == '\'' ? text_add_string(out, "'\\''") : text_add(out, word, 1);
  text_add_string(out, "'");
}

void quote_word(struct text *out, const char *word) {
  static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
                              "_-+=.,:/@%";
  if (*word && *word != '=' && !word[strspn(word, plain)]) {
    text_add_string(out, word);
  } else if (is_printable(out, word)) {
    quote_for_script(out, word);
  } else {
    quote_with_escapes(out, word);
  }
}

void quote_argv(struct text *out, char *const *argv) {
  for (char *const *word = argv; *word; word++) {
    if (word > argv) text_add_string(out, " ");
    quote_word(out, *word);
  }
}
