#include "suite/portable.h"

#include <ctype.h>
#include <stdio.h>
#include <unistd.h>

#include "base/span.h"
#include "os/file.h"
#include "run/tool.h"
#include "suite/standalone.h"
#include "toolchain/java.h"

struct copier {
  struct portable *copy;
  const struct strings *parts;
  struct strings paths, names; // of the originals, the entry first, and of their copies
};

static bool is_language(const struct portable *copy, const char *name) {
  return strcmp(copy->language->name, name) == 0;
}

// ---- Names ----

// Of a long one the end is kept, which may have an extension.
struct program_name allowed_name(const char *name, size_t length) {
  struct program_name allowed = {"x"};
  size_t skipped = length - MIN(length, MAX_PROGRAM_NAME);
  for (size_t i = 0; i < length - skipped; i++) {
    char byte = name[skipped + i];
    allowed.text[i] = (char)(isalnum((uint8_t)byte) || (i && strchr(".-", byte)) ? byte : '_');
  }
  return allowed;
}

// Judges know only the usual extension of each language, which is the first.
static struct program_name with_extension(const char *stem, char dot,
                                          const struct language *language) {
  struct program_name name;
  const char *extension = language->extensions + 1;
  snprintf(name.text, sizeof name.text, "%.108s%c%.*s", stem, dot, (int)strcspn(extension, " "),
           extension);
  return name;
}

struct program_name portable_name(const struct portable *copy) {
  return with_extension(copy->stem.text, copy->is_folder ? '-' : '.', copy->language);
}

// A source that another includes must not be compiled by itself, so it becomes a header.
static void name_files(struct copier *copier) {
  char **paths = copier->paths.items;
  strings_add(&copier->names, copier->copy->entry.text);
  for (size_t i = 1; paths[i]; i++) {
    const char *name = path_name(paths[i]);
    bool is_included = copier->copy->language->is_c_family && language_of(name) &&
                       !strings_have(copier->parts, paths[i]);
    strings_printf(&copier->names, "%s%s", allowed_name(name, strlen(name)).text,
                   is_included ? ".h" : "");
  }
}

// ---- Which files it needs ----

static void add_path(struct copier *copier, const char *path) {
  FOR_EACH (other, copier->paths)
    if (name_same_file(path, *other)) return;
  if (access(path, F_OK) == 0) strings_add(&copier->paths, path);
}

// Python's modulefinder reads the code and does not run it.
static enum status add_imported(struct copier *copier, const char *source,
                                const struct recipe *recipe, struct rollmaze_error *error) {
  SCOPED(strings) command = words_of(recipe->tool);
  SCOPED(text) names = {0};
  strings_split(&command, "-I -c 'import modulefinder, os, sys\n"
                          "finder = modulefinder.ModuleFinder([os.path.dirname(sys.argv[1])])\n"
                          "try: finder.run_script(sys.argv[1])\n"
                          "except SyntaxError: pass\n"
                          "for name in finder.modules: print(name)'");
  strings_add(&command, recipe->source.path.text);
  TRY(run_tool(command.items, NULL, &names, error));
  for (struct span rest = span_of(&names); span_size(rest);) {
    const struct span name = take_line(&rest);
    add_path(copier,
             path_beside(source, path_format("%.*s.py", (int)span_size(name), name.at).text).text);
  }
  return STATUS_OK;
}

static enum status list_files(struct copier *copier, struct build *build,
                              struct rollmaze_error *error) {
  const char *source = build->options.source;
  strings_add(&copier->paths, source);
  if (is_language(copier->copy, "Python"))
    return add_imported(copier, source, &build->recipe, error);
  for (size_t i = 0; i < copier->parts->count; i++) add_path(copier, copier->parts->items[i]);
  if (!build->language->is_c_family) return STATUS_OK;
  SCOPED(strings) headers = {0};
  enum status status = build_dependencies(build, false, &headers, error);
  FOR_EACH (header, headers) add_path(copier, *header);
  return status;
}

// ---- Their text ----

// Bytes that are not UTF-8 are taken for Latin-1, which suits any comment.
static int load_plain(const struct language *language, const char *path, struct text *text) {
  SCOPED(text) decoded = {0};
  TRY(source_load(path, &decoded));
  convert_to_utf8(is_utf8(&decoded) ? "UTF-8" : "ISO-8859-1", &decoded, text);
  if (text->size && language->rules.edit) language->rules.edit(text);
  replace_all(text, "\r\n", "\n");
  if (text->size && text->bytes[text->size - 1] != '\n') text_add_string(text, "\n");
  return 0;
}

static bool mentions(const struct bundle *files, const char *word) {
  for (const struct bundle_file *file = files->first; file; file = file->next)
    if (file->text.size && strstr(file->text.bytes, word)) return true;
  return false;
}

