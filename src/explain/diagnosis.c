#include "explain/diagnosis.h"

#include "os/file.h"
#include "toolchain/symptoms.h"

static const double SANITIZED_TIME_FACTOR = 5;

static bool has_report(const struct outcome *outcome) {
  // The last is from the C++ library's own checks.
  static const char *const phrases[] = {"ERROR: AddressSanitizer",
                                        ": runtime error: ", "Assertion '", NULL};
  return has_phrase(span_of(&outcome->errors), phrases);
}

static enum status try_sanitizers(struct solution *solution, const struct evidence *evidence,
                                  struct diagnosis *diagnosis, struct rollmaze_error *error) {
  const struct variant *variant = &solution->variants[SANITIZED_VARIANT];
  TRY(solution_variant(solution, SANITIZED_VARIANT, error));
  if (!variant->is_built) {
    text_add_string(&diagnosis->notes, "It does not build with the sanitizers, which might have "
                                       "shown the cause. They may not be installed.\n");
    return STATUS_OK;
  }
  SCOPED(outcome) outcome = {0};
  struct run_request request = {slice_of(&evidence->smallest),
                                .seconds =
                                    solution->options.limits.seconds * SANITIZED_TIME_FACTOR + 5};
  TRY(subject_run(variant->subject, request, &outcome, error));
  if (has_report(&outcome)) {
    text_add(&diagnosis->report, outcome.errors.bytes, outcome.errors.size);
    const struct symptom *symptom = symptom_of_run(&outcome.errors);
    if (symptom) text_printf(&diagnosis->notes, "Under the sanitizers %s.\n", symptom->meaning);
  } else {
    text_add_string(&diagnosis->notes, "The sanitizers report nothing on this input. They do not "
                                       "see the use of uninitialised memory.\n");
  }
  return STATUS_OK;
}

// Both inputs must pass, and in half the time, so that luck is not taken for a cause.
static enum status try_older(struct solution *solution, const struct finding *finding,
                             struct diagnosis *diagnosis, struct rollmaze_error *error) {
  const struct batch *inputs[] = {&finding->evidence->smallest, &finding->evidence->original};
  const struct variant *variant = &solution->variants[OLDER_VARIANT];
  TRY(solution_variant(solution, OLDER_VARIANT, error));
  if (!variant->is_built) return STATUS_OK;

  SCOPED(outcome) outcome = {0};
  for (size_t i = 0; i < COUNT_OF(inputs); i++) {
    struct run_request request = {slice_of(inputs[i]),
                                  .seconds = solution->options.limits.seconds / 2};
    TRY(subject_run(variant->subject, request, &outcome, error));
    if (outcome.verdicts & (FATAL | finding->verdict)) return STATUS_OK;
  }
  text_printf(&diagnosis->notes,
              "The same source passes this input under an older language standard, C%s, which "
              "your judge may use. To test it that way, add --flags -std=%s\n",
              variant->standard + strlen("gnu"), variant->standard);
  return STATUS_OK;
}

enum status diagnose(struct solution *solution, const struct finding *finding,
                     struct diagnosis *diagnosis, struct rollmaze_error *error) {
  const struct evidence *evidence = finding->evidence;
  select_warnings(&solution->build.messages, &diagnosis->warnings);
  enum status status = STATUS_OK;
  if (finding->sanitized) {
    text_add(&diagnosis->report, evidence->outcome.errors.bytes, evidence->outcome.errors.size);
    return STATUS_OK;
  }
  if (solution->variants[SANITIZED_VARIANT].subject &&
      (finding->verdict & (CRASH | BAD_EXIT) || evidence->is_flaky))
    status = try_sanitizers(solution, evidence, diagnosis, error);
  if (!status && solution->variants[OLDER_VARIANT].subject && !evidence->is_flaky)
    status = try_older(solution, finding, diagnosis, error);
  if (status == STATUS_CANCELLED) status = STATUS_OK;
  if (status == STATUS_SYSTEM_FAILED) { // the finding stands without its cause
    text_printf(&diagnosis->notes, "Its cause was not looked for: %s.\n", error->message);
    status = STATUS_OK;
  }
  return status;
}

static enum status save(const char *folder, const char *name, const struct text *text,
                        struct rollmaze_error *error) {
  return text->size ? save_text(path_in(folder, name).text, text, error) : STATUS_OK;
}

enum status diagnosis_save(const struct diagnosis *diagnosis, const char *folder,
                           struct rollmaze_error *error) {
  TRY(save(folder, "warnings.txt", &diagnosis->warnings, error));
  TRY(save(folder, "sanitizer.txt", &diagnosis->report, error));
  return save(folder, "cause.txt", &diagnosis->notes, error);
}

void diagnosis_free(struct diagnosis *diagnosis) {
  text_free(&diagnosis->warnings);
  text_free(&diagnosis->report);
  text_free(&diagnosis->notes);
}
