#include "timing/results.h"

#include <sys/utsname.h>
#include <time.h>
#include <unistd.h>

#include "os/file.h"

enum { MAX_RUNGS = 32, FITTED_RUNGS = 4 };

static json_t *json_processor(const char *otherwise) {
  SCOPED(text) info = {0};
  const char *name = file_load("/proc/cpuinfo", 1 << 24, &info) || !info.size
                         ? NULL
                         : strstr(info.bytes, "model name\t: ");
  if (name) {
    name += strlen("model name\t: ");
    info.bytes[(size_t)(name - info.bytes) + strcspn(name, "\n")] = '\0';
  }
  return json_text(name ? name : otherwise);
}

json_t *results_new(const struct bench *bench) {
  struct utsname system = {0};
  char date[16] = "";
  uname(&system);
  strftime(date, sizeof date, "%F", gmtime(&(time_t){time(NULL)}));
  return json_pack("{siss+sososIss++sssbs[]}", "format", 1, "version", "rollmaze ",
                   rollmaze_version(), bench->counts_instructions ? "counter" : "hyperfine",
                   json_text(bench->tool_version.bytes), "processor",
                   json_processor(system.machine), "processors",
                   (json_int_t)sysconf(_SC_NPROCESSORS_ONLN), "system", system.sysname, " ",
                   system.machine, "date", date, "complete", false, "corpora");
}

// A figure that is not known is 0 here, and null in the file.
static void set_figure(json_t *object, const char *key, double figure) {
  json_object_set_new(object, key, figure > 0 ? json_real(figure) : json_null());
}

static json_t *json_series(const struct series *series) {
  json_t *list = json_array();
  for (int i = 0; i < series->runs.count; i++)
    json_array_append_new(list, json_real(series->runs.items[i]));
  return list;
}

// A figure, and its standard deviation as a share of it.
struct estimate {
  double value, spread;
};

static struct estimate quotient(struct estimate a, struct estimate b) {
  if (a.value <= 0 || b.value <= 0) return (struct estimate){0};
  return (struct estimate){a.value / b.value,
                           square_root(a.spread * a.spread + b.spread * b.spread)};
}

static void set_estimate(json_t *object, const char *key, const char *spread_key,
                         struct estimate estimate) {
  set_figure(object, key, estimate.value);
  json_object_set_new(object, spread_key,
                      estimate.value > 0 ? json_real(estimate.spread) : json_null());
}

// Where a puzzle limits the cases in a file, starting is part of the job, as it is at the judge.
// Otherwise it is taken off, and nothing is known if it was most of the time.
static struct estimate time_a_case(const struct bench *bench, const struct row *row,
                                   const struct series *series, size_t cases) {
  if (row->result.status != ROW_OK || series->runs.count < 2 || bench->counts_instructions)
    return (struct estimate){0};
  const double starting = bench->puzzle->most_cases ? 0 : row->start_up;
  const double solving = series_median(series) - starting;
  if (solving <= (starting + bench->shell_seconds) / 2) return (struct estimate){0};
  return (struct estimate){solving / (double)cases, series_deviation(series) / solving};
}

static struct estimate own_time(const struct bench *bench, const struct row *row) {
  return time_a_case(bench, row, &row->result.amounts, row->result.cases);
}

static struct estimate first_time_on_cases_of(const struct bench *bench, const struct row *row) {
  return time_a_case(bench, bench->rows, &row->result.first_amounts, row->result.cases);
}

static struct estimate ratio_to_first(const struct bench *bench, const struct row *row) {
  const struct estimate same = first_time_on_cases_of(bench, row);
  struct estimate ratio =
      quotient(own_time(bench, row), same.value > 0 ? same : own_time(bench, bench->rows));
  if (row == bench->rows) ratio.spread = 0;
  return ratio;
}

// Two rows that had different cases are compared by way of the first row.
static void set_speed_up(json_t *entry, const struct bench *bench, const struct row *row) {
  for (const struct row *baseline = bench->rows; baseline < bench->rows + bench->row_count;
       baseline++)
    if (baseline->kind == BASELINE_ROW)
      set_estimate(entry, "speed_up", "speed_up_spread",
                   row->result.cases == baseline->result.cases
                       ? quotient(own_time(bench, baseline), own_time(bench, row))
                       : quotient(ratio_to_first(bench, baseline), ratio_to_first(bench, row)));
}

// What its runs took beyond starting, or 0 if that is the lesser part.
static double solving_seconds(const struct bench *bench, const struct row *row, size_t files) {
  if (row->result.status != ROW_OK) return 0;
  const double starting = bench->counts_instructions ? 0 : row->start_up * (double)files;
  const double solving = series_median(&row->result.amounts) - starting;
  return solving > starting ? solving : 0;
}

static void set_comparison(json_t *entry, const struct bench *bench, const struct row *row,
                           size_t files) {
  static const char *const verdicts[] = {"faster", "slower", "within the noise",
                                         "too noisy to tell", "cannot tell"};
  const struct row *rival = row->rival;
  if (!rival || row->result.status != ROW_OK || rival->result.status != ROW_OK) return;
  const struct series *own = &row->result.amounts, *other = &rival->result.amounts;
  struct comparison c = bench->counts_instructions
                            ? compare_counts(*own->runs.items, *other->runs.items)
                            : compare_rounds(own, other);
  if (solving_seconds(bench, row, files) <= 0 && solving_seconds(bench, rival, files) <= 0)
    c.difference = ONLY_START_UP;
  json_object_set_new(entry, "comparison",
                      json_pack("{sosfsfsfsisiss}", "against", json_text(rival->name), "change",
                                c.ratio - 1, "least_change", c.low - 1, "most_change", c.high - 1,
                                "rounds", c.rounds, "wins", c.wins, "verdict",
                                verdicts[c.difference]));
}

