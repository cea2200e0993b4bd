#include "toolchain/project.h"

#include <fnmatch.h>

#include "os/clock.h"
#include "os/file.h"

// The builds that only ask about sources may take this many times the limit for one, in all.
enum { ASKING_TIME_FACTOR = 4 };

struct source_file {
  const char *path;
  const struct language *language;
  enum likelihood likelihood;
  int depth;
  off_t bytes;
  enum { UNASKED, BROKEN, PROGRAM, PART } role;
  struct text flags;    // that make a part available to a program
  struct text library;  // of a part in C or C++
  struct text messages; // of a broken one
  size_t nearness;      // to the program in hand
};

struct finder {
  struct project *project;
  LIST_OF(struct source_file) sources; // likeliest first
  struct text c_flags;                 // for every C and C++ source
  struct path parts;                   // a folder of libraries, one for each object
  struct path workspace;               // of the latest build
  double deadline;
  struct rollmaze_error *error;
};

static bool is_in(const struct source_file *source, const char *example) {
  return source->language == language_of(example);
}

// ---- What the names say ----

static bool fits_any(const char *name, const char *const *patterns) {
  for (; *patterns; patterns++)
    if (fnmatch(*patterns, name, 0) == 0) return true;
  return false;
}

// `name` is the path within the project, from a slash.
static enum likelihood likelihood_of(const char *name) {
  static const char *const test_folders[] = {"*/[Tt]est/*", "*/[Tt]ests/*", NULL};
  static const char *const tests[] = {
      "[Tt]est*",    "*[_.][Tt]est.*", "*_tests.*",   "*Test.*",           "*Tests.*",
      "conftest.py", "setup.py",       "__init__.py", "package-info.java", NULL};
  static const char *const mains[] = {"[Mm]ain.*", "__main__.py", "[Ss]olution.*", "[Aa]pp.*",
                                      NULL};
  if (fits_any(path_name(name), mains) && !fits_any(name, test_folders)) return NAMED_AS_MAIN;
  return fits_any(name, test_folders) || fits_any(path_name(name), tests) ? NAMED_AS_TEST
                                                                          : MAY_BE_PROGRAM;
}

// Among equals, a file near the top is likelier, and then a long one.
static int compare_sources(const void *first, const void *second) {
  const struct source_file *a = first, *b = second;
  if (a->likelihood != b->likelihood) return a->likelihood < b->likelihood ? -1 : 1;
  if (a->depth != b->depth) return a->depth - b->depth;
  return a->bytes != b->bytes ? (a->bytes > b->bytes ? -1 : 1) : strcmp(a->path, b->path);
}

// A header may be named in quotes from its own folder or from any above it. Angle brackets reach
// only a folder called include, so that a student's own time.h does not hide the system's.
static void add_header_folders(struct finder *finder, const char *header, struct strings *added) {
  for (struct path folder = path_format("%s", header); path_go_up(&folder);) {
    if (!path_below(folder.text, finder->project->folder) || strings_have(added, folder.text))
      return;
    strings_add(added, folder.text);
    bool is_public = strcmp(path_name(folder.text), "include") == 0;
    quote_for_script(&finder->c_flags, is_public ? " -I " : " -iquote ", folder.text);
  }
}

static void list_sources(struct finder *finder) {
  enum { MAX_HEADER_FOLDERS = 100 };
  const struct project *project = finder->project;
  SCOPED(strings) header_folders = {0};
  FOR_EACH (item, *project->files) {
    const char *path = *item, *name = path + strlen(project->folder);
    struct source_file source = {
        .path = path, .language = language_of(path), .likelihood = likelihood_of(name)};
    struct stat file;
    if (is_header(path) && header_folders.count < MAX_HEADER_FOLDERS)
      add_header_folders(finder, path, &header_folders);
    if (!source.language || stat(path, &file) != 0) continue;
    source.bytes = file.st_size;
    for (; *name; name++) source.depth += *name == '/';
    LIST_ADD(finder->sources, source);
  }
  LIST_SORT(finder->sources, compare_sources);
  if (project->options.flags) text_printf(&finder->c_flags, " %s", project->options.flags);
}

// ---- Asking the toolchain ----

// A source that does not build is no failure, and becomes BROKEN. Nor is a missing compiler, which
// the build of the program will report.
static enum status try_build(struct finder *finder, struct source_file *source, const char *flags,
                             struct build *build, bool *is_built) {
  struct build_options options = finder->project->options;
  *is_built = false;
  remove_tree(finder->workspace.text);
  TRY(status_from_errno(folder_make(finder->workspace.text), "write in", options.workspace,
                        finder->error));
  if (clock_seconds() > finder->deadline) return STATUS_OK;
  options.source = source->path;
  options.flags = flags;
  options.sanitize &= source->language->is_c_family;
  options.workspace = finder->workspace.text;
  options.shown = finder->project->shown.items;
  enum status status = build_source(&options, build, finder->error);
  *is_built = !status;
  if (status == STATUS_BAD_INPUT) {
    source->role = BROKEN;
    text_add(&source->messages, build->messages.bytes, build->messages.size);
  }
  return status == STATUS_CANCELLED ? status : STATUS_OK;
}

