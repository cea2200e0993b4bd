#include "guided/builds.h"

#include <stdlib.h>

#include "os/embedded.h"
#include "run/tool.h"

// clang adds the calls at comparisons only beside some kind of counter, and this is the cheapest.
#define FEEDBACK_FLAGS                                                                             \
  "-w -fprofile-instr-generate -fcoverage-mapping -fsanitize=array-bounds "                        \
  "-fsanitize-coverage=func,inline-8bit-counters,trace-cmp -fno-sanitize-link-runtime "            \
  "-Wl,--wrap=_exit "

// The user's own compiler is taken if it is a clang.
static const char *clang_for(const struct language *language) {
  const char *own = getenv(language->variable);
  if (own && strstr(path_name(own), "clang")) return own;
  return language == language_of("main.c") ? "clang" : "clang++";
}

enum status check_guidable(const char *source, struct rollmaze_error *error) {
  const struct language *language = language_of(source);
  if (language && language->is_c_family) return STATUS_OK;
  return error_set(error, STATUS_BAD_INPUT,
                   "fuzz needs a C or C++ source, since its feedback comes from clang; for %.100s, "
                   "use diff with a longer --duration",
                   source);
}

static enum status compile_embedded(const char *clang, const char *name, const char *flags,
                                    const char *product, struct rollmaze_error *error) {
  SCOPED(strings) command = words_of(clang);
  SCOPED(text) source = {0};
  strings_split(&command, flags);
  strings_add_each(&command, "-O2", "-x", "c", "-", "-o", product, NULL);
  text_add_string(&source, embedded_file(name));
  return run_tool(command.items, &source, NULL, error);
}

static enum status name_what_is_missing(const char *clang, struct rollmaze_error *error) {
  const struct rollmaze_error cause = *error;
  if (cause.status == STATUS_CANCELLED) return cause.status;
  return error_set(error, STATUS_SYSTEM_FAILED,
                   "fuzz needs %.30s with libFuzzer; Debian has the packages clang, "
                   "libclang-rt-dev and llvm (%.*s)",
                   clang, (int)MIN(strcspn(cause.message, "\n"), 120), cause.message);
}

enum status build_for_guidance(struct guided_builds *builds, struct solution *solution,
                               struct rollmaze_error *error) {
  struct build *build = &solution->build;
  const struct path feedback = path_in(build->folder.text, "feedback.o");
  builds->clang = clang_for(build->language);
  builds->fuzzer = path_in(solution->workspace.path, "fuzzer");
  builds->program = path_in(build->folder.text, "guided");
  if (compile_embedded(builds->clang, "guided/linked/fuzzer.c", "-fsanitize=fuzzer",
                       builds->fuzzer.text, error) ||
      compile_embedded(builds->clang, "guided/linked/feedback.c", "-c -fPIE", feedback.text, error))
    return name_what_is_missing(builds->clang, error);

  SCOPED(text) flags = {0};
  quote_for_script(&flags, FEEDBACK_FLAGS, feedback.text);
  enum status status = build_variant(build,
                                     (struct variant_recipe){.tool = builds->clang,
                                                             .flags = flags.bytes,
                                                             .product = builds->program.text,
                                                             .messages = &builds->messages},
                                     error);
  if (status != STATUS_BAD_INPUT) return status;
  return error_set(error, status, "%.150s does not build with %.30s, which fuzz needs",
                   build->options.source, builds->clang);
}
