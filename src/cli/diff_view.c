#include "cli/diff_view.h"

#include <inttypes.h>
#include <unistd.h>

#include "base/utf8.h"
#include "cli/output.h"
#include "explain/diagnosis.h"
#include "explain/explanation.h"
#include "repair/repair.h"
#include "show/show.h"
#include "toolchain/symptoms.h"

enum { MAX_LINE_BYTES = 400, MAX_ANSWER_WIDTH = 48, COLUMN = 30, ANSWER_LINES = 12 };
enum { ERROR_LINES = 16, WARNING_LINES = 8, MAX_SHOWN_CASES = 4, MAX_SHOWN_SIDE = 40 };

// No search that visits each state once breaks a limit on so few squares.
enum { SMALL_AREA = 1600 };

static size_t count_lines(struct span text) {
  size_t count = 0;
  for (; span_size(text); count++) take_line(&text);
  return count;
}

static void skip_lines(struct span *text, size_t count) {
  while (count-- && span_size(*text)) take_line(text);
}

static void write_line(struct text *out, struct span line, size_t most) {
  char shown[MAX_LINE_BYTES];
  size_t size = MIN(span_size(line), most);
  for (size_t i = 0; i < size; i++) shown[i] = (char)(line.at[i] == '\t' ? ' ' : line.at[i]);
  text_add_printable(out, shown, size);
  text_add_string(out, size < span_size(line) ? "...\n" : "\n");
}

void write_lines(struct text *out, const char *indent, struct span text, size_t most) {
  for (; span_size(text) && most; most--) {
    text_add_string(out, indent);
    write_line(out, take_line(&text), MAX_LINE_BYTES);
  }
  if (span_size(text)) text_printf(out, "%s...\n", indent);
}

static void write_heading(const struct finding *finding, bool colour, struct text *out) {
  const struct evidence *evidence = finding->evidence;
  const char *name = evidence->outcome.blames_puzzle ? "the puzzle makes a false claim"
                                                     : verdict_name(finding->verdict);
  text_printf(out, "%s%s: %s%s on %s\n", colour ? "\033[1;31m" : "", verdict_code(finding->verdict),
              name, colour ? "\033[0m" : "", finding_case_name(finding).text);
  if (*evidence->outcome.detail) {
    write_between(out, "Detail: ", evidence->outcome.detail, ".\n");
  }
  if (evidence->is_flaky)
    text_add_string(out, "It is flaky: the same input has also passed. Look for uninitialised "
                         "memory, randomness or timing.\n");
  if (finding->verdict & (TIME_LIMIT | MEMORY_LIMIT) && evidence->smallest.count == 1 &&
      case_area(&evidence->smallest.cases->c) <= SMALL_AREA)
    text_add_string(out, "That board is small. Look for states that are marked as visited late, "
                         "when they leave the queue, or never.\n");
  if (needs_earlier_cases(finding))
    text_printf(out,
                "It needs an earlier case, and fails only on these %zu together. Look for state "
                "left over from one case to the next.\n",
                evidence->smallest.count);
}

static bool write_board(const struct rollmaze_case *c, bool colour, struct text *out) {
  SCOPED(solver) solver = {0};
  int64_t cost;
  const char *path;
  struct rollmaze_error error;
  bool solved = !solve_with_oracle(&solver, c, &cost, &path, NULL, &error);
  if (solved) show_text(c, path, colour, out);
  return solved;
}

static bool write_cases(const struct evidence *evidence, bool colour, struct text *out) {
  struct slice slice = slice_of(&evidence->smallest);
  size_t focus = evidence_focus(evidence);
  const struct rollmaze_case *c = &slice.cases[focus].c;
  if (MAX(c->grid.width, c->grid.height) > MAX_SHOWN_SIDE) {
    text_printf(out, "\nThe board is %d x %d, too large to show.\n", c->grid.width, c->grid.height);
    return true;
  }
  if (slice.count > 1 && slice.count <= MAX_SHOWN_CASES) {
    SCOPED(text) input = {0};
    slice_write(slice, &input);
    text_add_string(out, "\nThe input:\n");
    write_lines(out, "  ", span_of(&input), MAX_SHOWN_SIDE);
  }
  if (slice.count > 1)
    text_printf(out, "\nThe input has %zu cases. This is case %zu:", slice.count, focus + 1);
  text_add_string(out, "\n");
  return write_board(c, colour, out);
}