// Runs a shell's command in the build's sandbox, with what was built as $0.
static enum status ask(struct finder *finder, struct build *build, const char *question,
                       struct text *answer) {
  text_add_string(answer, "\n");
  return build_run_script(build, question, build->recipe.product.text, NULL, answer, finder->error);
}

// The linker takes an object from a library only if it is needed. So a draft that is lying about,
// or a source that another includes, does no harm.
static enum status keep_as_library(struct finder *finder, const struct build *build,
                                   struct source_file *source) {
  const struct path kept =
      path_format("%s/%td.a", finder->parts.text, source - finder->sources.items);
  text_add_string(&source->library, kept.text);
  quote_for_script(&source->flags, is_in(source, "main.c") ? " " : " -lstdc++ ", kept.text);
  int errnum = file_copy(path_format("%s.a", build->recipe.product.text).text, kept.text);
  return status_from_errno(errnum, "write in", finder->parts.text, finder->error);
}

static enum status ask_about_object(struct finder *finder, struct source_file *source) {
  SCOPED(build) build = {0};
  SCOPED(text) flags = {0}, symbols = {0};
  bool is_built;
  text_printf(&flags, "-c -Wno-unused-command-line-argument%s", finder->c_flags.bytes);
  TRY(try_build(finder, source, flags.bytes, &build, &is_built));
  if (!is_built) return STATUS_OK;
  TRY(ask(finder, &build, "ar rcs \"$0.a\" \"$0\" && nm -gP \"$0\"", &symbols));
  source->role = strstr(symbols.bytes, "\nmain T") ? PROGRAM : PART;
  return source->role == PART ? keep_as_library(finder, &build, source) : STATUS_OK;
}

// Older compilers let each file define a variable that a header declares without `extern`.
static enum status ask_about_c_family(struct finder *finder) {
  int count = 0;
  FOR_EACH (source, finder->sources) count += source->language->is_c_family;
  if (count < 2) return STATUS_OK;
  text_add_string(&finder->c_flags, " -fcommon");
  FOR_EACH (source, finder->sources)
    if (source->language->is_c_family) TRY(ask_about_object(finder, source));
  return STATUS_OK;
}

// Java's files are built all together, and Go's a folder at a time. Tests are not among them, since
// they need a library of their own.
static bool builds_with(const struct source_file *source, const struct source_file *other) {
  return other != source && other->language == source->language &&
         other->likelihood != NAMED_AS_TEST &&
         (is_in(source, "Main.java") ||
          (is_in(source, "main.go") && share_folder(source->path, other->path)));
}

// javap names the source of each class, and then lists its methods.
static bool has_main_method(const char *listing, const char *file) {
  const struct path heading = path_format("\nCompiled from \"%s\"\n", file);
  for (const char *at = listing; (at = strstr(at, heading.text)); at++) {
    const char *method = strstr(at, " void main("), *end = strstr(at, "\n}");
    if (method && (!end || method < end)) return true;
  }
  return false;
}

// If they do not build together, each is left to be tried as a program by itself.
static enum status ask_about_group(struct finder *finder, struct source_file *first) {
  SCOPED(build) build = {0};
  SCOPED(text) flags = {0}, classes = {0};
  bool is_built, is_java = is_in(first, "Main.java");
  FOR_EACH (other, finder->sources)
    if (builds_with(first, other)) quote_for_script(&flags, " ", other->path);
  if (!flags.size) return STATUS_OK;
  TRY(try_build(finder, first, flags.bytes, &build, &is_built));
  if (is_built && is_java)
    TRY(ask(finder, &build, "find \"$0\" -name '*.class' -exec javap -J-XX:-UsePerfData {} +",
            &classes));

  FOR_EACH (source, finder->sources) {
    if (source != first && !builds_with(first, source)) continue;
    source->role = BROKEN;
    if (!is_built) continue;
    const char *built_as = source == first && is_java ? build.recipe.renamed.text : source->path;
    bool is_program =
        is_java ? has_main_method(classes.bytes, path_name(built_as)) : source == first;
    source->role = is_program ? PROGRAM : PART;
    quote_for_script(&source->flags, " ", source->path);
  }
  return STATUS_OK;
}

// ---- The programs ----

static bool may_use(const struct source_file *program, const struct source_file *other) {
  if (!program->language->is_c_family) return builds_with(program, other);
  return other != program && other->language->is_c_family;
}

static int compare_nearness(const void *first, const void *second) {
  const struct source_file *a = first, *b = second;
  return a->nearness != b->nearness ? (a->nearness > b->nearness ? -1 : 1) : compare_sources(a, b);
}

