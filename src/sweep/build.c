#include "sweep/build.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "os/file.h"
#include "os/folder.h"
#include "os/runner.h"
#include "sweep/java.h"

enum { BUILD_SECONDS = 300, MAX_SOURCE_BYTES = 1 << 26, MAX_ATTEMPTS = 4 };

struct job {
  const struct program_choice *program;
  const char *workspace;
  struct path source, product; // absolute
  struct words before, after;  // what stands around the flags in the build's command
  struct build *build;
  struct rollmaze_error *error;
};

struct language {
  const char *extensions;
  const char *variable, *tool; // the environment may name another tool
  // Flags to try in turn: a judge's old compiler takes code that a new standard refuses.
  const char *attempts[MAX_ATTEMPTS];
  rollmaze_status (*prepare)(struct job *job, const char *tool);
};

// Leaks are no fault, and freed memory that is held back must not count against the limit.
static int relax_sanitizer(void) {
  const char *own = getenv("ASAN_OPTIONS");
  struct text options = {0};
  text_printf(&options, "quarantine_size_mb=16:%s:detect_leaks=0", own ? own : "");
  int cause = options.failed || setenv("ASAN_OPTIONS", options.bytes, 1) != 0 ? ENOMEM : 0;
  text_free(&options);
  return cause;
}

static rollmaze_status prepare_native(struct job *job, const char *tool) {
  (void)tool;
  words_split(&job->before, "-O2 -DONLINE_JUDGE");
  words_add(&job->before, job->program->source); // libraries among the flags must follow it
  words_split(&job->after, "-lm -o");
  words_add(&job->after, job->product.text);
  words_add(&job->build->command, job->product.text);
  if (!job->program->sanitize) return ROLLMAZE_OK;
  words_split(&job->before, "-g -fno-omit-frame-pointer -fsanitize=address,undefined "
                            "-fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS");
  return relax_sanitizer() ? error_no_memory(job->error) : ROLLMAZE_OK;
}

// The build only checks the syntax.
static rollmaze_status prepare_python(struct job *job, const char *tool) {
  words_split(&job->after, "-c 'import sys; compile(open(sys.argv[1], \"rb\").read(), "
                           "sys.argv[1], \"exec\")'");
  words_add(&job->after, job->program->source);
  struct words *command = &job->build->command;
  words_split(command, tool);
  words_add(command, "-B");
  words_split(command, job->program->flags);
  words_add(command, job->source.text);
  return ROLLMAZE_OK;
}

// javac wants a public class in a file of its name, so it gets a copy.
static int copy_java(const struct job *job, struct java_names *names, struct path *copy) {
  struct text source = {0};
  int cause = file_load(job->source.text, MAX_SOURCE_BYTES, &source);
  if (!cause) *names = java_names_in(source.bytes, source.size);
  if (!cause) cause = path_format(copy, "%s/%s.java", job->workspace, names->file_class);
  if (!cause) cause = file_save(copy->text, &source);
  text_free(&source);
  return cause;
}

static rollmaze_status prepare_java(struct job *job, const char *tool) {
  (void)tool;
  struct java_names names = {0};
  struct path copy, folder, class;
  int cause = copy_java(job, &names, &copy);
  if (!cause) cause = folder_make(job->product.text);
  if (cause) return status_of(cause, "copy", job->program->source, job->error);
  const char *source = job->source.text;
  path_format(&folder, "%.*s", (int)(path_name(source) - source), source);
  path_format(&class, "%s%s%s", names.package, *names.package ? "." : "", names.main_class);

  const char *arguments[] = {"-sourcepath", folder.text, "-d", job->product.text, copy.text};
  for (size_t i = 0; i < COUNT_OF(arguments); i++) words_add(&job->after, arguments[i]);
  // A small first heap, or garbage would count against the memory limit.
  struct words *command = &job->build->command;
  words_split(command, "java -XX:+UseSerialGC -XX:-UsePerfData -Xms64m -Xss256m "
                       "-DONLINE_JUDGE=true -cp");
  words_add(command, job->product.text);
  words_add(command, class.text);
  return ROLLMAZE_OK;
}

#define DECLARED " -Werror=implicit-function-declaration" // or `gets` would be taken to return int