// Writes both texts side by side, cut to a part that includes their first difference.
static void write_beside(struct span right, struct span theirs, bool is_one_of_many,
                         struct text *out) {
  size_t equal = 0;
  for (struct span a = right, b = theirs; span_size(a) && same_span(take_line(&a), take_line(&b));)
    equal++;
  size_t skipped = count_lines(right) > ANSWER_LINES ? equal - MIN(equal, ANSWER_LINES / 2) : 0;
  skip_lines(&right, skipped);
  skip_lines(&theirs, skipped);
  text_printf(out, "\n  %-*s%s\n%s", COLUMN, is_one_of_many ? "One right answer" : "Right answer",
              "Its output", skipped ? "  ...\n" : "");
  for (int row = 0; row < ANSWER_LINES && (span_size(right) || span_size(theirs)); row++) {
    bool has_right = span_size(right), has_theirs = span_size(theirs);
    struct span ours = take_line(&right), other = take_line(&theirs);
    bool differs = has_right != has_theirs || !same_span(ours, other);
    const bool is_cut = span_size(ours) >= MAX_ANSWER_WIDTH;
    text_printf(out, "%c %-*.*s%s", differs ? '>' : ' ', is_cut ? 0 : COLUMN,
                is_cut ? COLUMN - 4 : (int)span_size(ours), ours.at, is_cut ? "... " : "");
    if (!has_theirs || (differs && !span_size(other)))
      text_add_string(out, has_theirs ? "(an empty line)" : "(nothing)");
    write_line(out, other, MAX_ANSWER_WIDTH);
  }
  if (span_size(right) || span_size(theirs)) text_add_string(out, "  ...\n");
}

static void write_outputs(const struct evidence *evidence, struct text *out) {
  SCOPED(text) right = {0};
  slice_write_answers(slice_of(&evidence->smallest), &right);

  write_beside(span_of(&right), span_of(&evidence->outcome.output),
               evidence->smallest.cases->c.puzzle->prints_route, out);
}

// Shows the start of a sanitizer's or the JVM's report if there is one, and otherwise the last
// lines.
static void write_errors(const char *title, const struct text *errors, struct text *out) {
  static const char *const openings[] = {"Sanitizer: ", "runtime error: ", "Exception in thread",
                                         NULL};
  struct span all = span_of(errors), text = all;
  for (struct span rest = all; span_size(text); text = rest)
    if (has_phrase(take_line(&rest), openings)) break;
  if (!span_size(text)) {
    size_t lines = count_lines(text = all);
    skip_lines(&text, lines - MIN(lines, ERROR_LINES));
  }
  text_printf(out, "%s:\n%s", title, span_size(text) < span_size(all) ? "  ...\n" : "");
  write_lines(out, "  ", text, ERROR_LINES);
}

// The best route has been drawn already, so only a mistaken one needs a picture.
static bool write_explanation(const struct evidence *evidence, bool colour, struct text *out) {
  const struct explanation *explanation = &evidence->explanation;
  const struct rollmaze_case *c = &evidence_case(evidence)->c;
  if (!is_explained(explanation) && !has_route_to_show(explanation)) return true;
  text_add_string(out, "\n");
  explanation_write(explanation, out);
  if (explanation->route < MISTAKEN_ROUTE || MAX(c->grid.width, c->grid.height) > MAX_SHOWN_SIDE)
    return true;
  struct picture picture = explanation_picture(explanation, c);
  struct rollmaze_error error;
  picture.medium = colour ? COLOURED_TEXT : PLAIN_TEXT;
  text_add_string(out, "\n");
  return show_picture(&picture, out, NULL, &error) != STATUS_NO_MEMORY;
}

bool write_finding(const struct plan *plan, const struct finding *finding, const char *folder,
                   bool colour, struct text *out) {
  const struct evidence *evidence = finding->evidence;
  write_heading(finding, colour, out);
  if (!write_cases(evidence, colour, out)) return false;
  if (!evidence->outcome.blames_puzzle) write_outputs(evidence, out);
  if (evidence->outcome.errors.size && !finding->sanitized)
    write_errors("\nIts standard error", &evidence->outcome.errors, out);
  if (!write_explanation(evidence, colour, out)) return false;

  const struct path input = path_in(folder, "min.in");
  write_between(out, "\nThe input is ", input.text, ". To reproduce it:\n  ");
  plan_write_file_command(plan, finding, input.text, evidence->smallest.count, out);
  text_add_string(out, "\n\n");
  return true;
}

