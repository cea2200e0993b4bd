// The mistakes are tried in turn. One that fits all the answers so far is put on trial: the program
// gets more and more cases, on half of which that mistake gives a wrong answer. The other half
// catches a program whose real fault is a wider one. A mistake that passes must then be told from
// each later one that still fits.
//
// The work of finding cases is counted and not timed, so the same program gets the same cases.
#include "judge/explain.h"

#include <stdlib.h>

#include "gen/mistakes.h"
#include "judge/answers.h"
#include "model/edit.h"
#include "os/clock.h"
#include "os/interrupt.h"
#include "search/mistaken.h"

// A "telling" case is one on which the mistake gives a wrong answer.
enum { FIRST_TELLING = 4, LEAST_TELLING = 16, AMPLE_TELLING = 40, MOST_TELLING = 200 };
enum { LEAST_FRESH = 4, AMPLE_FRESH = 12 };
enum { MOST_CASES = 1024, RIVAL_TRIES = 200, RIVAL_CASES = 4 };
enum { ORDERS_TO_AGREE = 4, MOST_ORDERS = 48 };
enum { GENERATED_SIDE = 7, VARIED_SIDE = 10, SMALL_STATES = 4000, FAILED_STATES = 1 << 18 };

// Work is counted in the moves that searches try.
enum { WORK = 12000000, ROUND_WORK = 1500000, CASE_WORK = 1000, CLIMB_WORK = 100000 };

// In place of a cost: there is no knowing what a program with the mistake would print.
enum { UNKNOWN_ANSWER = UNREADABLE_ANSWER - 1 };
// And this says that the search failed, or gave up.
enum { NO_RESULT = UNKNOWN_ANSWER - 1 };

// The program's runs get the first of these in all, or the second while there is too little
// evidence. A program that is allowed long for one case gets half as long as that, if it is more.
static const double USUAL_SECONDS = 1, UTMOST_SECONDS = 3;

struct trial {
  const struct explain_request *request;
  const struct puzzle *puzzle;
  struct mistake_list mistakes;
  struct error *error;
  enum status status;

  struct generator *planted, *scatter;
  uint64_t generated;
  struct random random;
  struct mistaken_search search;
  struct solver solver;
  int64_t work;

  struct batch cases; // the failed one first
  size_t answered;    // how many of them the program has been given
  int64_t answers[MOST_CASES];
  struct outcome outcome;
  double seconds, most_seconds, seconds_per_case;
  bool is_out_of_time, has_crashed;
};

// How the program's answers compare with those of one mistake.
struct tally {
  const struct mistake *mistake;
  size_t compared;
  int telling; // cases that fit
  int excused; // those that fit only with an unusual order of the moves
  int fresh;   // telling cases that were not made by changing another
  bool is_refuted;
  int seed_count, seeds[MOST_CASES]; // the telling cases, answered or not
};

static bool goes_on(struct trial *trial) {
  const atomic_bool *cancelled = trial->request->cancelled;
  if (!trial->status && (interrupted() || (cancelled && *cancelled)))
    trial->status = STATUS_CANCELLED;
  return !trial->status && !trial->has_crashed;
}

static bool note_allocation(struct trial *trial, bool succeeded) {
  if (!succeeded && !trial->status) trial->status = status_no_memory(trial->error);
  return succeeded;
}

// ---- What a mistake would answer ----

static int64_t answer_in_order(struct trial *trial, const struct mistake *mistake,
                               const struct test_case *test, int order) {
  struct mistake_options options = {.move_order = order,
                                    .most_states =
                                        test == trial->cases.cases ? FAILED_STATES : SMALL_STATES};
  int64_t cost = mistaken_answer(&trial->search, mistake, &test->c, options);
  trial->work += trial->search.moves_tried;
  note_allocation(trial, cost != SEARCH_NO_MEMORY);
  if (cost < ROLLMAZE_UNREACHABLE) return NO_RESULT;
  bool has_no_text = (cost == ROLLMAZE_UNREACHABLE && promises_route(trial->puzzle)) ||
                     (mistake->kind == OFF_BY_ONE && test->steps + mistake->change == -1);
  return has_no_text ? UNKNOWN_ANSWER : cost;
}

static int64_t predict(struct trial *trial, const struct mistake *mistake,
                       const struct test_case *test) {
  int64_t cost = answer_in_order(trial, mistake, test, 0);
  if (cost == NO_RESULT) return UNKNOWN_ANSWER;
  for (int order = 1; order < ORDERS_TO_AGREE && depends_on_move_order(mistake); order++)
    if (cost != UNKNOWN_ANSWER && answer_in_order(trial, mistake, test, order) != cost)
      return UNKNOWN_ANSWER;
  return cost;
}

