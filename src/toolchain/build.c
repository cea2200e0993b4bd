// Compilers are started by one shell that reads a script. A runner's command is fixed when it is
// forked, and this way it can still run other builds later, when the process is no longer small.
#include "toolchain/build.h"

#include <inttypes.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "os/embedded.h"
#include "os/file.h"
#include "toolchain/library.h"
#include "toolchain/source.h"
#include "toolchain/symptoms.h"
#include "toolchain/visual_c.h"

enum { MAX_MESSAGE_BYTES = 1 << 24, LEAST_FREE_BYTES = 1 << 18 };

// Only a build is announced. The messages of the second kind are all needed, however long, and so
// go to standard output, since a runner keeps only the ends of long errors. A command that is no
// build has a new allowance of time.
enum command_kind { BUILD, BUILD_OF_CHANGES, OTHER_COMMAND };

static void write_command(const struct build *build, struct variant_recipe variant,
                          struct strings *argv) {
  const struct recipe *recipe = &build->recipe;
  strings_split(argv, variant.tool ? variant.tool : recipe->tool);
  strings_split(argv, build->attempt->flags);
  if (build->is_visual_c)
    visual_c_add_flags(build->headers.text, &recipe->source.text,
                       strcmp(build->language->name, "C") == 0, argv);
  strings_append(argv, recipe->before.items);
  if (build->language->is_c_family) { // libraries among the flags must follow the source
    if (variant.source) strings_printf(argv, "-iquote%s", recipe->source.folder.text);
    strings_add(argv, variant.source ? variant.source : source_path(recipe));
  }
  if (build->options.sanitize) strings_split(argv, SANITIZER_FLAGS);
  if (build->options.sandbox && build->language->is_c_family)
    library_add_flags(argv, recipe->flags, NULL);
  else
    strings_split(argv, recipe->flags);
  strings_split(argv, variant.flags);
  strings_append(argv, recipe->after.items);
  if (build->language->is_c_family) strings_add_each(argv, "-o", variant.product, NULL);
}

// Temporary files go where they are removed with the workspace, and a sandbox would not let ccache
// write. A compiler has no use for the large stack of a program.
static void write_script(const struct build *build, char *const *command, enum command_kind kind,
                         struct text *script) {
  const struct recipe *recipe = &build->recipe;
  quote_for_script(script, "ulimit -S -s 8192 2>/dev/null\nexport CCACHE_DISABLE=1 TMPDIR=",
                   build->options.sandbox ? SANDBOX_SCRATCH : recipe->workspace);
  text_printf(script, "\n%s\n", recipe->setup ? recipe->setup : "");
  if (recipe->builds_in_folder) {
    quote_for_script(script, "cd ", recipe->source.folder.text);
    text_add_string(script, " && ");
  }
  text_add_string(script, kind == BUILD_OF_CHANGES ? "exec </dev/null 2>&1" : "exec </dev/null");
  for (; *command; command++) quote_for_script(script, " ", *command);
  text_add_string(script, "\n");
}

static int run_command(struct build *build, char *const *command, enum command_kind kind,
                       struct run *run) {
  SCOPED(text) line = {0}, script = {0};
  quote_argv(&line, command);
  write_script(build, command, kind, &script);
  if (build->options.sandbox) TRY(folder_share(build->folder.text)); // it may run as another user
  if (kind == BUILD && build->options.announce) build->options.announce(line.bytes);
  if (kind == OTHER_COMMAND) build->seconds_left = build->options.seconds;
  struct run_limits limits = {.seconds = build->seconds_left, .output_bytes = MAX_MESSAGE_BYTES};
  int errnum = runner_run(build->shell, &script, limits, run);
  build->seconds_left -= run->exit_info.seconds;
  return errnum;
}

// A build that fills the room that a sandbox gives it has only itself to blame.
static bool is_disk_full(const struct build *build, const struct text *messages) {
  struct statvfs disk;
  return (!build->options.sandbox && shows_full_disk(messages)) ||
         (statvfs(build->options.workspace, &disk) == 0 && disk.f_blocks &&
          (uint64_t)disk.f_bavail * disk.f_frsize < LEAST_FREE_BYTES);
}

