#include "repair/repair.h"

#include "os/clock.h"
#include "os/file.h"
#include "run/tool.h"

enum { MAX_SOURCE_BYTES = 1 << 18 };

// So many changes are screened before any that has passed is swept. One that needs a build of its
// own counts as many.
enum { CHANGES_A_ROUND = 150, BUILD_WEIGHT = 40 };

static const double SEEKING_SECONDS = 10, SHRINK_SECONDS = 3, CONFIRMING_SECONDS = 3;

static struct solution_options options_for(const struct repair *repair, const struct plan *plan) {
  return (struct solution_options){.program = plan->program,
                                   .limits = plan->limits,
                                   .jobs = plan->jobs,
                                   .may_fork = forking_pays(plan->puzzle, plan->limits, 0),
                                   .has_variants = true,
                                   .warn = repair->warn};
}

bool is_repairable(const char *source) {
  const struct language *language = language_of(source);
  return language && (language->is_c_family || language == language_of("main.py"));
}

static enum status read_source(struct repair *repair) {
  const char *name = repair->plan.program.source;
  const struct language *language = language_of(name);
  if (!is_repairable(name))
    return error_set(&repair->error, STATUS_BAD_INPUT,
                     "repair takes C, C++ and Python, and %.150s is none of them", name);
  int errnum = file_load(name, MAX_SOURCE_BYTES, &repair->source);
  if (errnum == EFBIG)
    return error_set(&repair->error, STATUS_BAD_INPUT,
                     "%.150s has more than %d KiB, which is too much to repair", name,
                     MAX_SOURCE_BYTES >> 10);
  if (errnum) return refuse_unreadable(errnum, name, &repair->error);
  if (repair->source.size && strlen(repair->source.bytes) < repair->source.size)
    return error_set(&repair->error, STATUS_BAD_INPUT,
                     "%.150s is in UTF-16, or has a zero byte, and no patch could be applied to "
                     "it; save it as UTF-8",
                     name);
  syntax_read(&repair->syntax, &repair->source,
              !language->is_c_family              ? DIALECT_PYTHON
              : language == language_of("main.c") ? DIALECT_C
                                                  : DIALECT_CPP);
  return STATUS_OK;
}

static enum status seek_fault(struct repair *repair) {
  struct plan plan = repair->plan;
  plan.limits = repair->solution.options.limits;
  plan.duration = plan.input ? 0 : MIN(SEEKING_SECONDS, plan.duration / 2);
  plan.shrink_seconds = SHRINK_SECONDS;
  repair->progress(repair, SEEKING_FAULT);
  return sweep_quietly(&plan, &repair->solution, repair->reader, &repair->fault, &repair->error);
}

// ---- Confirming a change ----

// A change that takes a bounds check away may pass by luck. But a report that the source has anyway
// says nothing against a change.
static bool source_has_report(struct repair *repair) {
  struct overrun_subject *overruns = &repair->solution.overruns;
  if (solution_variant(&repair->solution, RECOVERING_VARIANT, &repair->error) ||
      !overruns->sanitized)
    return false;
  *overruns->other_report = '\0'; // only the screen's cases count
  SCOPED(tester) tester = {.subject = &overruns->subject, .error = &repair->error};
  for (int i = repair->screen.failure_count;
       i < repair->screen.inputs.count && !*overruns->other_report; i++)
    if (tester_run_for(&tester, slice_of(&repair->screen.inputs.items[i]), 0) ||
        tester.last.seconds > 0.5)
      break;
  return *overruns->other_report;
}

// The copy has the source's name, and finds the headers beside that.
static enum status save_copy(struct repair *repair, struct path *copy, struct text *flags) {
  const struct build *build = &repair->solution.build;
  SCOPED(text) changed = {0};
  write_changed_source(&repair->syntax, repair->current, &changed);
  text_add_string(flags, build->options.flags ? build->options.flags : "");
  if (build->language->is_c_family)
    quote_for_script(flags, " -iquote ", build->recipe.source.folder.text);
  *copy = path_format("%s/changed/%s", repair->solution.workspace.path,
                      path_name(build->options.source));
  TRY(status_from_errno(folder_make(path_beside(copy->text, "").text), "write", copy->text,
                        &repair->error));
  return save_text(copy->text, &changed, &repair->error);
}

