#include "cli/gen_options.h"

#include <inttypes.h>
#include <time.h>
#include <unistd.h>

#include "base/random.h"
#include "cli/output.h"

// Nine digits at most, so that it is easy to copy.
static uint64_t random_seed(void) {
  struct timespec now;
  clock_gettime(CLOCK_REALTIME, &now);
  uint64_t nanoseconds = (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
  struct random random = random_stream(nanoseconds, (uint64_t)getpid());
  return (uint64_t)random_below(&random, 1000000000);
}

const char *parse_seed(const char *text, void *field) {
  uint64_t *seed = field;
  if (read_whole_number(text, 0, UINT64_MAX, seed)) return NULL;
  if (strcmp(text, "random") != 0) return "a whole number from 0 to 2^64 - 1, or 'random'";
  *seed = random_seed();
  print_message("drew --seed %" PRIu64, *seed);
  return NULL;
}

// Reads WxH. Returns what follows it, or NULL.
static const char *scan_size(const char *text, struct point *size) {
  uint64_t width, height;
  text = scan_number(text, MAX_SIDE, &width);
  if (!text || (*text != 'x' && *text != 'X')) return NULL;
  text = scan_number(text + 1, MAX_SIDE, &height);
  if (!text || !width || !height) return NULL;
  *size = (struct point){(int)width, (int)height};
  return text;
}

static const char *parse_sizes(const char *text, void *field) {
  struct point smallest = {0};
  const char *end = scan_size(text, &smallest);
  struct point largest = smallest;
  if (end && starts_with(end, "..")) end = scan_size(end + 2, &largest);
  if (!end || *end) return "WxH or WxH..WxH, with sides from 1 to 4096";
  if (smallest.x > largest.x || smallest.y > largest.y) return "the smaller width and height first";
  struct gen_options *options = field;
  options->smallest = smallest;
  options->largest = largest;
  return NULL;
}

static const char *parse_percent(const char *text, void *field) {
  uint64_t percent;
  if (!read_whole_number(text, 0, 100, &percent)) return "a whole number from 0 to 100";
  *(int *)field = (int)percent;
  return NULL;
}

#define FIELD(name) .offset = offsetof(struct gen_settings, name)

const struct cli_option gen_option_group[] = {
    {"seed", "S", parse_seed, FIELD(options.seed), .help = "a number, or 'random' (default 1)"},
    {"count", "N", parse_count, FIELD(count), .help = "how many cases"},
    {"first", "I", parse_count, FIELD(first), .help = "start at case number I (default 1)"},
    {"size", "WxH[..WxH]", parse_sizes, FIELD(options),
     .help = "width by height, or a range (default: all that the judge allows)"},
    {"family", "F", parse_string, FIELD(options.family),
     .help = "the kind of case (default: mix; 'rollmaze gen --help' lists them)"},
    {"density", "PERCENT", parse_percent, FIELD(options.density),
     .help = "the share of walls, in families that scatter them"},
    {"solvable", FIELD(options.solvable), .help = "only cases that have a route"},
    {"map", "FILE", parse_string, FIELD(options.map),
     .help = "take the terrain from a Moving AI map"},
    {0},
};

bool gen_settings_are_default(const struct gen_settings *gen) {
  static const struct gen_settings usual = GEN_SETTINGS_DEFAULT;
  const struct gen_options *chosen = &gen->options;
  return gen->first == usual.first && !gen->count && chosen->seed == usual.options.seed &&
         !chosen->family && !chosen->largest.x && chosen->density == ANY_DENSITY &&
         !chosen->solvable && !chosen->map;
}

void check_case_numbers(const struct gen_settings *gen) {
  if (gen->count > (uint64_t)INT64_MAX - gen->first + 1)
    refuse_usage("--first and --count go beyond case 2^63 - 1");
}
