// An aim is something that a case of a suite should do: expose a mistake, have a field at one of
// its bounds, or have a certain kind of answer.
#pragma once

#include "gen/mistakes.h"
#include "suite/sampler.h"

enum aim_kind {
  EXPOSES,       // `mistake`, when it is made with `options`
  MATTERS_AT,    // the same for a misread number, which is at the bound that the mistake leaves
  AT_LEAST,      // `field` has its lowest value
  AT_MOST,       // or its highest
  HAS_WORD,      // or the word at position `value`
  HAS_COST,      // `value`, which may be ROLLMAZE_UNREACHABLE
  IS_SMALLEST,   // both sides are at their lowest
  ROUTE_FEATURE, // see aims_met
};

struct aim {
  enum aim_kind kind;
  const struct mistake *mistake;
  struct mistake_options options;
  const struct field *field;
  int value;
  int supply; // how many cases aims_met has found to meet it
};

enum { MOVE_ORDERS = 6, ROUTE_FEATURES = 509 };
enum { MAX_AIMS = MAX_MISTAKES * MOVE_ORDERS + 8 * MAX_FIELDS + ROUTE_FEATURES };

// The aims of one mistake stand together, and the route features come last.
struct aims {
  struct mistake_list mistakes;
  struct aim items[MAX_AIMS];
  int count;
};

void aims_list(struct sampler *sampler, struct aims *aims);

// Sets met[i] for each aim that a small case meets. A mistake whose supply has reached `enough` is
// not searched for.
//
// The features of the route stand in for the mistakes that nobody has listed. One is a kind of
// move, or two in a row: a program that gets it wrong must lose some route that has it.
void aims_met(struct sampler *sampler, struct aims *aims, const struct test_case *test, int enough,
              bool met[MAX_AIMS]);

// Appends the purpose of a file that is there for this aim.
void aim_describe(const struct aim *aim, struct text *out);
