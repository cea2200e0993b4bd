#include "os/argv.h"

#include "base/utf8.h"

static bool is_space(char byte) { return byte == ' ' || byte == '\t' || byte == '\n'; }

// Returns what follows the word, or NULL if a quote is left open.
static const char *split_word(struct strings *words, const char *at) {
  SCOPED(text) word = {0};
  char quote = 0;
  for (; *at && (quote || !is_space(*at)); at++) {
    if (quote ? *at == quote : *at == '\'' || *at == '"') {
      quote = (char)(quote ? 0 : *at);
      continue;
    }
    if (*at == '\\' && at[1] && (!quote || (quote == '"' && strchr("\"\\$`", at[1])))) at++;
    text_add(&word, at, 1);
  }
  strings_add(words, text_string(&word));
  return quote ? NULL : at;
}

bool strings_split(struct strings *words, const char *line) {
  if (!line) return true;
  while (line && *line) line = is_space(*line) ? line + 1 : split_word(words, line);
  return line != NULL;
}

struct strings words_of(const char *line) {
  struct strings words = {0};
  strings_split(&words, line);
  return words;
}

static bool is_printable(const char *word) {
  SCOPED(text) shown = {0};
  write_printable(&shown, word);
  return shown.size == strlen(word);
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

void quote_for_script(struct text *out, const char *before, const char *word) {
  text_printf(out, "%s'", before);
  for (; *word; word++) *word == '\'' ? text_add_string(out, "'\\''") : text_add(out, word, 1);
  text_add_string(out, "'");
}

void quote_word(struct text *out, const char *word) {
  static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
                              "_-+=.,:/@%";
  if (*word && *word != '=' && !word[strspn(word, plain)]) {
    text_add_string(out, word);
  } else if (is_printable(word)) {
    quote_for_script(out, "", word);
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
