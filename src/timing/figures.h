// Figures as text, with no more digits than were measured.
#pragma once

#include <jansson.h>

#include "base/base.h"
#include "base/phrase.h"

// Rounded to a multiple of 10 to the power of `place`, with commas between the thousands.
struct phrase figure_to_place(double value, int place);

// Its last digit is the first that the spread, a share of the value, leaves in doubt.
struct phrase measured_figure(double value, double spread);

struct phrase percent_figure(double share);
struct phrase start_up_figure(double seconds);

// Of a result in results.json: its time or its instructions for a case, a bound, or else its
// status.
struct phrase figure_a_case(const json_t *result);
