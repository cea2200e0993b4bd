#include "judge/limits.h"

#include <inttypes.h>
#include <stdio.h>

#include "model/judge.h"

// For a puzzle whose judge states none.
enum { DEFAULT_SECONDS = 2, DEFAULT_MEMORY_MIB = 512 };

struct limits limits_with_defaults(struct limits given, const struct puzzle *puzzle) {
  const struct rm_judge *judge = &puzzle->description->judge;
  struct limits limits = given;
  limits.judge = judge;
  if (given.seconds <= 0) {
    limits.time_origin = judge->seconds > 0 ? LIMIT_OF_JUDGE : LIMIT_DEFAULT;
    limits.seconds = judge->seconds > 0 ? judge->seconds : DEFAULT_SECONDS;
  }
  if (!given.memory_mib) {
    limits.memory_origin = judge->memory_mib ? LIMIT_OF_JUDGE : LIMIT_DEFAULT;
    limits.memory_mib = (uint64_t)(judge->memory_mib ? judge->memory_mib : DEFAULT_MEMORY_MIB);
  }
  if (!given.spacing) limits.spacing = spacing_of_judge(judge);
  return limits;
}

struct limits limits_for_language(struct limits limits, const char *language) {
  const struct rm_allowance *allowance = judge_allowance(limits.judge, language);
  if (!allowance || limits.language) return limits;
  limits.language = allowance->language;
  if (limits.time_origin != LIMIT_GIVEN)
    limits.seconds = limits.seconds * MAX(allowance->time_factor, 1) + allowance->more_seconds;
  if (limits.memory_origin != LIMIT_GIVEN)
    limits.memory_mib = limits.memory_mib * (uint64_t)MAX(allowance->memory_factor, 1) +
                        (uint64_t)allowance->more_mib;
  return limits;
}

static const char *judge_name(const struct rm_judge *judge) {
  return judge->name ? judge->name : "the judge";
}

static struct phrase limit_text(const struct limits *limits, const char *amount,
                                enum limit_origin origin, const char *option) {
  if (origin == LIMIT_GIVEN) return phrase("%s, the limit that %s gives", amount, option);
  return phrase("%s, %s%s limit%s%s (%s changes it)", amount,
                origin == LIMIT_OF_JUDGE ? judge_name(limits->judge) : "rollmaze",
                origin == LIMIT_OF_JUDGE ? "'s" : "'s default", limits->language ? " for " : "",
                limits->language ? limits->language : "", option);
}

struct phrase time_limit_text(const struct limits *limits) {
  return limit_text(limits, phrase("%g s", limits->seconds).text, limits->time_origin,
                    "--time-limit");
}

struct phrase memory_limit_text(const struct limits *limits) {
  return limit_text(limits, phrase("%" PRIu64 " MiB", limits->memory_mib).text,
                    limits->memory_origin, "--memory-limit");
}

void describe_judge(const struct puzzle *puzzle, struct text *out) {
  struct limits limits = limits_with_defaults((struct limits){0}, puzzle);
  text_printf(out, "Time: %s.\nMemory: %s.\n", time_limit_text(&limits).text,
              memory_limit_text(&limits).text);
  for (size_t i = 0; i < COUNT_OF(limits.judge->allowances); i++) {
    struct limits more = limits_for_language(limits, limits.judge->allowances[i].language);
    if (more.language)
      text_printf(out, "%s gets %g s and %" PRIu64 " MiB.\n", more.language, more.seconds,
                  more.memory_mib);
  }
  text_printf(out, "%s (--spacing changes that).\n",
              limits.spacing == EXACT_SPACING ? "Blanks and line breaks must be exact"
                                              : "The output is compared word by word");
}
