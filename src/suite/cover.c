// The candidates are small generated cases. Each file is made for the requirement that has been met
// least often, and of those the one that the fewest candidates meet. It takes the candidates that
// meet that requirement and do the most for the others. Files that are left over meet the rarest
// requirements again, since a real program's mistake is seldom exactly one of the list.
#include "suite/cover.h"

#include <limits.h>

#include "base/list.h"
#include "os/memory.h"
#include "suite/requirements.h"

enum { MOST_ROUNDS = 6, WORK = 8000000, MOST_CLIMBS = 48, MOST_TURNS = 16, FEW_CASES = 3 };
enum { CASES_FOR_A_REQUIREMENT = 6, MIXED_FILES = 2, MIXED_CASES = 80, ENOUGH_CASES = 24 };

// One round of candidates. The mix may search for mistakes, and the others are cheap.
static const struct {
  const char *family;
  int side;
  uint64_t count;
} families[] = {{"mix", 12, 67},  {"edge", 3, 4},      {"planted", 8, 8},
                {"barely", 8, 4}, {"near-miss", 8, 4}, {"scatter", 8, 8}};

struct candidate {
  int first, end; // in `met_by_candidates`
  bool is_taken;
};

struct cover {
  struct sampler *sampler;
  struct suite *suite;
  struct requirements requirements;
  int times_met[MAX_REQUIREMENTS]; // by the suite
  int times_named[MAX_MISTAKES];   // as the purpose of a file
  struct batch cases, file;
  LIST_OF(struct candidate) candidates; // one for each of the cases
  LIST_OF(int) met_by_candidates;
};

// Finds the requirements of each case that is no candidate yet. Where a file holds one case, all of
// them are worth knowing.
static void add_new_candidates(struct cover *cover) {
  int enough = cover->suite->puzzle->most_cases == 1 ? INT_MAX : ENOUGH_CASES;
  while ((size_t)cover->candidates.count < cover->cases.count && !cover->sampler->status) {
    struct slice earlier = {cover->cases.cases, (size_t)cover->candidates.count};
    const struct test_case *test = &cover->cases.cases[earlier.count];
    bool met[MAX_REQUIREMENTS] = {0};
    if (!slice_holds(earlier, &test->c))
      requirements_met(cover->sampler, &cover->requirements, test, enough, met);
    int first = cover->met_by_candidates.count;
    for (int i = 0; i < cover->requirements.count; i++)
      if (met[i]) LIST_ADD(cover->met_by_candidates, i);
    LIST_ADD(cover->candidates,
             (struct candidate){.first = first, .end = cover->met_by_candidates.count});
  }
}

static void gather_candidates(struct cover *cover) {
  struct sampler *sampler = cover->sampler;
  const struct puzzle *puzzle = sampler->puzzle;
  const struct rm_example *examples = puzzle->description->examples;
  for (size_t i = 1; i < COUNT_OF(puzzle->description->examples) && examples[i].input; i++)
    sample_text(sampler, examples[i].input, &cover->cases);
  int64_t work_limit = sampler->work + WORK;
  for (uint64_t round = 0; round < MOST_ROUNDS && sampler->work < work_limit; round++) {
    for (size_t i = 0; i < COUNT_OF(families); i++)
      sample_generated(sampler,
                       (struct sample){.family = families[i].family,
                                       .sizes = sizes_up_to(puzzle, families[i].side),
                                       .skipped = round * families[i].count,
                                       .count = families[i].count},
                       &cover->cases);
    add_new_candidates(cover);
  }
}

// The first requirement of a mistake is to expose it in any way.
static bool is_scarce(const struct requirements *requirements, int index) {
  const struct requirement *requirement = &requirements->items[index];
  return requirement->mistake && (!index || requirement->mistake != requirement[-1].mistake) &&
         requirement->case_count < FEW_CASES;
}