static json_t *json_result(const struct bench *bench, const struct workload *workload,
                           const struct row *row) {
  static const char *const statuses[] = {"ok", "wrong", "crashed", "timeout", "refused"};
  const struct row_result *result = &row->result;
  const bool is_ok = result->status == ROW_OK, is_timed = is_ok && !bench->counts_instructions;
  const size_t files = result->cases ? workload_file_count(workload, result->cases) : 0;
  const double cases = (double)MAX(result->cases, 1);
  const double median = is_ok ? series_median(&result->amounts) : 0;
  const struct estimate time = own_time(bench, row);
  json_t *entry = json_pack(
      "{sosssosssosIsIsoso}", "name", json_text(row->name), "kind",
      row_kind_name(row->kind == ROUTES_ROW ? ENGINE_ROW : row->kind), "command",
      json_text(row->command ? row->command : row->source), "status", statuses[result->status],
      "detail", json_text(result->detail), "cases", (json_int_t)result->cases, "files",
      (json_int_t)files, "times", is_timed ? json_series(&result->amounts) : json_array(),
      "baseline_times", is_timed ? json_series(&result->first_amounts) : json_array());
  json_object_set_new(entry, "peak_kib",
                      is_ok ? json_integer((json_int_t)(result->peak_bytes >> 10)) : json_null());
  set_figure(entry, "median", is_timed ? median : 0);
  set_estimate(entry, "per_case", "spread", time);
  set_figure(entry, "at_most", is_timed && time.value <= 0 ? median / cases : 0);
  set_figure(entry, "at_least",
             result->status == ROW_TIMEOUT ? (row->time_limit - row->start_up) / cases : 0);
  set_figure(entry, "start_up", bench->puzzle->most_cases ? 0 : row->start_up);
  set_figure(entry, "solving", is_timed ? solving_seconds(bench, row, files) / cases : 0);
  if (bench->counts_instructions) set_figure(entry, "instructions", median / cases);
  const struct estimate ratio = ratio_to_first(bench, row);
  set_estimate(entry, "ratio", "ratio_spread", ratio);
  json_object_set_new(
      entry, "ratio_on_own_cases",
      json_boolean(ratio.value > 0 && first_time_on_cases_of(bench, row).value > 0));
  set_speed_up(entry, bench, row);
  set_comparison(entry, bench, row, files);
  return entry;
}

json_t *results_add(json_t *results, const struct bench *bench, const struct workload *workload,
                    const char *corpus) {
  const struct batch *cases = &workload->cases;
  double squares = 0;
  for (size_t i = 0; i < cases->count; i++) squares += case_area(&cases->cases[i].c);
  json_t *rows = json_array();
  for (int i = 0; i < bench->row_count; i++)
    json_array_append_new(rows, json_result(bench, workload, &bench->rows[i]));
  json_t *entry = json_pack("{sssosIso}", "puzzle", bench->puzzle->name, "corpus",
                            json_text(corpus), "cases", (json_int_t)cases->count, "results", rows);
  set_figure(entry, "side", square_root(squares / (double)MAX(cases->count, 1)));
  json_array_append_new(json_object_get(results, "corpora"), entry);
  return entry;
}

// Fixed costs rule on small boards, so only the largest sizes are fitted.
static json_t *json_growth(const json_t *results, size_t row) {
  double squares[MAX_RUNGS], amounts[MAX_RUNGS];
  int count = 0;
  const json_t *result = NULL;
  FOR_EACH_IN (corpus, results, "corpora") {
    result = item_in(corpus, "results", row);
    squares[count] = number_in(corpus, "side") * number_in(corpus, "side");
    amounts[count] = number_in(result, "solving") + number_in(result, "instructions");
    count += amounts[count] > 0 && count < MAX_RUNGS - 1;
  }
  const int first = MAX(count - FITTED_RUNGS, 0);
  json_t *growth = json_pack("{sOsn}", "name", json_object_get(result, "name"), "exponent");
  if (count < 2 || squares[count - 1] <= squares[first]) return growth;
  json_object_set_new(growth, "exponent",
                      json_real(fit_exponent(squares + first, amounts + first, count - first)));
  set_figure(growth, "least_squares", squares[first]);
  set_figure(growth, "most_squares", squares[count - 1]);
  return growth;
}

void results_fit_growth(json_t *results) {
  json_t *list = json_array();
  FOR_EACH_IN (result, item_in(results, "corpora", 0), "results")
    json_array_append_new(list, json_growth(results, result_index));
  json_object_set_new(results, "growth", list);
}

bool results_have_fault(const json_t *results) {
  FOR_EACH_IN (corpus, results, "corpora")
    FOR_EACH_IN (result, corpus, "results")
      if (has_string(result, "status", "wrong") || has_string(result, "status", "crashed"))
        return true;
  return false;
}

bool is_surely_slower(const json_t *result, double most) {
  const json_t *comparison = json_object_get(result, "comparison");
  return has_string(comparison, "verdict", "slower") &&
         1 + number_in(comparison, "least_change") > most;
}
