// On any valid case, all engines and instruction sets agree, and their paths replay by the rules.
#include "format/writer.h"
#include "fuzz/boards.h"
#include "gen/gen.h"
#include "puzzles/list.h"
#include "search/engine.h"

// The reference would take nearly all the time, so it gets few of the larger grids.
enum { ALWAYS_WITH_REFERENCE = 36, ALWAYS_WITH_PATHS = 400, OTHERWISE_ONE_IN = 32 };

// Saves the case of a finding as a file that `rollmaze solve` reads.
static void save_if_asked(const struct rollmaze_case *c) {
  const char *name = getenv("ROLLMAZE_SAVE_CASE");
  if (!name) return;
  struct text text = {0};
  file_write(c, &text);
  FILE *file = fopen(name, "w");
  REQUIRE(file && fputs(text.bytes, file) >= 0 && fclose(file) == 0);
  text_free(&text);
}

// Starts from a case that mutation alone would hardly reach, such as a late second arrival.
// Returns false if the puzzle has no such family.
static bool generate_case(struct data_provider *provider, struct rollmaze_case *c) {
  static const char *const families[] = {"tricky", "tricky", "planted", "long", "maze"};
  const char *family = families[consume_in_range(provider, 0, COUNT_OF(families) - 1)];
  struct gen_options options = {.family = family, .density = ANY_DENSITY};
  if (consume_bool(provider)) { // corridors across the corners of tiles
    options.smallest = (struct point){33, 33};
    options.largest = (struct point){60, 60};
  }
  struct rollmaze_error error;
  struct generator *generator = generator_new(c->puzzle, &options, &error);
  bool is_made = generator && !generator_make(generator, 1 + consume_bytes(provider, 2), c, &error);
  generator_free(generator);
  return is_made;
}

static int64_t solve(struct solver *solver, struct method method, const struct rollmaze_case *c,
                     bool wants_path) {
  int64_t steps;
  const char *path = NULL;
  REQUIRE(solver_run(solver, method, c, &steps, wants_path ? &path : NULL) == ROLLMAZE_OK);
  REQUIRE((path != NULL) == (wants_path && steps != ROLLMAZE_UNREACHABLE));
  if (path) REQUIRE(path_cost(c, path) == steps);
  return steps;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  struct data_provider provider = {data, size};
  struct rollmaze_case c = {.puzzle = consume_puzzle(&provider)};
  int style = consume_byte(&provider);
  bool is_generated = style >= 192;
  bool is_thorough = !is_generated && (style + 1) % OTHERWISE_ONE_IN == 0;
  if (!is_generated || !generate_case(&provider, &c)) consume_case(&provider, &c);
  consume_wall_flips(&provider, &c);
  save_if_asked(&c);
  int squares = is_thorough ? 0 : c.grid.width * c.grid.height;

  // Tracing takes far longer than a search, so the automata last from one input to the next.
  static struct traced_memory *kept[BUILTIN_COUNT];
  struct traced_memory **traced = &kept[builtin_named(c.puzzle->name)];
  struct solver solver = {.traced = *traced};
  struct method methods[MAX_METHODS];
  int64_t steps = solve(&solver, auto_method(c.puzzle), &c, squares <= ALWAYS_WITH_PATHS);
  for (size_t i = 0, count = list_methods(c.puzzle, methods); i < count; i++) {
    const struct engine *engine = methods[i].engine;
    if (engine_takes(engine, &c) &&
        (engine != &reference_engine || squares <= ALWAYS_WITH_REFERENCE))
      REQUIRE(solve(&solver, methods[i], &c, engine == &reference_engine) == steps);
  }
  *traced = solver.traced;
  solver.traced = NULL;
  solver_free(&solver);
  case_free(&c);
  return 0;
}