// The mix may not have come to a mistake, and a climb may fail. One against a mistake
// that depends on the order of the moves takes far longer, so those get few turns.
static void climb_against_scarce_mistakes(struct cover *cover) {
  enum { SIDE = 14, SLOW_TURNS = 2 };
  struct sample sample = {
      .family = "scatter", .sizes = sizes_up_to(cover->suite->puzzle, SIDE), .count = 1};
  for (int climbs = 0; sample.skipped < MOST_TURNS && climbs < MOST_CLIMBS; sample.skipped++)
    for (int i = 0; i < cover->requirements.count; i++) {
      if (!is_scarce(&cover->requirements, i)) continue;
      sample.target = cover->requirements.items[i].mistake;
      if (depends_on_move_order(sample.target) && sample.skipped >= SLOW_TURNS) continue;
      sample_generated(cover->sampler, sample, &cover->cases);
      add_new_candidates(cover);
      climbs++;
    }
}

// The files that are there already have the bounds of the sides, which no small case can have.
static void count_earlier_files(struct cover *cover) {
  bool met[MAX_REQUIREMENTS];
  for (int i = 0; i < cover->suite->count; i++) {
    requirements_met(cover->sampler, &cover->requirements, cover->suite->files[i].cases.cases, 0,
                     met);
    for (int requirement = 0; requirement < cover->requirements.count; requirement++)
      cover->times_met[requirement] += met[requirement];
  }
}

// To meet a requirement for the first time is worth more than all else. Beyond that, a requirement
// is worth more the rarer it is, and less each time that it is met.
static int64_t worth(const struct cover *cover, int index) {
  const struct requirement *requirement = &cover->requirements.items[index];
  int64_t times = cover->times_met[index],
          value = (INT64_C(1) << 24) / (requirement->case_count + 16);
  if (requirement->kind == ROUTE_FEATURE) return value / (4 * (times + 1) * (times + 1));
  if (!times) return value + (INT64_C(1) << 32);
  return requirement->mistake ? value / times : 0;
}

enum { ANY_REQUIREMENT = -1 };

// Moves the best candidate that meets the requirement into the file. Returns false if there is
// none.
static bool take_best(struct cover *cover, int requirement) {
  const int *met = cover->met_by_candidates.items;
  int best = 0;
  int64_t best_gain = -1;
  for (int i = 0; i < cover->candidates.count; i++) {
    const struct candidate *candidate = &cover->candidates.items[i];
    if (candidate->is_taken) continue;
    bool is_eligible = false;
    int64_t gain = 0;
    for (int j = candidate->first; j < candidate->end; j++) {
      is_eligible |= requirement == ANY_REQUIREMENT || requirement == met[j];
      gain += worth(cover, met[j]);
    }
    if (is_eligible && gain > best_gain) best = i, best_gain = gain;
  }
  if (best_gain < 0) return false;
  struct candidate *taken = &cover->candidates.items[best];
  taken->is_taken = true;
  for (int j = taken->first; j < taken->end; j++) cover->times_met[met[j]]++;
  batch_add(&cover->file, (struct slice){&cover->cases.cases[best], 1});
  return true;
}

static void fill_file(struct cover *cover, int requirement, size_t most_cases) {
  batch_clear(&cover->file);
  while (cover->file.count < cases_per_file(cover->suite->puzzle, most_cases))
    if (!take_best(cover, requirement)) break;
}

// Returns the requirement that the next file should meet, or ANY_REQUIREMENT if all that can be met
// have been.
static int rarest_unmet_requirement(const struct cover *cover) {
  int rarest = ANY_REQUIREMENT;
  for (int i = 0; i < cover->requirements.count - ROUTE_FEATURES; i++) {
    int case_count = cover->requirements.items[i].case_count;
    if (case_count && !cover->times_met[i] &&
        (rarest == ANY_REQUIREMENT || case_count < cover->requirements.items[rarest].case_count))
      rarest = i;
  }
  return rarest;
}

