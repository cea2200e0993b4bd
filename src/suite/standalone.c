// A judge gives its compiler no folders to search, so all the files go side by side under new
// names. The compiler has said which they are: those of the library when rollmaze was built, and
// those of a puzzle's file when that was.
#include "suite/standalone.h"

#include "loader/puzzle_file.h"
#include "os/embedded.h"
#include "os/file.h"
#include "os/folder.h"
#include "toolchain/lexer.h"
#include "toolchain/source.h"

static bool is_library_file(const char *file) {
  for (const char *const *const *list = package_files; *list; list++)
    for (const char *const *listed = *list; *listed; listed++)
      if (strcmp(*listed, file) == 0) return true;
  return false;
}

static bool name_library_file(const char *file, struct path *name) {
  if (!is_library_file(file)) return false;
  *name = path_format("rm_%s", file);
  for (char *slash; (slash = strchr(name->text, '/'));) *slash = '_';
  return true;
}

// Gives the new name of the file that `word` names, if it names one.
static bool find_new_name(const char *word, const char *origin, struct flat_files files,
                          struct path *name) {
  for (size_t i = 0; origin && files.paths[i]; i++) {
    if (!name_same_file(*word == '/' ? word : path_beside(origin, word).text, files.paths[i]))
      continue;
    *name = path_format("%s", files.names[i]);
    return true;
  }
  return name_library_file(word, name);
}

void write_flat_source(const char *source, const char *origin, struct flat_files files,
                       struct text *out) {
  for (size_t length; *source; source += length) {
    bool is_opening = *source == '"' || *source == '<';
    struct path name;
    length = 1 + strcspn(source + 1, is_opening ? "\"<>\n" : "\"<");
    if (is_opening && source[length] == (*source == '<' ? '>' : '"') &&
        find_new_name(path_format("%.*s", (int)length - 1, source + 1).text,
                      *source == '"' ? origin : NULL, files, &name)) {
      text_printf(out, "\"%s\"", name.text);
      length++;
    } else {
      text_add(out, source, length);
    }
  }
}

// Whether the tokens could run together. A number may go on with a sign, as in 0xE+1.
static bool needs_space(struct token before, struct token after) {
  static const char operators[] = "+-*/%&|^<>=!.:#";
  if (*after.at == '\\') return true;
  if (before.kind != SIGN_TOKEN && after.kind != SIGN_TOKEN) return true;
  return strchr(operators, *after.at) &&
         (before.kind == NUMBER_TOKEN ||
          (before.kind == SIGN_TOKEN && strchr(operators, *before.at)));
}

// Comments and most spaces are left out, since DOMjudge takes no solution of over 256 KiB. A
// directive keeps its spaces, which tell a macro's parameters from its body.
static void add_library_file(const char *source, struct text *out) {
  SCOPED(text) code = {0};
  struct lexer lexer = {.at = source, .end = source + strlen(source)};
  bool is_directive = false;
  for (struct token last = {.at = source}, token; lexer_take(&lexer, &token); last = token) {
    const char *gap = last.at + last.size;
    if (!last.size || memchr(gap, '\n', (size_t)(token.at - gap))) {
      if (last.size) text_add_string(&code, "\n");
      is_directive = *token.at == '#';
    } else if (gap < token.at && (is_directive || needs_space(last, token))) {
      text_add_string(&code, " ");
    }
    text_add(&code, token.at, (size_t)token.size);
  }
  text_add_string(&code, "\n");
  write_flat_source(code.bytes, NULL, (struct flat_files){0}, out);
}

// Every name but the first ends in .h, since an included .c file must not be compiled by itself.
static enum status add_puzzle_file(struct bundle *bundle, const char *folder,
                                   struct text *main_file, struct rollmaze_error *error) {
  SCOPED(strings) names = {0};
  struct flat_files files = {.paths = puzzle_file_dependencies()};
  for (int i = 0; files.paths[i]; i++) strings_printf(&names, i ? "puzzle_%d.h" : "puzzle.c", i);
  files.names = names.items;
  for (int i = 0; files.paths[i]; i++) {
    SCOPED(text) source = {0};
    TRY(status_from_errno(source_load(files.paths[i], &source), "read", files.paths[i], error));
    write_flat_source(text_string(&source), files.paths[i], files,
                      i ? bundle_add(bundle, "%s/%s", folder, files.names[i]) : main_file);
  }
  return STATUS_OK;
}

enum status add_standalone(struct bundle *bundle, const char *folder, const char *program,
                           const struct puzzle *puzzle, struct rollmaze_error *error) {
  struct path name;
  const char *const *const *list = package_files;
  while (strcmp(path_name(**list), program) != 0) list++;
  for (const char *const *file = *list; *file; file++) {
    name_library_file(*file, &name);
    struct text *out = bundle_add(bundle, "%s/%s", folder, file == *list ? program : name.text);
    if (strcmp(*file, "base/isa.h") == 0) text_add_string(out, "#define ONLY_PORTABLE\n");
    add_library_file(embedded_file(*file), out);
  }
  struct text *rules = bundle_add(bundle, "%s/puzzle.c", folder);
  if (puzzle->extras.kernel)
    write_flat_source("#include \"search/kernel.h\"\n", NULL, (struct flat_files){0}, rules);
  if (puzzle->file) return add_puzzle_file(bundle, folder, rules, error);
  write_flat_source(builtin_source(puzzle->description), NULL, (struct flat_files){0}, rules);
  return STATUS_OK;
}
