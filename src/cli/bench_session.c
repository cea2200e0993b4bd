#include "cli/bench_session.h"

#include "base/phrase.h"
#include "cli/input.h"
#include "cli/output.h"
#include "cli/progress_bar.h"
#include "os/file.h"
#include "os/interrupt.h"
#include "report/out_folder.h"
#include "timing/charts.h"
#include "timing/results.h"
#include "timing/tables.h"

enum { RUNGS = 6 };

struct session {
  struct bench *bench;
  const struct bench_plan *plan;
  struct out_folder out;
  json_t *results;
  struct progress_bar bar;
  bool is_too_slow;
};

static void show_progress(const struct bench *bench, const char *stage, double share) {
  bar_show(&((struct session *)bench->context)->bar, share, "%s", stage);
}

// ---- The folder ----

static int save(struct session *session, const struct text *pictures) {
  SCOPED(text) json = {0}, markdown = {0};
  struct rollmaze_error error;
  write_json(session->results, JSON_FILE(15), &json);
  write_markdown(session->results, &markdown);
  text_add(&markdown, pictures->bytes, pictures->size);
  bool has_failed = save_text(out_path(&session->out, RESULTS_FILE).text, &json, &error) ||
                    save_text(out_path(&session->out, "results.md").text, &markdown, &error);
  return has_failed ? print_failure(&error, NULL) : EXIT_OK;
}

static int open_results(struct session *session) {
  struct rollmaze_error error;
  if (out_open(&session->out, session->plan->out, &error)) return print_failure(&error, NULL);
  const struct path path = out_path(&session->out, RESULTS_FILE);
  session->results = json_load_file(path.text, 0, NULL);
  if (session->plan->part.number > 1)
    return json_is_array(json_object_get(session->results, "corpora"))
               ? EXIT_OK
               : fail_with(EXIT_BAD_INPUT, "%s does not hold the earlier parts", path.text);
  remove_charts(session->results, session->out.path.text);
  json_decref(session->results);
  session->results = results_new(session->bench);
  SCOPED(text) line = {0};
  write_machine(session->results, &line);
  TRY(print_text(&line));
  return save(session, &(struct text){0});
}

// ---- The corpora ----

static void hold_to_gate(struct session *session, const json_t *corpus) {
  const double most = session->plan->most_ratio;
  FOR_EACH_IN (result, corpus, "results") {
    const bool has_timed_out = result_index && has_string(result, "status", "timeout") &&
                               session->bench->rows->result.status == ROW_OK;
    if (most <= 0 || !(has_timed_out || is_surely_slower(result, most))) continue;
    print_message("%s is slower than --max-slowdown allows", string_in(result, "name"));
    session->is_too_slow = true;
  }
}

// The files are written after each corpus, so that an interrupted run loses only the last.
static int run_corpus(struct session *session, struct workload *workload, const char *name) {
  enum status failure = bench_run(session->bench, workload);
  bar_clear(&session->bar);
  if (failure) return print_status(failure, &session->bench->error, NULL);
  const json_t *corpus = results_add(session->results, session->bench, workload, name);
  SCOPED(text) table = {0};
  write_corpus(corpus, &table);
  int status = print_text(&table);
  hold_to_gate(session, corpus);
  return status ? status : save(session, &(struct text){0});
}

static int read_inputs(const struct session *session, struct workload *workload) {
  FOR_EACH (path, session->plan->inputs)
    TRY(read_solved_cases(workload->puzzle, *path, &workload->cases));
  return EXIT_OK;
}

static int generate(const struct session *session, struct gen_options options,
                    struct workload *workload) {
  const struct gen_settings *gen = &session->plan->gen;
  struct rollmaze_error error;
  if (!workload_generate(workload, options, gen->first, gen->count, &error)) return EXIT_OK;
  return print_failure(&error, error.place.line ? options.map : NULL);
}

static int run_one_corpus(struct session *session) {
  const struct bench_plan *plan = session->plan;
  SCOPED(workload) workload = {.puzzle = session->bench->puzzle};
  const char *name = plan->corpus                           ? plan->corpus
                     : plan->inputs.count                   ? path_name(*plan->inputs.items)
                     : gen_settings_are_default(&plan->gen) ? "the largest boards"
                                                            : "generated cases";
  TRY(plan->inputs.count ? read_inputs(session, &workload)
                         : generate(session, plan->gen.options, &workload));
  TRY(open_results(session));
  return run_corpus(session, &workload, name);
}

// Each rung has about half the squares of the next, as far as the puzzle has room on so few.
static int run_ladder(struct session *session) {
  const struct puzzle *puzzle = session->bench->puzzle;
  struct gen_options options = session->plan->gen.options;
  const struct point top = options.largest.x ? options.largest : puzzle->layout.largest;
  const struct point bottom = sizes_up_to(puzzle, 4).largest;
  struct point last = {0, 0};
  TRY(open_results(session));
  for (int rung = RUNGS - 1; rung >= 0; rung--) {
    const double scale = 1 / square_root(1 << rung);
    const struct point size = {MIN(MAX((int)(top.x * scale), bottom.x), top.x),
                               MIN(MAX((int)(top.y * scale), bottom.y), top.y)};
    if (same_point(size, last)) continue;
    SCOPED(workload) workload = {.puzzle = puzzle, .has_one_family = true};
    options.smallest = options.largest = last = size;
    TRY(generate(session, options, &workload));
    TRY(run_corpus(session, &workload, phrase(LADDER_PREFIX "%d", size.x).text));
  }
  results_fit_growth(session->results);
  return EXIT_OK;
}

// A few programs on one corpus need no chart, nor gnuplot.
static int finish(struct session *session) {
  const struct bench_plan *plan = session->plan;
  if (plan->part.number < plan->part.count) return EXIT_OK;
  SCOPED(text) pictures = {0}, conclusions = {0};
  struct rollmaze_error error;
  enum status failure = STATUS_OK;
  if (plan->measures_growth || plan->part.count)
    failure = draw_charts(session->results, session->out.path.text, &pictures, &error);
  if (failure) text_clear(&pictures);
  json_object_set_new(session->results, "complete", json_true());
  write_conclusions(session->results, &conclusions);
  TRY(print_text(&conclusions));
  TRY(save(session, &pictures));
  TRY(print_status(failure, &error, NULL));
  print_message("the results are in %s", session->out.path.text);
  return results_have_fault(session->results) || session->is_too_slow ? EXIT_FINDING : EXIT_OK;
}

static int open_programs(struct bench *bench) {
  enum status status = bench_open(bench);
  for (int i = 0; i < bench->row_count && status == STATUS_BAD_INPUT; i++)
    if (!bench->rows[i].solution.is_built)
      print_compiler_messages(&bench->rows[i].solution.build.messages);
  return print_status(status, &bench->error, NULL);
}

int run_bench_session(struct bench *bench, const struct bench_plan *plan) {
  struct session session = {.bench = bench, .plan = plan};
  bench->progress = show_progress;
  bench->context = &session;
  interrupts_catch();
  int status = open_programs(bench);
  if (!status) status = plan->measures_growth ? run_ladder(&session) : run_one_corpus(&session);
  if (!status) status = finish(&session);
  bench_close(bench);
  json_decref(session.results);
  out_close(&session.out);
  return status;
}