static int *times_named(struct cover *cover, const struct requirement *requirement) {
  return &cover->times_named[requirement->mistake - cover->requirements.mistakes.items];
}

static void add_file(struct cover *cover, const struct requirement *requirement) {
  SCOPED(text) purpose = {0};
  requirement_describe(requirement, &purpose);
  if (requirement->mistake && (*times_named(cover, requirement))++)
    text_add_string(&purpose, ", once more");
  suite_add(cover->suite, slice_of(&cover->file), purpose.bytes);
}

static bool is_better_name(struct cover *cover, const struct requirement *requirement,
                           const struct requirement *other) {
  if (!requirement->mistake || !other->mistake) return requirement->mistake;
  int lead = *times_named(cover, requirement) - *times_named(cover, other);
  return lead ? lead < 0 : requirement->case_count < other->case_count;
}

// A spare file of one case exposes several mistakes, and is named for one that few others are.
static void add_spare_file(struct cover *cover) {
  int before[MAX_REQUIREMENTS];
  memcpy(before, cover->times_met, sizeof before);
  fill_file(cover, ANY_REQUIREMENT, 1);
  const struct requirement *chief = &cover->requirements.items[cover->requirements.count - 1];
  for (int i = 0; i < cover->requirements.count; i++)
    if (cover->times_met[i] > before[i] &&
        is_better_name(cover, &cover->requirements.items[i], chief))
      chief = &cover->requirements.items[i];
  add_file(cover, chief);
}

static void add_files(struct cover *cover) {
  struct suite *suite = cover->suite;
  bool has_mixed_files = cases_per_file(suite->puzzle, 0) > 1;
  int requirement, room = MAX_SUITE_FILES - suite->count;
  for (; room > has_mixed_files * MIXED_FILES &&
         (requirement = rarest_unmet_requirement(cover)) != ANY_REQUIREMENT;
       room--) {
    fill_file(cover, requirement, CASES_FOR_A_REQUIREMENT);
    add_file(cover, &cover->requirements.items[requirement]);
  }
  for (size_t mixed = 0; room > 0 && mixed < (size_t)MIXED_FILES * MIXED_CASES; room--) {
    int index = suite->count;
    bool is_spare = rarest_unmet_requirement(cover) == ANY_REQUIREMENT;
    if (has_mixed_files) {
      fill_file(cover, ANY_REQUIREMENT, MIXED_CASES);
      suite_add(suite, slice_of(&cover->file), "small boards, with many kinds of route");
    } else {
      add_spare_file(cover);
    }
    mixed += cover->file.count;
    if (suite->count > index) suite->files[index].is_spare = is_spare;
  }
}

static void list_unexposed(struct cover *cover) {
  struct suite *suite = cover->suite;
  const struct mistake_list *mistakes = &cover->requirements.mistakes;
  bool is_exposed[MAX_MISTAKES] = {0};
  for (int i = 0; i < cover->requirements.count; i++)
    if (cover->requirements.items[i].mistake && cover->times_met[i])
      is_exposed[cover->requirements.items[i].mistake - mistakes->items] = true;

  for (int i = 0; i < mistakes->count; i++)
    if (!is_exposed[i]) strings_add(&suite->unexposed, mistakes->items[i].sentence);
}

void add_covering_files(struct sampler *sampler, struct suite *suite) {
  if (sampler->status) return; // an earlier file may have no case
  struct cover *cover = allocate(1, sizeof *cover);
  cover->sampler = sampler;
  cover->suite = suite;
  requirements_list(sampler, &cover->requirements);
  count_earlier_files(cover);
  gather_candidates(cover);
  climb_against_scarce_mistakes(cover);
  if (!sampler->status) add_files(cover);
  if (!sampler->status) list_unexposed(cover);
  batch_free(&cover->cases);
  batch_free(&cover->file);
  LIST_FREE(cover->candidates);
  LIST_FREE(cover->met_by_candidates);
  free(cover);
}
