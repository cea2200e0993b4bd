// rollmaze repair: a small change that mends a source, as a patch.
#include <inttypes.h>
#include <unistd.h>

#include "cli/diff_options.h"
#include "cli/diff_view.h"
#include "cli/input.h"
#include "cli/output.h"
#include "os/interrupt.h"
#include "repair/repair.h"

enum { DEFAULT_SECONDS = 60 };

#define FIELD(name) .offset = offsetof(struct plan, name)

static const struct cli_option options[] = {
    {.like = &duration_option,
     FIELD(duration),
     .help = "try no new change after this long (default 60)"},
    {"input", "FILE", parse_string, FIELD(input),
     .help = "a file that the program fails on (default: search for one)"},
    {.like = &jobs_option, FIELD(jobs)},
    {.group = limit_option_group, FIELD(limits)},
    {.group = build_option_group, FIELD(program)},
    {0},
};

static int line_of(const struct repair *repair) {
  return repair->syntax.tokens.items[repair->current->edits->first].line;
}

static void show_progress(const struct repair *repair, enum repair_stage stage) {
  struct progress_bar *bar = repair->context;
  const int count = repair->changes.list.count;
  bar_clear(bar);
  if (stage == SEEKING_FAULT)
    print_message("looking for a case that it fails on");
  else if (stage == CONFIRMING_CHANGE)
    print_message("a change in line %d passes the failing cases; sweeping it", line_of(repair));
  else if (!repair->screen.has_failed)
    print_message("found a %s; trying up to %d changes", verdict_name(repair->fault.verdict),
                  count);
  else
    bar_show(bar, (double)repair->tried / count, "%d of %d changes", repair->tried, count);
}

// `patch` needs the very bytes, and a terminal must be kept from them.
static int print_patch(struct repair *repair) {
  SCOPED(text) shown = {0};
  if (!isatty(STDOUT_FILENO)) return print_text(&repair->patch);
  write_lines(&shown, "", span_of(&repair->patch), SIZE_MAX);
  return print_text(&shown);
}

static int print_result(struct repair *repair) {
  if (!repair->fault.verdict) {
    print_message("it has passed %" PRIu64 " case%s, so there is nothing to repair",
                  repair->fault.cases, plural(repair->fault.cases));
    return EXIT_OK;
  }
  if (!repair->cases_passed)
    return fail_with(
        EXIT_FINDING, "none of %d changes mends it%s; diff shows the fault", repair->tried,
        repair->tried < repair->changes.list.count ? ", and a longer --duration would try more"
                                                   : "");
  int status = print_patch(repair);
  print_message("with this change in line %d it has passed %" PRIu64
                " cases. That is no proof, so read the change before you take it",
                line_of(repair), repair->cases_passed);
  return status;
}

static int run_repair(const struct plan *plan, struct input *input) {
  struct progress_bar bar = {0};
  struct repair repair = {.plan = *plan,
                          .reader = input->reader,
                          .warn = print_warning,
                          .progress = show_progress,
                          .context = &bar};
  interrupts_catch();
  const enum status failure = repair_run(&repair);
  bar_clear(&bar);
  if (failure == STATUS_BAD_INPUT && !repair.solution.is_built)
    print_compiler_messages(&repair.solution.build.messages);
  const bool is_of_input = failure && input->reader && repair.error.place.line;
  const int status = is_of_input ? input_print_error(input)
                     : failure   ? print_status(failure, &repair.error, NULL)
                                 : print_result(&repair);
  repair_close(&repair);
  return status;
}

static int run(int argc, char **argv) {
  struct plan plan = default_plan();
  plan.gen.family = "mix";
  plan.duration = DEFAULT_SECONDS;
  plan.names_no_mistake = true;
  struct operands operands = parse_options(argc, argv, &plan);
  plan.puzzle = choose_puzzle(operands.before_dashes ? operands.words[0] : NULL);
  choose_program(&operands, &plan);
  if (!plan.program.source) refuse_usage("give a source in C, C++ or Python");
  plan.limits = limits_with_defaults(plan.limits, plan.puzzle);
  plan.adds_extreme_cases = !plan.input;
  SCOPED(input) input = {.puzzle = plan.puzzle};
  if (plan.input) TRY(input_open(&input, plan.input));
  return run_repair(&plan, &input);
}

const struct command repair_command = {
    .name = "repair",
    .summary = "Try small changes to a source, and print one that mends it",
    .usage = "PUZZLE SOURCE [OPTION...]",
    .details =
        "SOURCE is C, C++ or Python, and is never changed. A change is to an operator, a "
        "constant,\n"
        "a variable or a statement. One that passes the failing cases and then a sweep is printed\n"
        "as a patch. The exit status is 1 if the program fails and no change mends it.\n",
    .examples =
        "  rollmaze repair keys mine.cpp\n"
        "  rollmaze repair keys mine.py --input rollmaze-out/1/failure-1/min.in >mine.patch\n",
    .options = options,
    .run = run,
};