static bool differ(const struct trial *trial, int64_t a, int64_t b) {
  return a != UNKNOWN_ANSWER && b != UNKNOWN_ANSWER && !is_same_answer(trial->puzzle, a, b);
}

// An order of the moves in which the mistake may give the program's answer on a case, or -1.
static int fitting_order(struct trial *trial, const struct mistake *mistake, size_t index) {
  int orders = depends_on_move_order(mistake) ? MOST_ORDERS : 1;
  for (int64_t order = 0, end = trial->work + ROUND_WORK / 4;
       order < orders && trial->work < end && goes_on(trial); order++) {
    int64_t cost = answer_in_order(trial, mistake, &trial->cases.cases[index], (int)order);
    if (cost != NO_RESULT && !differ(trial, cost, trial->answers[index])) return (int)order;
  }
  return -1;
}

// Compares the answers that have come since the last call. Returns whether the mistake still fits.
static bool still_fits(struct trial *trial, struct tally *tally) {
  for (; tally->compared < trial->answered && !tally->is_refuted && goes_on(trial);
       tally->compared++) {
    size_t index = tally->compared;
    const struct test_case *test = &trial->cases.cases[index];
    int64_t cost = predict(trial, tally->mistake, test);
    if (cost == UNKNOWN_ANSWER) continue;
    if (differ(trial, cost, trial->answers[index])) {
      tally->is_refuted =
          !depends_on_move_order(tally->mistake) || fitting_order(trial, tally->mistake, index) < 0;
      tally->excused++;
    } else if (differ(trial, cost, test->steps)) {
      tally->telling++;
      tally->fresh += test->origin.number != 0;
    }
  }
  return !tally->is_refuted && goes_on(trial);
}

// Variations of one case may all share an accident of it, so a few of them prove little.
static bool has_enough_evidence(const struct tally *tally) {
  return tally->telling >= (tally->fresh >= LEAST_FRESH ? LEAST_TELLING : AMPLE_TELLING) &&
         tally->excused <= tally->telling / 8;
}

// ---- Running the program ----

// Gives it the cases that it has not had, as far as time allows, and drops the rest.
static void run_new_cases(struct trial *trial, double most_seconds) {
  const struct explain_request *request = trial->request;
  while (trial->answered < trial->cases.count && goes_on(trial)) {
    double left = most_seconds - trial->seconds;
    size_t count = MIN(trial->cases.count - trial->answered,
                       cases_per_file(trial->puzzle, request->limits.batch));
    while (count && (double)count * trial->seconds_per_case > left) count /= 2;
    if ((trial->is_out_of_time = !count)) break;

    struct run_request run = {
        .slice = subslice(slice_of(&trial->cases), trial->answered, trial->answered + count),
        .seconds = MIN(request->limits.seconds, MAX(left, USUAL_SECONDS)),
        .cancelled = request->cancelled};
    outcome_clear(&trial->outcome);
    double start = clock_seconds();
    trial->status = request->subject->run(request->subject, run, &trial->outcome, trial->error);
    double seconds = clock_seconds() - start;
    trial->seconds += seconds;
    trial->seconds_per_case = trial->answered ? seconds / (double)count : 0;
    trial->has_crashed = trial->outcome.verdicts & (CRASH | OUTPUT_LIMIT);
    trial->is_out_of_time = trial->outcome.verdicts & (TIME_LIMIT | MEMORY_LIMIT);
    if (!goes_on(trial) || trial->is_out_of_time) break;
    trial->answered +=
        read_answers(run.slice, &trial->outcome.output, &trial->answers[trial->answered]);
    if (trial->answers[trial->answered - 1] == UNREADABLE_ANSWER) break;
  }
  trial->cases.count = trial->answered;
}

// ---- Finding cases ----

// Changes a case a little. A puzzle need not be symmetric, so a mirror image is a new case too.
static bool vary(struct trial *trial, struct rollmaze_case *c, const struct rollmaze_case *seed) {
  struct random *random = &trial->random;
  struct splice splice = {.axis = random_percent(random, 50) ? ROWS : COLUMNS};
  int lines = line_count(seed, splice.axis), choice = random_below(random, 100);
  splice.change = lines < VARIED_SIDE && random_percent(random, 75) ? 1 : -1;
  splice.start = random_below(random, lines + (splice.change > 0));
  bool is_made = choice < 30 && splice_fits(seed, splice) ? edit_splice(c, seed, splice)
                 : choice >= 90                           ? edit_mirror(c, seed)
                                                          : case_copy(c, seed);
  if (!note_allocation(trial, is_made)) return false;
  for (int edits = random_between(random, 1, 3); edits; edits--) edit_at_random(c, random);
  return case_is_valid(c);
}