// Two versions of a program may each have a part with the same functions. The nearest comes first,
// and is the one that the linker takes.
static void add_parts(const struct finder *finder, const struct source_file *source,
                      struct project_program *program) {
  LIST_OF(struct source_file) parts = {0};
  FOR_EACH (other, finder->sources) {
    if (!may_use(source, other)) continue;
    if (!program->messages.size && other->likelihood != NAMED_AS_TEST &&
        (source->role == PROGRAM || !source->language->is_c_family))
      text_add(&program->messages, other->messages.bytes, other->messages.size);
    if (!other->flags.size) continue;
    struct source_file part = *other;
    for (size_t i = 0; source->path[i] == part.path[i]; i++) part.nearness += part.path[i] == '/';
    part.depth = share_folder(source->path, part.path) ? 0 : part.depth;
    LIST_ADD(parts, part);
  }
  if (!parts.count) return;
  LIST_SORT(parts, compare_nearness);
  if (source->language->is_c_family) text_add_string(&program->flags, " -Wl,--start-group");
  FOR_EACH (part, parts) {
    text_add_string(&program->flags, part->flags.bytes);
    strings_add(&program->parts, part->path);
    if (source->language->is_c_family) strings_add(&program->libraries, part->library.bytes);
  }
  if (source->language->is_c_family) text_add_string(&program->flags, " -Wl,--end-group");
  LIST_FREE(parts);
}

static void add_program(struct finder *finder, const struct source_file *source) {
  struct project_program program = {.source = source->path, .likelihood = source->likelihood};
  if (!source->language->is_c_family)
    text_add(&program.messages, source->messages.bytes, source->messages.size);
  add_parts(finder, source, &program);
  if (source->language->is_c_family && finder->c_flags.size)
    text_add_string(&program.flags, finder->c_flags.bytes);
  LIST_ADD(finder->project->programs, program);
}

// If nothing has a `main`, the likeliest source is built all the same, so that its compiler says
// so.
static void add_programs(struct finder *finder) {
  enum { MAX_PROGRAMS = 1000 };
  struct project *project = finder->project;
  FOR_EACH (source, finder->sources) {
    bool is_only_c = source->role == UNASKED && source->language->is_c_family;
    if (source->likelihood == MAY_BE_PROGRAM && (source->role == PROGRAM || is_only_c))
      source->likelihood = HAS_MAIN;
  }
  LIST_SORT(finder->sources, compare_sources);
  FOR_EACH (source, finder->sources)
    if (source->role != PART && project->programs.count < MAX_PROGRAMS) add_program(finder, source);
  if (!project->programs.count && finder->sources.count) add_program(finder, finder->sources.items);
}

static void finder_free(struct finder *finder) {
  FOR_EACH (source, finder->sources) {
    text_free(&source->flags);
    text_free(&source->library);
    text_free(&source->messages);
  }
  LIST_FREE(finder->sources);
  text_free(&finder->c_flags);
}

enum status project_find_programs(struct project *project, struct rollmaze_error *error) {
  const char *workspace = project->options.workspace;
  SCOPED(finder)
  finder = {.project = project,
            .parts = path_in(workspace, "parts"),
            .workspace = path_in(workspace, "build"),
            .deadline = clock_seconds() + ASKING_TIME_FACTOR * project->options.seconds,
            .error = error};
  TRY(status_from_errno(folder_make(finder.parts.text), "write in", workspace, error));
  strings_add_each(&project->shown, project->folder, finder.parts.text, NULL);
  list_sources(&finder);

  TRY(ask_about_c_family(&finder));
  FOR_EACH (source, finder.sources)
    if (source->role == UNASKED && source->likelihood != NAMED_AS_TEST)
      TRY(ask_about_group(&finder, source));
  // A sandbox may run as another user.
  TRY(status_from_errno(folder_share(finder.parts.text), "write in", workspace, error));
  add_programs(&finder);
  return STATUS_OK;
}

static bool is_program(const struct project *project, const char *source) {
  for (int i = 0; i < project->programs.count; i++)
    if (strcmp(project->programs.items[i].source, source) == 0) return true;
  return false;
}

// A linker's map names each object that it takes, as in "3.a(program)".
enum status project_list_used_parts(const struct project *project,
                                    const struct project_program *program, struct build *build,
                                    bool takes_programs, struct strings *used,
                                    struct rollmaze_error *error) {
  enum { MAX_MAP_BYTES = 1 << 26 };
  SCOPED(text) flags = {0}, map = {0};
  if (program->libraries.count) {
    const struct path product = path_in(build->folder.text, "mapped"),
                      file = path_format("%s.map", product.text);
    quote_for_script(&flags, " -Xlinker -Map=", file.text);
    TRY(build_variant(build, (struct variant_recipe){.flags = flags.bytes, .product = product.text},
                      error));
    TRY(status_from_errno(file_load(file.text, MAX_MAP_BYTES, &map), "read", file.text, error));
  }
  for (size_t i = 0; i < program->parts.count; i++)
    if (map.size ? strstr(map.bytes, path_format("%s(", program->libraries.items[i]).text) != NULL
                 : takes_programs || !is_program(project, program->parts.items[i]))
      strings_add(used, program->parts.items[i]);
  return STATUS_OK;
}

void project_free(struct project *project) {
  FOR_EACH (program, project->programs) {
    text_free(&program->flags);
    text_free(&program->messages);
    strings_free(&program->parts);
    strings_free(&program->libraries);
  }
  LIST_FREE(project->programs);
  strings_free(&project->shown);
}