static void write_diagnosis(const struct diagnosis *diagnosis, struct text *out) {
  const struct text *warnings = &diagnosis->warnings, *notes = &diagnosis->notes;
  if (warnings->size) {
    text_add_string(out, "The compiler's warnings:\n");
    write_lines(out, "  ", span_of(warnings), WARNING_LINES);
    text_add_string(out, "\n");
  }
  if (diagnosis->report.size) {
    write_errors("Rebuilt with the sanitizers, it reports", &diagnosis->report, out);
    text_add_string(out, "\n");
  }
  if (notes->size) {
    write_lines(out, "", span_of(notes), SIZE_MAX);
    text_add_string(out, "\n");
  }
}

static void show_progress(const struct sweep *sweep, double share) {
  struct view *view = sweep->context;
  const struct report *report = &sweep->report;
  size_t failures = report_entry_count(report);
  bar_show(&view->bar, share, "%" PRIu64 " cases, %.0f s, %zu failure%s", report->cases,
           report->seconds, failures, plural(failures));
}

static void show_shrinking(const struct sweep *sweep, const struct finding *finding) {
  struct view *view = sweep->context;
  bar_clear(&view->bar);
  print_message("%s on %s; shrinking it", verdict_code(finding->verdict),
                finding_case_name(finding).text);
}

// Remembers the finding, to compare the next one with.
static bool repeats_last(struct view *view, const struct finding *finding) {
  struct text input = {0};
  text_add_string(&input, verdict_code(finding->verdict));
  slice_write(slice_of(&finding->evidence->smallest), &input);
  bool repeats = view->last_input.size && !strcmp(input.bytes, view->last_input.bytes);
  text_free(&view->last_input);
  view->last_input = input;
  return repeats;
}

// The cause is printed separately, so that the finding need not wait for the extra builds.
static int show_cause(struct solution *solution, const struct finding *finding, const char *folder,
                      bool is_repeat) {
  SCOPED(diagnosis) diagnosis = {0};
  struct rollmaze_error error;
  SCOPED(text) out = {0};
  enum status failure = diagnose(solution, finding, &diagnosis, &error);
  if (!failure) failure = diagnosis_save(&diagnosis, folder, &error);
  if (!is_repeat) write_diagnosis(&diagnosis, &out);
  return failure ? print_failure(&error, NULL) : print_text(&out);
}

// repair sees a write out of bounds only among the extreme cases, so it gets no file for that.
static int offer_repair(const struct plan *plan, const struct finding *finding,
                        const char *folder) {
  if (!plan->program.source || !is_repairable(plan->program.source) || finding->is_whole_file ||
      finding->evidence->is_flaky)
    return EXIT_OK;
  SCOPED(text) out = {0};
  const struct path input = path_in(folder, "min.in");
  text_add_string(&out, "To look for a small change that mends it:\n  ");
  plan_write_repair_command(plan, finding->sanitized ? NULL : input.text,
                            finding->evidence->smallest.count, &out);
  text_add_string(&out, "\n\n");
  return print_text(&out);
}

static enum status show_finding(struct sweep *sweep, const struct finding *finding,
                                const char *folder) {
  struct view *view = sweep->context;
  SCOPED(text) out = {0};
  bool is_repeat = repeats_last(view, finding), is_written = true;
  if (is_repeat)
    text_printf(&out, "%s on %s shrinks to the same input.\n\n", verdict_code(finding->verdict),
                finding_case_name(finding).text);
  else
    is_written = write_finding(sweep->plan, finding, folder, wants_colour(STDOUT_FILENO), &out);
  view->status = is_written ? print_text(&out) : fail_with(EXIT_ENVIRONMENT, "out of memory");
  if (!view->status && sweep->solution)
    view->status = show_cause(sweep->solution, finding, folder, is_repeat);
  if (!view->status && !is_repeat) view->status = offer_repair(sweep->plan, finding, folder);
  return view->status ? STATUS_SYSTEM_FAILED : STATUS_OK;
}

const struct observer view_observer = {
    .progress = show_progress, .shrinking = show_shrinking, .found = show_finding};