// Unless `mistake` is NULL, the generator searches for a case that exposes it. It may fail to make
// any case, for instance if the puzzle has no small ones.
static bool generate(struct trial *trial, struct rollmaze_case *c, const struct mistake *mistake) {
  struct rollmaze_error cause;
  uint64_t number = ++trial->generated;
  struct generator *generator = number % 3 ? trial->planted : trial->scatter;
  if (!generator) return false;
  trial->work += mistake ? CLIMB_WORK : 2 * CASE_WORK;
  rollmaze_status status = mistake ? generator_expose(generator, mistake, number, c, &cause)
                                   : generator_make(generator, number, c, &cause);
  if (status == ROLLMAZE_UNSUPPORTED) trial->work += CLIMB_WORK;
  if (status && status != ROLLMAZE_UNSUPPORTED)
    trial->status = status_from_library(&cause, trial->error);
  return !status;
}

static bool is_new(const struct trial *trial, const struct rollmaze_case *c) {
  for (size_t i = 0; i < trial->cases.count; i++)
    if (case_equals(&trial->cases.cases[i].c, c)) return false;
  return true;
}

enum source { BY_CHANCE, BY_VARYING, BY_CLIMBING };

// Makes a solved case after the last one, or returns NULL. Raising the count keeps it.
static struct test_case *propose(struct trial *trial, const struct tally *tally,
                                 enum source source) {
  struct test_case *test = batch_reserve(&trial->cases);
  if (!note_allocation(trial, test)) return NULL;
  trial->work += CASE_WORK;
  size_t seed = (size_t)tally->seeds[random_below(&trial->random, tally->seed_count)];
  bool is_made = source == BY_VARYING
                     ? vary(trial, &test->c, &trial->cases.cases[seed].c)
                     : generate(trial, &test->c, source == BY_CLIMBING ? tally->mistake : NULL);
  if (!is_made || !case_fits_judge(&test->c) || !is_new(trial, &test->c)) return NULL;
  test->origin = (struct origin){.number = source == BY_VARYING ? 0 : trial->generated};
  if ((trial->status = test_case_solve(test, &trial->solver, trial->error))) return NULL;
  return test->steps >= 0 || !promises_route(trial->puzzle) ? test : NULL;
}

static enum source choose_source(const struct tally *tally, int try) {
  if (try % 16 == 15 && tally->fresh < AMPLE_FRESH) return BY_CLIMBING;
  return try % 2 ? BY_VARYING : BY_CHANCE;
}

static bool may_search(struct trial *trial, int64_t end) {
  return trial->work < MIN(end, WORK) && trial->cases.count < MOST_CASES && goes_on(trial);
}

// Adds so many telling cases, and about as many others, in turn.
static void add_cases(struct trial *trial, struct tally *tally, int wanted) {
  int64_t end = trial->work + ROUND_WORK;
  for (int try = 0, telling = 0, controls = 0; telling < wanted && may_search(trial, end); try++) {
    enum source source = choose_source(tally, try);
    struct test_case *test = propose(trial, tally, source);
    int64_t cost = test ? predict(trial, tally->mistake, test) : UNKNOWN_ANSWER;
    if (cost == UNKNOWN_ANSWER) continue;
    bool is_dull = test->steps < 0 && controls % 4;
    if (differ(trial, cost, test->steps)) {
      tally->seeds[tally->seed_count++] = (int)trial->cases.count++;
      telling++;
    } else if (controls < telling + FIRST_TELLING && !is_dull) {
      trial->cases.count++;
      controls++;
    }
  }
}

// Adds a few cases on which the two mistakes differ. Returns whether it found any.
static bool add_splitting_cases(struct trial *trial, const struct tally *tally,
                                const struct mistake *rival) {
  size_t end = MIN(trial->cases.count + RIVAL_CASES, MOST_CASES);
  for (int try = 0; try < RIVAL_TRIES && trial->cases.count < end && goes_on(trial); try++) {
    struct test_case *test = propose(trial, tally, try % 2 ? BY_VARYING : BY_CHANCE);
    if (test && differ(trial, predict(trial, tally->mistake, test), predict(trial, rival, test)))
      trial->cases.count++;
  }
  return trial->cases.count > trial->answered;
}

// ---- The trial ----

static bool ask_program(struct trial *trial, struct tally *tally, double most_seconds) {
  run_new_cases(trial, most_seconds);
  while ((size_t)tally->seeds[tally->seed_count - 1] >= trial->answered) tally->seed_count--;
  return still_fits(trial, tally);
}

static bool is_suspect(struct trial *trial, struct tally *tally, const struct mistake *mistake) {
  *tally = (struct tally){.mistake = mistake, .seed_count = 1};
  return fitting_order(trial, mistake, 0) >= 0 && still_fits(trial, tally);
}