// Puts lines at the top of each source, unless an earlier copy has them already.
static void prepend(struct portable *copy, const char *lines) {
  for (struct bundle_file *file = copy->files.first; file; file = file->next) {
    if (!portable_compiles(copy, file->path.text) || !file->text.size ||
        strstr(file->text.bytes, lines))
      continue;
    SCOPED(text) old = {0};
    SWAP(old, file->text);
    text_add_string(&file->text, lines);
    text_add(&file->text, old.bytes, old.size);
  }
}

static void replace_everywhere(struct portable *copy, const char *old, const char *new) {
  for (struct bundle_file *file = copy->files.first; file; file = file->next)
    replace_all(&file->text, old, new);
}

// `macro` is as it follows -D.
static void define_if_used(struct portable *copy, const char *macro) {
  SCOPED(text) name = {0}, lines = {0};
  const char *value = strchr(macro, '=');
  text_add(&name, macro, strcspn(macro, "(="));
  text_printf(&lines, "#ifndef %s\n#define %.*s %s\n#endif\n", name.bytes, (int)strcspn(macro, "="),
              macro, value ? value + 1 : "1");
  if (mentions(&copy->files, name.bytes)) prepend(copy, lines.bytes);
}

// rollmaze tells a program that it is on a judge, but a package's checker does not.
static void write_definitions(struct portable *copy, const char *flags) {
  if (is_language(copy, "Java"))
    replace_everywhere(copy, "System.getProperty(\"ONLINE_JUDGE\")", "\"true\"");
  if (is_language(copy, "Rust")) replace_everywhere(copy, "(online_judge)", "(all())");
  if (is_language(copy, "Pascal") && mentions(&copy->files, "ONLINE_JUDGE"))
    prepend(copy, "{$DEFINE ONLINE_JUDGE}\n");
  if (!copy->language->is_c_family) return;
  SCOPED(strings) words = words_of("-DONLINE_JUDGE");
  strings_split(&words, flags);
  for (char **word = words.items; *word; word++)
    if (starts_with(*word, "-D") && ((*word)[2] || word[1]))
      define_if_used(copy, (*word)[2] ? *word + 2 : word[1]);
}

// A judge starts the class that has the name of the only file, or else Main, in no package.
static void lay_out_java(struct portable *copy, const struct java_names *names) {
  if (*names->package)
    replace_everywhere(copy, path_format("package %s;", names->package).text, "");
  bool is_main = strcmp(names->main_class, "Main") == 0;
  if (!copy->files.first->next && strcmp(names->main_class, names->file_class) == 0) {
    if (!is_main) copy->entry_point = allowed_name(names->main_class, strlen(names->main_class));
    copy->is_folder = strcmp(copy->stem.text, names->file_class) != 0;
  } else if (!bundle_has(&copy->files, "Main.java")) {
    copy->is_folder = true;
    text_printf(bundle_add(&copy->files, "Main.java"),
                is_main ? "// The class Main is in %s.java.\n"
                        : "public class Main {\n  public static void main(String[] words) throws "
                          "Throwable {\n    %s.main(words);\n  }\n}\n",
                is_main ? names->file_class : names->main_class);
  }
}

static enum status add_files(struct copier *copier, struct rollmaze_error *error) {
  struct portable *copy = copier->copy;
  struct flat_files flat = {copier->paths.items, copier->names.items};
  for (size_t i = 0; flat.paths[i]; i++) {
    if (bundle_has(&copy->files, flat.names[i])) {
      bundle_free(&copy->files);
      break;
    }
    SCOPED(text) text = {0};
    struct text *out = bundle_add(&copy->files, "%s", flat.names[i]);
    TRY(status_from_errno(load_plain(copy->language, flat.paths[i], &text), "read", flat.paths[i],
                          error));
    if (copy->language->is_c_family && copy->is_folder && text.size)
      write_flat_source(text.bytes, flat.paths[i], flat, out);
    else
      text_add(out, text.bytes, text.size);
  }
  return STATUS_OK;
}

enum status portable_make(struct portable *copy, struct build *build, const struct strings *parts,
                          const char *flags, struct rollmaze_error *error) {
  struct copier copier = {.copy = copy, .parts = parts};
  const struct text *source = &build->recipe.source.text;
  copy->language = build->language;
  enum status status = list_files(&copier, build, error);
  copy->is_folder = copier.paths.items[1] != NULL;
  bool is_java = is_language(copy, "Java");
  struct java_names java = java_names_in(source->bytes, is_java ? source->size : 0);
  const char *entry = is_java ? java.file_class : copy->is_folder ? "main" : copy->stem.text;
  copy->entry = with_extension(entry, '.', copy->language);
  if (copy->is_folder && is_language(copy, "Python")) copy->entry_point = copy->entry;
  name_files(&copier);
  if (!status) status = add_files(&copier, error);
  write_definitions(copy, flags);
  if (is_java && copy->files.first) lay_out_java(copy, &java);
  strings_free(&copier.paths);
  strings_free(&copier.names);
  return status;
}