// Reports a failure that no other attempt could fix, such as a broken limit or a missing compiler.
static enum status check_exit(const struct build *build, const struct run *run,
                              const struct text *messages, struct rollmaze_error *error) {
  const struct build_options *options = &build->options;
  if (run->exit_info.over_time)
    return error_set(error, STATUS_BAD_INPUT, "%.170s does not build within %g s", options->source,
                     options->seconds);
  if (run->exit_info.over_memory)
    return error_set(error, STATUS_BAD_INPUT,
                     "%.170s does not build within %" PRIu64 " MiB of memory", options->source,
                     options->memory_mib);
  if (run->exit_info.exit_status == SHELL_NOT_FOUND)
    return error_set(error, STATUS_SYSTEM_FAILED,
                     "cannot run %.100s: it is not installed; for %s, Debian has the package %s",
                     build->recipe.tool, build->language->name, build->language->package);
  if (is_disk_full(build, messages))
    return error_set(error, STATUS_SYSTEM_FAILED,
                     "cannot build %.100s: no space is left for %.100s; TMPDIR names another disk",
                     options->source, options->workspace);
  return STATUS_OK;
}

// Replaces the variant's messages. A source that the compiler merely refuses is no failure here.
static enum status compile(struct build *build, struct variant_recipe variant, bool *built,
                           struct rollmaze_error *error) {
  struct text *messages = variant.messages;
  SCOPED(strings) argv = {0};
  SCOPED(run) run = {0};
  write_command(build, variant, &argv);
  int errnum = run_command(build, argv.items, variant.source ? BUILD_OF_CHANGES : BUILD, &run);
  text_clear(messages);
  text_add(messages, run.output.bytes, run.output.size);
  text_add(messages, run.errors.bytes, run.errors.size);
  build_restore_names(build, messages);
  *built = !errnum && is_clean_exit(&run.exit_info);
  // In the light sandbox a linker cannot make its product executable.
  if (*built && build->options.light_sandbox) chmod(variant.product, S_IRWXU);
  if (errnum == ENOSPC)
    return status_from_errno(errnum, "write in", build->options.workspace, error);
  if (errnum) return status_from_errno(errnum, "run", build->recipe.tool, error);
  return *built ? STATUS_OK : check_exit(build, &run, messages, error);
}

static enum status try_attempts(struct build *build, bool *built, struct rollmaze_error *error) {
  const struct attempt *attempts = build->language->attempts;
  for (int i = 0; i < MAX_ATTEMPTS && attempts[i].flags && !*built; i++) {
    SCOPED(text) messages = {0};
    build->attempt = &attempts[i];
    struct variant_recipe recipe = {.product = build->recipe.product.text, .messages = &messages};
    enum status status = compile(build, recipe, built, error);
    if (*built || !build->messages.size) SWAP(build->messages, messages);
    TRY(status);
  }
  return STATUS_OK;
}

// In GBK, Big5 and Shift-JIS the second byte of a character may be that of a backslash, which joins
// the next line to a comment. The compiler sees that, but cannot know why.
static void warn_of_hidden_line(struct build *build) {
  if (strstr(build->messages.bytes, "[-Wcomment]") && !is_utf8(&build->recipe.source.text))
    text_printf(&build->messages,
                "%s: warning: its encoding is not UTF-8, so the last character of a comment can "
                "hide the next line; save it as UTF-8\n",
                build->options.source);
}

// A source may define Visual C++'s names itself, or use them only in a header of its own. So the
// guess at whether it needs them is reversed if it fails.
static enum status try_all(struct build *build, struct rollmaze_error *error) {
  bool built = false, is_c_family = build->language->is_c_family;
  build->is_visual_c = is_c_family && visual_c_is_used(&build->recipe.source.text);
  TRY(try_attempts(build, &built, error));
  if (!built && is_c_family && (build->is_visual_c || visual_c_is_missed(&build->messages))) {
    build->is_visual_c = !build->is_visual_c;
    TRY(try_attempts(build, &built, error));
  }
  warn_of_hidden_line(build);
  if (built) return STATUS_OK;
  const struct symptom *symptom = symptom_of_build(&build->messages);
  struct phrase header;
  if (!symptom && is_c_family && lacks_standard_header(&build->messages, &header))
    return error_set(error, STATUS_BAD_INPUT,
                     "%.100s does not build: %.40s lacks the standard header <%.47s>; "
                     "%s can name another compiler",
                     build->options.source, build->recipe.tool, header.text,
                     build->language->variable);
  return error_set(error, STATUS_BAD_INPUT, "%.140s does not build%s%s", build->options.source,
                   symptom ? ": " : "", symptom ? symptom->meaning : "");
}

