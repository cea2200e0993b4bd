#include "timing/figures.h"

#include <ctype.h>
#include <stdio.h>

#include "timing/results.h"

static double power_of_ten(int exponent) {
  double power = 1;
  for (int i = 0; i < abs(exponent); i++) power *= 10;
  return exponent < 0 ? 1 / power : power;
}

// The power of ten of the first digit.
static int magnitude(double value) {
  return (int)strtol(strchr(phrase("%.8e", value).text, 'e') + 1, NULL, 10);
}

// A `bias` of 0 rounds down, one half to the nearest, and nearly 1 up.
static double rounded(double value, int place, double bias) {
  return (double)(int64_t)(value / power_of_ten(place) + bias) * power_of_ten(place);
}

struct phrase figure_to_place(double value, int place) {
  char digits[40];
  struct phrase figure;
  snprintf(digits, sizeof digits, "%.*f", MAX(-place, 0), rounded(value, place, 0.5));
  const size_t whole = strcspn(digits, ".");
  char *end = figure.text;
  for (size_t i = 0; digits[i]; *end++ = digits[i++])
    if (i && i < whole && (whole - i) % 3 == 0) *end++ = ',';
  *end = '\0';
  return figure;
}

// A few runs may agree by chance, so no spread counts as less than 1%.
static int last_place(double value, double spread) {
  return magnitude(value * MIN(MAX(spread, 0.01), 1));
}

struct phrase measured_figure(double value, double spread) {
  return figure_to_place(value, last_place(value, spread));
}

struct phrase percent_figure(double share) {
  return share < 0.005 ? (struct phrase){"< 1%"}
                       : phrase("%s%%", figure_to_place(share * 100, 0).text);
}

struct phrase start_up_figure(double seconds) {
  const double milliseconds = seconds * 1000;
  const int place = MAX(magnitude(milliseconds + 0.1) - 1, -1);
  return phrase("%s ms", figure_to_place(milliseconds, place).text);
}

// In the unit that suits the seconds once they are rounded.
static struct phrase duration(const char *sign, double seconds, int place, double bias) {
  static const char *const units[] = {" s", " ms", " us", " ns"};
  seconds = rounded(seconds, place, bias);
  const int unit = MIN(MAX((2 - magnitude(seconds)) / 3, 0), 3);
  const struct phrase number = figure_to_place(seconds * power_of_ten(3 * unit), place + 3 * unit);
  return phrase("%s%s%s", sign, number.text, units[unit]);
}

// A bound has two digits, and is rounded to its safe side.
struct phrase figure_a_case(const json_t *result) {
  const double time = number_in(result, "per_case"), count = number_in(result, "instructions");
  const double most = number_in(result, "at_most"), least = number_in(result, "at_least");
  if (count > 0) return figure_to_place(count, MAX(magnitude(count) - 3, 0));
  if (time > 0) return duration("", time, last_place(time, number_in(result, "spread")), 0.5);
  if (most > 0) return duration("< ", most, magnitude(most) - 1, 0.999999);
  if (least > 0) return duration("> ", least, magnitude(least) - 1, 0.000001);
  struct phrase status = phrase("%s", string_in(result, "status"));
  for (char *letter = status.text; *letter; letter++) *letter = (char)toupper((uint8_t)*letter);
  return status;
}