static const struct language languages[] = {
    {".c ",
     "CC",
     "gcc",
     {"-std=gnu17" DECLARED, "-std=gnu99" DECLARED, "-std=gnu89", "-std=gnu99"},
     prepare_native},
    {".cpp .cc .cxx .c++ .C .CPP ",
     "CXX",
     "g++",
     {"-std=gnu++20", "-std=gnu++17", "-std=gnu++11", "-std=gnu++98"},
     prepare_native},
    {".py ", "PYTHON", "python3", {""}, prepare_python},
    {".java ", NULL, "javac", {"-encoding UTF-8", "-encoding ISO-8859-1"}, prepare_java},
};

static int run_tool(const struct job *job, char **command, struct run *run) {
  struct runner *runner;
  int cause = runner_new(
      &(struct runner_options){.command = command, .workspace = job->workspace, .place = RUN_HERE},
      &runner);
  if (cause) return cause;
  cause = runner_run(runner, &(struct text){0},
                     (struct run_limits){BUILD_SECONDS, MAX_SOURCE_BYTES, NULL}, run);
  runner_free(runner);
  return cause;
}

static void record(struct build *build, char **command, const struct run *run) {
  text_clear(&build->line);
  text_clear(&build->messages);
  quote_words(&build->line, command);
  text_add(&build->messages, run->output.bytes, run->output.size);
  text_add(&build->messages, run->errors.bytes, run->errors.size);
}

static rollmaze_status attempt(struct job *job, const char *tool, const char *flags, bool *built) {
  struct words words = {0};
  words_split(&words, tool);
  words_split(&words, flags);
  text_add(&words.bytes, job->before.bytes.bytes, job->before.bytes.size);
  words_split(&words, job->program->flags);
  text_add(&words.bytes, job->after.bytes.bytes, job->after.bytes.size);
  char **command = words_list(&words);

  struct run run = {0};
  bool is_whole = command && !job->before.bytes.failed && !job->after.bytes.failed;
  int cause = is_whole ? run_tool(job, command, &run) : ENOMEM;
  *built = !cause && !run.ending.exit_status && !run.ending.signal;
  if (!cause && (*built || !job->build->line.size)) record(job->build, command, &run);
  if (job->build->line.failed || job->build->messages.failed) cause = ENOMEM;
  run_free(&run);
  words_free(&words);
  return status_of(cause, "run", tool, job->error);
}

static rollmaze_status build_in(const struct language *language, struct job *job) {
  const char *tool = language->variable ? getenv(language->variable) : NULL,
             *source = job->program->source;
  if (!tool || !*tool) tool = language->tool;
  if (job->program->sanitize && language->prepare != prepare_native)
    return error_set(job->error, ROLLMAZE_BAD_INPUT, "--sanitize is only for C and C++");
  rollmaze_status status = language->prepare(job, tool);
  bool built = false;
  for (int i = 0; i < MAX_ATTEMPTS && language->attempts[i] && !status && !built; i++)
    status = attempt(job, tool, language->attempts[i], &built);
  if (status) return status;
  if (!built) return error_set(job->error, ROLLMAZE_BAD_INPUT, "%.200s does not build", source);
  return words_list(&job->build->command) ? ROLLMAZE_OK : error_no_memory(job->error);
}

static int find_source(struct job *job) {
  struct stat file;
  if (!realpath(job->program->source, job->source.text) || access(job->source.text, R_OK) != 0 ||
      stat(job->source.text, &file) != 0)
    return errno;
  if (S_ISDIR(file.st_mode)) return EISDIR;
  return path_format(&job->product, "%s/program", job->workspace);
}

rollmaze_status build_source(const struct program_choice *program, const char *workspace,
                             struct build *build, struct rollmaze_error *error) {
  struct job job = {program, workspace, .build = build, .error = error};
  int cause = find_source(&job);
  if (cause == ENOMEM) return error_no_memory(error);
  if (cause)
    return error_set(error, ROLLMAZE_BAD_INPUT, "cannot read %.170s: %s", program->source,
                     strerror(cause));
  for (size_t i = 0; i < COUNT_OF(languages); i++) {
    if (!has_extension_in(program->source, languages[i].extensions)) continue;
    rollmaze_status status = build_in(&languages[i], &job);
    words_free(&job.before);
    words_free(&job.after);
    return status;
  }
  return error_set(error, ROLLMAZE_BAD_INPUT,
                   "%.120s is not named as a C, C++, Python or Java source; "
                   "to run it as a command, put -- before it",
                   program->source);
}

void build_free(struct build *build) {
  words_free(&build->command);
  text_free(&build->line);
  text_free(&build->messages);
}