static enum status refuse_extension(const char *source, struct rollmaze_error *error) {
  SCOPED(text) names = {0};
  languages_list(&names);
  return error_set(error, STATUS_BAD_INPUT,
                   "%.100s is not named as a %s source; to run it as a command, put -- before it",
                   source, names.bytes);
}

static enum status check_source(const struct build *build, struct rollmaze_error *error) {
  const char *source = build->options.source;
  struct stat file;
  if (access(source, R_OK) != 0 || stat(source, &file) != 0)
    return refuse_unreadable(errno, source, error);
  if (!S_ISREG(file.st_mode))
    return error_set(error, STATUS_BAD_INPUT, "cannot read %.170s: %s", source,
                     S_ISDIR(file.st_mode) ? strerror(EISDIR) : "it is not a regular file");
  if (!build->language) return refuse_extension(source, error);
  if (build->options.sanitize && !build->language->is_c_family)
    return error_set(error, STATUS_BAD_INPUT, "--sanitize is only for C and C++");
  return STATUS_OK;
}

static int prepare(struct build *build) {
  const struct build_options *options = &build->options;
  const struct language *language = build->language;
  const char *tool = language->variable ? getenv(language->variable) : NULL;
  build->folder = path_in(options->workspace, "build");
  build->copies = path_in(build->folder.text, "copy");
  build->headers = path_in(build->folder.text, "visual-c");
  struct recipe *recipe = &build->recipe;
  *recipe = (struct recipe){.name = options->source,
                            .flags = options->flags,
                            .tool = tool && *tool ? tool : language->tool,
                            .workspace = build->folder.text,
                            .memory_mib = options->program_memory_mib,
                            .seconds = options->program_seconds,
                            .product = path_in(build->folder.text, "program")};
  enum source_reach reach = !options->sandbox || options->shown ? REACH_ALL
                            : options->shows_modules            ? REACH_MODULES
                                                                : REACH_HEADERS;
  TRY(folder_make(build->folder.text));
  TRY(source_open(options->source, &language->rules, reach, build->copies.text, &recipe->source));
  if (language->is_c_family) TRY(visual_c_write_headers(build->headers.text));
  return language->prepare(recipe);
}

static int start_shell(struct build *build) {
  SCOPED(strings) shell = words_of("/bin/sh");
  struct sandbox_needs needs = {.tools = build->recipe.tool,
                                .folder = build->folder.text,
                                .shown = build->options.shown,
                                .is_build = true};
  return runner_new(&(struct runner_options){.command = shell.items,
                                             .workspace = build->options.workspace,
                                             .place = RUN_HERE,
                                             .memory_limit = build->options.memory_mib << 20,
                                             .sandbox = build->options.sandbox,
                                             .light_sandbox = build->options.light_sandbox,
                                             .needs = needs},
                    &build->shell);
}

enum status build_source(const struct build_options *options, struct build *build,
                         struct rollmaze_error *error) {
  build->options = *options;
  build->language = language_of(options->source);
  build->seconds_left = options->seconds;
  TRY(check_source(build, error));
  int errnum = prepare(build);
  if (errnum == EFBIG)
    return error_set(error, STATUS_BAD_INPUT, "%.170s is too large", options->source);
  if (!errnum) errnum = start_shell(build);
  return errnum ? status_from_errno(errnum, "build", options->source, error)
                : try_all(build, error);
}

enum status build_variant(struct build *build, struct variant_recipe variant,
                          struct rollmaze_error *error) {
  SCOPED(text) messages = {0};
  bool built;
  build->seconds_left = build->options.seconds;
  if (!variant.messages) variant.messages = &messages;
  TRY(compile(build, variant, &built, error));
  return built ? STATUS_OK
               : error_set(error, STATUS_BAD_INPUT, "%.170s does not build", build->options.source);
}

// Takes the next name off the prerequisites of a rule for make. False at their end.
static bool next_prerequisite(const char **rule, struct text *name) {
  const char *at = *rule;
  text_clear(name);
  while (*at == ' ' || (at[0] == '\\' && at[1] == '\n')) at += *at == ' ' ? 1 : 2;
  for (; *at && *at != ' ' && *at != '\n'; at++) {
    if ((at[0] == '\\' && at[1] && strchr(" \t#", at[1])) || (at[0] == '$' && at[1] == '$')) at++;
    text_add(name, at, 1);
  }
  *rule = at;
  return name->size > 0;
}

