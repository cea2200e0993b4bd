#include "gen/gen.h"

#include <stdlib.h>

#include "core/random.h"

struct generator {
  const struct puzzle *puzzle;
  struct gen_options options;
};

static const char *const families[] = {"mix1",  "scatter", "open",    "maze",
                                       "rooms", "long",    "planted", "near-miss",
                                       "edge",  "tiny",    "map",     "unreachable"};

struct generator *generator_new(const struct puzzle *puzzle, const struct gen_options *options,
                                struct rollmaze_error *error) {
  struct generator settled = {puzzle, *options};
  if (!options->family) settled.options.family = families[0];
  if (!options->largest.x) {
    settled.options.smallest = (struct point){1, 1};
    settled.options.largest = (struct point){puzzle->judge_side, puzzle->judge_side};
  }
  size_t i = 0;
  while (i < COUNT_OF(families) && strcmp(families[i], settled.options.family) != 0) i++;
  if (i == COUNT_OF(families)) {
    error_set(error, ROLLMAZE_UNSUPPORTED, "there is no family '%.40s'", options->family);
    return NULL;
  }
  if (settled.options.largest.x * settled.options.largest.y < puzzle->mark_count) {
    error_set(error, ROLLMAZE_UNSUPPORTED, "a board needs %d squares", puzzle->mark_count);
    return NULL;
  }
  struct generator *generator = malloc(sizeof *generator);
  if (generator)
    *generator = settled;
  else
    error_no_memory(error);
  return generator;
}

void generator_free(struct generator *generator) { free(generator); }

const char *generator_family(const struct generator *generator) {
  return generator->options.family;
}

rollmaze_status generator_make(struct generator *generator, uint64_t number,
                               struct rollmaze_case *c, struct rollmaze_error *error) {
  const struct gen_options *options = &generator->options;
  struct random random = random_stream(options->seed, number);
  int width, height, marks = generator->puzzle->mark_count;
  do {
    width = random_between(&random, options->smallest.x, options->largest.x);
    height = random_between(&random, options->smallest.y, options->largest.y);
  } while (width * height < marks);
  c->puzzle = generator->puzzle;
  if (!grid_reset(&c->grid, width, height, true)) return error_no_memory(error);
  int density = options->density == ANY_DENSITY ? random_below(&random, 35) : options->density;
  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++)
      grid_set(&c->grid, (struct point){x, y}, !random_percent(&random, density));
  for (int mark = 0; mark < marks; mark++) {
    do {
      c->marks[mark].x = random_below(&random, width);
      c->marks[mark].y = random_below(&random, height);
    } while (case_mark_at(c, c->marks[mark]) != mark);
    grid_set(&c->grid, c->marks[mark], true);
  }
  for (int i = 0; i < order_length(c->puzzle); i++) {
    int other = random_below(&random, i + 1);
    c->order[i] = c->order[other];
    c->order[other] = (uint8_t)(i + 1);
  }
  return ROLLMAZE_OK;
}