static bool passes_trial(struct trial *trial, struct tally *tally) {
  for (int wanted = FIRST_TELLING; tally->telling < MOST_TELLING; wanted *= 4) {
    bool had_enough = has_enough_evidence(tally);
    add_cases(trial, tally, MIN(wanted, MOST_TELLING - tally->telling));
    int before = tally->telling;
    if (!ask_program(trial, tally, had_enough ? USUAL_SECONDS : trial->most_seconds)) return false;
    if (trial->is_out_of_time || tally->telling == before || wanted > MOST_TELLING) break;
  }
  return has_enough_evidence(tally);
}

// Two mistakes that no case tells apart are one in other words, and the first is named.
static bool beats_rivals(struct trial *trial, struct tally *tally) {
  const struct mistake *end = trial->mistakes.items + trial->mistakes.count;
  for (const struct mistake *mistake = trial->mistakes.items; mistake < end; mistake++) {
    struct tally rival;
    if (mistake == tally->mistake || !is_suspect(trial, &rival, mistake) ||
        !add_splitting_cases(trial, tally, mistake))
      continue;
    if (!ask_program(trial, tally, trial->most_seconds) || still_fits(trial, &rival)) return false;
  }
  return goes_on(trial);
}

static void name_mistake(struct trial *trial, const struct tally *tally,
                         struct explanation *explanation) {
  int order = fitting_order(trial, tally->mistake, 0);
  if (trial->status) return;
  memcpy(explanation->sentence, tally->mistake->sentence, sizeof explanation->sentence);
  explanation->cases = tally->telling;
  trial->status = explanation_find_route(explanation, tally->mistake, order,
                                         &trial->request->failed->c, trial->error);
}

// The puzzle's own mistakes come first, since it has the best words for them.
static void try_mistakes(struct trial *trial, struct explanation *explanation) {
  const struct mistake *end = trial->mistakes.items + trial->mistakes.count;
  for (int is_own = 1; is_own >= 0; is_own--)
    for (const struct mistake *mistake = trial->mistakes.items; mistake < end; mistake++) {
      struct tally tally;
      if ((mistake->kind == OWN_MISTAKE) != is_own || !is_suspect(trial, &tally, mistake) ||
          !passes_trial(trial, &tally) || !beats_rivals(trial, &tally))
        continue;
      name_mistake(trial, &tally, explanation);
      return;
    }
}

// Returns NULL, with no failure, if the puzzle has no such cases.
static struct generator *open_family(struct trial *trial, const char *family) {
  const struct layout *layout = &trial->puzzle->layout;
  struct point low = layout->smallest, high = layout->largest;
  int side = GENERATED_SIDE + (trial->puzzle->description->border ? 2 : 0);
  struct gen_options options = {
      .family = family,
      .smallest = low,
      .largest = {MIN(high.x, MAX(low.x, side)), MIN(high.y, MAX(low.y, side))},
      .density = ANY_DENSITY};
  struct rollmaze_error cause;
  struct generator *generator = generator_new(trial->puzzle, &options, &cause);
  if (generator) generator_limit_attempts(generator, 16);
  note_allocation(trial, generator || cause.status != ROLLMAZE_NO_MEMORY);
  return generator;
}

static void hold_trial(struct trial *trial, struct explanation *explanation) {
  const struct test_case *failed = trial->request->failed;
  if (!note_allocation(trial, batch_add(&trial->cases, (struct slice){failed, 1}))) return;
  run_new_cases(trial, trial->most_seconds);
  if (!trial->answered || !differ(trial, trial->answers[0], failed->steps)) return;
  // Every mistake has an answer for a case that can have no route, and whose route has a cost.
  if (trial->answers[0] == UNREADABLE_ANSWER && !promises_route(trial->puzzle) && failed->steps)
    return;
  struct rollmaze_error cause;
  if (list_mistakes(trial->puzzle, &trial->mistakes, &cause))
    trial->status = status_from_library(&cause, trial->error);
  trial->planted = open_family(trial, "planted");
  trial->scatter = open_family(trial, "scatter");
  try_mistakes(trial, explanation);
}

enum status explain(const struct explain_request *request, struct explanation *explanation,
                    struct error *error) {
  struct trial *trial = calloc(1, sizeof *trial);
  if (!trial) return status_no_memory(error);
  trial->request = request;
  trial->puzzle = request->failed->c.puzzle;
  trial->error = error;
  trial->most_seconds = MAX(UTMOST_SECONDS, request->limits.seconds / 2);
  trial->random = random_for_case(&request->failed->c);
  hold_trial(trial, explanation);

  enum status status = trial->status;
  if (status) explanation_free(explanation);
  generator_free(trial->planted);
  generator_free(trial->scatter);
  mistaken_search_free(&trial->search);
  solver_free(&trial->solver);
  batch_free(&trial->cases);
  outcome_free(&trial->outcome);
  free(trial);
  return status;
}