// A copy stands for its original, and any other file in the workspace is rollmaze's own.
static void add_dependency(const struct build *build, const char *name, struct strings *files) {
  const char *original = path_below(name, build->copies.text);
  struct path path;
  if (!original && path_below(name, build->options.workspace)) return;
  if (!path_absolute(&path, original ? original : name)) strings_add(files, path.text);
}

enum status build_dependencies(struct build *build, bool with_system, struct strings *files,
                               struct rollmaze_error *error) {
  SCOPED(strings) argv = {0};
  SCOPED(run) run = {0};
  const char *flags = with_system ? "-w -M -MT all" : "-w -MM -MT all";
  write_command(build, (struct variant_recipe){.flags = flags, .product = "-"}, &argv);
  TRY(status_from_errno(run_command(build, argv.items, OTHER_COMMAND, &run), "run",
                        build->recipe.tool, error));
  const char *rule = strstr(text_string(&run.output), "all:");
  if (!rule || !is_clean_exit(&run.exit_info))
    return error_set(error, STATUS_SYSTEM_FAILED, "%.80s cannot list the headers of %.120s",
                     build->recipe.tool, build->options.source);

  SCOPED(text) name = {0};
  for (; rule; rule = strstr(rule, "all:")) // there is one for each source that the flags name
    for (rule += strlen("all:"); next_prerequisite(&rule, &name);)
      add_dependency(build, name.bytes, files);
  return STATUS_OK;
}

enum status build_run_script(struct build *build, const char *script, const char *first,
                             const char *second, struct text *output,
                             struct rollmaze_error *error) {
  SCOPED(strings) argv = {0};
  SCOPED(run) run = {0};
  strings_add_each(&argv, "/bin/sh", "-c", script, first, second, NULL);
  TRY(status_from_errno(run_command(build, argv.items, OTHER_COMMAND, &run), "run", "/bin/sh",
                        error));
  text_add(output, run.output.bytes, run.output.size);
  if (is_clean_exit(&run.exit_info)) return STATUS_OK;
  const char *cause = run.errors.size ? run.errors.bytes : "it failed";
  return error_set(error, STATUS_SYSTEM_FAILED, "cannot inspect what was built: %.*s",
                   (int)MIN(strcspn(cause, "\n"), 200), cause);
}

// With `-z now` the server finds its library functions once, and not again in each copy.
static struct fork_hook compile_hook(struct build *build, const char *source) {
  SCOPED(strings) argv = words_of(build->recipe.tool);
  SCOPED(run) run = {0};
  build->hook_library = path_format("%s.so", source);
  strings_split(&argv, "-shared -fPIC -Wl,-z,now,--as-needed -x c");
  strings_add_each(&argv, source, "-o", build->hook_library.text, NULL);
  bool is_built =
      !run_command(build, argv.items, OTHER_COMMAND, &run) && is_clean_exit(&run.exit_info);
  return (struct fork_hook){is_built ? build->recipe.command.items : NULL,
                            build->hook_library.text};
}

// The launcher goes before the source, which is the last word of an interpreter's command.
static struct fork_hook insert_launcher(struct build *build, const char *launcher) {
  for (char *const *word = build->recipe.command.items; *word; word++) {
    if (!word[1]) strings_add(&build->hook_command, launcher);
    strings_add(&build->hook_command, *word);
  }
  return (struct fork_hook){.command = build->hook_command.items};
}

// AddressSanitizer refuses to start unless its own library is loaded first.
struct fork_hook build_fork_hook(struct build *build) {
  const char *hook = build->language->hook;
  if (!hook || build->options.sandbox || build->options.sanitize) return (struct fork_hook){0};
  const struct path path = path_in(build->folder.text, path_name(hook));
  if (file_create_in(build->folder.text, path_name(hook), embedded_file(hook)))
    return (struct fork_hook){0};
  return (build->language->is_c_family ? compile_hook : insert_launcher)(build, path.text);
}

void build_restore_names(const struct build *build, struct text *text) {
  const struct recipe *recipe = &build->recipe;
  if (*recipe->renamed.text) replace_all(text, recipe->renamed.text, recipe->name);
  if (!recipe->source.is_copy) return;
  replace_all(text, recipe->source.path.text, recipe->name);
  replace_all(text, build->copies.text, "");
}

void build_free(struct build *build) {
  runner_free(build->shell);
  strings_free(&build->recipe.before);
  strings_free(&build->recipe.after);
  strings_free(&build->recipe.command);
  strings_free(&build->hook_command);
  text_free(&build->recipe.source.text);
  text_free(&build->messages);
}
