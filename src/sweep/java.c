#include "sweep/java.h"

#include <stdio.h>
#include <string.h>

struct lexer {
  const char *at, *end;
  int depth; // of braces
  char word[MAX_JAVA_NAME];
};

static bool skip_past(struct lexer *lexer, const char *mark) {
  size_t size = strlen(mark);
  if ((size_t)(lexer->end - lexer->at) < size || memcmp(lexer->at, mark, size) != 0) return false;
  lexer->at += size;
  return true;
}

static bool skip_enclosed(struct lexer *lexer, const char *open, const char *close) {
  if (!skip_past(lexer, open)) return false;
  while (lexer->at < lexer->end && !skip_past(lexer, close))
    lexer->at += *open != '/' && *lexer->at == '\\' && lexer->end - lexer->at > 1 ? 2 : 1;
  return true;
}

static bool is_in_name(char byte) {
  return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z') ||
         (byte >= '0' && byte <= '9') || byte == '_' || byte == '$' || byte == '.';
}

// Reads the next name, dots and all, outside comments and literals. False at the end.
static bool next_word(struct lexer *lexer) {
  while (lexer->at < lexer->end && !is_in_name(*lexer->at)) {
    if (skip_enclosed(lexer, "//", "\n") || skip_enclosed(lexer, "/*", "*/") ||
        skip_enclosed(lexer, "\"\"\"", "\"\"\"") || skip_enclosed(lexer, "\"", "\"") ||
        skip_enclosed(lexer, "'", "'"))
      continue;
    lexer->depth += (*lexer->at == '{') - (*lexer->at == '}');
    lexer->at++;
  }
  const char *start = lexer->at;
  while (lexer->at < lexer->end && is_in_name(*lexer->at)) lexer->at++;
  int length = (int)MIN(lexer->at - start, MAX_JAVA_NAME - 1);
  snprintf(lexer->word, sizeof lexer->word, "%.*s", length, start);
  return length > 0;
}

static bool word_is(const struct lexer *lexer, const char *word) {
  return strcmp(lexer->word, word) == 0;
}

static void copy_name(char to[MAX_JAVA_NAME], const char from[MAX_JAVA_NAME]) {
  memcpy(to, from, MAX_JAVA_NAME);
}

// Of several classes with a main method, the judges' "Main" wins, and else the first.
struct java_names java_names_in(const char *source, size_t size) {
  struct java_names names = {"", "Main", "Main"};
  struct lexer lexer = {source, source + size, .word = ""};
  char class[MAX_JAVA_NAME] = "Main";
  for (bool is_public = false, has_main = false; next_word(&lexer);) {
    if (lexer.depth == 1 && word_is(&lexer, "void") && next_word(&lexer) &&
        word_is(&lexer, "main") && (!has_main || strcmp(class, "Main") == 0)) {
      copy_name(names.main_class, class);
      has_main = true;
    }
    if (lexer.depth) continue;
    is_public |= word_is(&lexer, "public");
    if (word_is(&lexer, "package") && next_word(&lexer)) copy_name(names.package, lexer.word);
    if ((word_is(&lexer, "class") || word_is(&lexer, "interface") || word_is(&lexer, "enum") ||
         word_is(&lexer, "record")) &&
        next_word(&lexer) && !strchr(lexer.word, '.')) {
      copy_name(class, lexer.word);
      if (is_public) copy_name(names.file_class, class);
      is_public = false;
    }
  }
  return names;
}