// diff says with its status 1 that the files differ. The tab ends a name that has blanks.
static enum status write_patch(struct repair *repair, const char *copy) {
  SCOPED(strings)
  command = words_of("/bin/sh -c 'diff -a -u --label \"$0\" --label \"$0\" - \"$1\"; [ $? = 1 ]'");
  strings_printf(&command, "%s%s", repair->plan.program.source,
                 strchr(repair->plan.program.source, ' ') ? "\t" : "");
  strings_add(&command, copy);
  return run_tool(command.items, &repair->source, &repair->patch, &repair->error);
}

// A case on which the sweep fails it joins the screen, where it may rule out others.
static enum status confirm(struct repair *repair, const struct change *change) {
  struct plan plan = repair->plan;
  struct solution changed = {0};
  SCOPED(sweep_result) result = {0};
  struct path copy;
  SCOPED(text) flags = {0};
  repair->current = change;
  repair->progress(repair, CONFIRMING_CHANGE);
  enum status status = save_copy(repair, &copy, &flags);
  plan.program.source = copy.text;
  plan.program.flags = flags.bytes;
  plan.input = NULL;
  plan.adds_extreme_cases = true;
  plan.duration = CONFIRMING_SECONDS;
  plan.shrink_seconds = SHRINK_SECONDS / 3;
  const struct solution_options options = options_for(repair, &plan);
  if (!status) status = solution_open(&changed, &options, &repair->error);
  plan.limits = changed.options.limits;
  if (!status) status = sweep_quietly(&plan, &changed, NULL, &result, &repair->error);
  solution_free(&changed);
  if (result.verdict) screen_add_failure(&repair->screen, slice_of(&result.failing));
  if (!status && !result.verdict && (!result.has_sanitizer_warning || source_has_report(repair))) {
    repair->cases_passed = result.cases;
    status = write_patch(repair, copy.text);
  }
  return status == STATUS_BAD_INPUT ? STATUS_OK : status;
}

// ---- Trying the changes ----

// A round stays within one tier, so that no larger change is taken before a smaller.
static int end_of_round(const struct repair *repair, int first) {
  const struct change *changes = repair->changes.list.items;
  int end = first;
  for (int weight = 0; end < repair->changes.list.count &&
                       changes[end].tier == changes[first].tier && weight < CHANGES_A_ROUND;
       end++)
    weight += screen_must_build(&repair->screen, end) ? BUILD_WEIGHT : 1;
  return end;
}

static enum status try_round(struct repair *repair, int first, int end) {
  struct screen *screen = &repair->screen;
  TRY(screen_changes(screen, first, end));
  repair->tried = screen->next_untried;
  for (int i = first; i < end && !repair->cases_passed && clock_seconds() < screen->deadline; i++) {
    if (screen->has_failed[i]) continue;
    const int failure_count = screen->failure_count;
    TRY(confirm(repair, &repair->changes.list.items[i]));
    if (screen->failure_count > failure_count) TRY(screen_changes(screen, i + 1, end));
  }
  return STATUS_OK;
}

static enum status try_changes(struct repair *repair) {
  struct screen *screen = &repair->screen;
  const struct slice failing = slice_of(&repair->fault.failing);
  list_changes(&repair->syntax, is_large_input(failing), &repair->changes);
  repair->progress(repair, TRYING_CHANGES);
  TRY(screen_prepare(screen, repair->plan.puzzle));
  screen_add_failure(screen, failing);
  while (!repair->cases_passed && repair->tried < repair->changes.list.count &&
         clock_seconds() < screen->deadline) {
    repair->progress(repair, TRYING_CHANGES);
    TRY(try_round(repair, repair->tried, end_of_round(repair, repair->tried)));
  }
  return STATUS_OK;
}

enum status repair_run(struct repair *repair) {
  const struct solution_options options = options_for(repair, &repair->plan);
  repair->screen = (struct screen){.solution = &repair->solution,
                                   .jobs = repair->plan.jobs,
                                   .syntax = &repair->syntax,
                                   .changes = &repair->changes,
                                   .deadline = clock_seconds() + repair->plan.duration,
                                   .error = &repair->error};
  TRY(read_source(repair));
  TRY(solution_open(&repair->solution, &options, &repair->error));
  TRY(screen_open(&repair->screen));
  TRY(seek_fault(repair));
  return repair->fault.verdict ? try_changes(repair) : STATUS_OK;
}

void repair_close(struct repair *repair) {
  screen_close(&repair->screen);
  solution_free(&repair->solution);
  syntax_free(&repair->syntax);
  LIST_FREE(repair->changes.list);
  sweep_result_free(&repair->fault);
  text_free(&repair->source);
  text_free(&repair->patch);
}
