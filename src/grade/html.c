#include "grade/html.h"

#include <ctype.h>

#include "base/utf8.h"
#include "grade/tables.h"
#include "os/embedded.h"

static void add_text(struct text *out, const char *bytes, size_t size) {
  SCOPED(text) safe = {0};
  text_add_printable(&safe, bytes, size);
  text_add_markup(out, safe.bytes, safe.size);
}

void html_add(struct text *out, const char *before, const char *text, const char *after) {
  text_add_string(out, before);
  if (text) add_text(out, text, strlen(text));
  text_add_string(out, after);
}

// Appends nothing for NULL.
static void add_listing(struct text *out, const char *title, const char *text) {
  if (!text) return;
  text_printf(out, "<div><h3>%s</h3><pre>\n%s", title, *text ? "" : "<i>(nothing)</i>");
  while (*text) {
    size_t size = strcspn(text, "\t\r\n");
    add_text(out, text, size);
    text += size;
    if (*text) text_add(out, text++, 1);
  }
  text_add_string(out, "</pre></div>\n");
}

void html_add_verdict(struct text *out, const char *verdict) {
  html_add(out, "<span class=\"verdict ", verdict ? verdict : "none", "\" title=\"");
  html_add(out, "", grade_verdict_name(verdict), "\">");
  html_add(out, "", verdict ? verdict : "-", "</span>");
}

void html_add_capitalised(struct text *out, const char *text) {
  bool is_small = islower((unsigned char)*text);
  if (is_small) text_printf(out, "%c", toupper((unsigned char)*text));
  html_add(out, "", text + is_small, "");
}

const char *html_puzzle_title(const struct scheme *scheme) {
  const rm_puzzle *description = scheme->tests->puzzle->description;
  return description->title && *description->title ? description->title : description->name;
}

void html_start(struct text *out, const struct scheme *scheme, const char *subject) {
  text_printf(out,
              "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
              "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
              "<meta http-equiv=\"Content-Security-Policy\" "
              "content=\"default-src 'none'; style-src 'unsafe-inline'\">\n<style>\n%s</style>\n",
              embedded_file("grade/pages.css"));
  html_add(out, "<title>", subject, ": ");
  html_add(out, "", html_puzzle_title(scheme), "</title>\n");
}

static void add_weights(struct text *out, const struct scheme *scheme) {
  double weights[TEST_KINDS] = {0}, sum = 0;
  for (size_t i = 0; i < scheme->tests->count; i++) {
    enum test_kind kind = test_kind(scheme->tests, i);
    weights[kind] = scheme->weights.of_kind[kind];
  }
  for (int kind = 0; kind < TEST_KINDS; kind++) sum += weights[kind];
  const char *before = " In the score, ";
  for (int kind = 0; kind < TEST_KINDS; kind++) {
    if (weights[kind] <= 0) continue;
    text_printf(out, "%s%s tests count for %.3g%%", before, test_kind_names[kind],
                100 * weights[kind] / sum);
    before = ", ";
  }
  text_add_string(out, sum > 0 ? "." : " In the score, every test counts the same.");
}

void html_add_scheme(struct text *out, const struct scheme *scheme, const char *language) {
  const struct test_set *set = scheme->tests;
  struct limits limits = limits_for_language(scheme->solution.limits, language);
  size_t cases = 0;
  for (size_t i = 0; i < set->count; i++) cases += set->tests[i].cases;
  text_printf(out, "<p class=\"quiet\">%zu test%s with %zu case%s. The limits are %g s a %s",
              set->count, plural(set->count), cases, plural(cases), limits.seconds,
              scheme->runs_tests_whole && limits.file_seconds <= 0 ? "test" : "case");
  if (limits.file_seconds > 0) text_printf(out, ", %g s a file", limits.file_seconds);
  text_printf(out, " and %zu MiB.", (size_t)limits.memory_mib);
  for (size_t i = 0; !language && i < COUNT_OF(limits.judge->allowances); i++) {
    struct limits more = limits_for_language(limits, limits.judge->allowances[i].language);
    if (more.seconds > limits.seconds || more.memory_mib > limits.memory_mib)
      text_printf(out, " %s gets %g s and %zu MiB.", more.language, more.seconds,
                  (size_t)more.memory_mib);
  }
  if (limits.spacing == EXACT_SPACING) text_add_string(out, " Spacing must be exact.");
  add_weights(out, scheme);
  text_add_string(out, "</p>\n");
}

void html_add_particulars(struct text *out, const struct grade *grade) {
  if (grade->number) html_add(out, " <span class=\"quiet\">&middot; ", grade->number, "</span>");
  if (grade->is_late) text_add_string(out, " <span class=\"late\">&middot; late</span>");
}

// A square for each test, which gives its name and verdict under the pointer.
static void add_kind(struct text *out, const struct test_set *set, const struct grade *grade,
                     enum test_kind kind) {
  struct kind_tally tally = grade_tally_kind(grade, set, kind);
  if (!tally.tests) return;
  text_printf(out, "<div><span class=\"quiet\">%zu of %zu %s test%s</span><div class=\"tests\">",
              tally.passed, tally.tests, test_kind_names[kind], plural(tally.tests));
  for (size_t i = 0; i < set->count; i++) {
    if (test_kind(set, i) != kind) continue;
    const char *result = grade_result(grade, i);
    html_add(out, "<i class=\"", result ? result : "none", "\" title=\"");
    html_add(out, "", set->tests[i].name, ": ");
    html_add(out, "", result ? result : "not run", "\"></i>");
  }
  text_add_string(out, "</div></div>\n");
}

static void add_tests(struct text *out, const struct test_set *set, const struct grade *grade) {
  size_t skipped = grade_count_tests(grade, NULL);
  if (skipped == json_array_size(grade->results)) return;
  text_add_string(out, "<div class=\"kinds\">");
  for (enum test_kind kind = 0; kind < TEST_KINDS; kind++) add_kind(out, set, grade, kind);
  text_add_string(out, "</div>\n");
  if (skipped)
    text_printf(out, "<p>It took too long, so %zu test%s did not run.</p>\n", skipped,
                plural(skipped));
}

static void add_failure(struct text *out, const struct grade *grade) {
  text_add_string(out, "<div class=\"failure\"><div class=\"texts\">\n");
  if (grade->failed_test) html_add(out, "<p>Found in ", grade->failed_test, ".</p>\n");
  if (!grade->input)
    text_printf(out, "<p>The failing input (%s) is too large to show.</p>\n", cells_of(grade).size);
  add_listing(out, grade->focus ? "Smallest failing input" : "Failing input", grade->input);
  text_add_string(out, "<div class=\"pair\">");
  add_listing(out, "Right answer", grade->answer);
  add_listing(out, "Its output", grade->output);
  text_add_string(out, "</div>\n");
  add_listing(out, "Its standard error", grade->messages);
  add_listing(out, "Signs of the cause", grade->cause);
  text_add_string(out, "</div>\n");
  if (grade->picture) {
    text_add_string(out, "<figure><figcaption class=\"quiet\">");
    if (grade->cases > 1) text_printf(out, "Case %d of the %d. ", grade->focus, grade->cases);
    html_add(out, "", grade->caption, "</figcaption>\n");
    text_printf(out, "%s</figure>\n", grade->picture);
  }
  text_add_string(out, "</div>\n");
}

void html_add_result(struct text *out, const struct scheme *scheme, const struct grade *grade) {
  SCOPED(text) detail = {0};
  add_clause(&detail, grade->detail);
  add_other_programs(&detail, grade);
  if (grade->language) {
    html_add(out, "<p class=\"quiet\">", grade->submission, " &middot; ");
    html_add(out, "", grade->language, "</p>\n");
  }
  add_tests(out, scheme->tests, grade);
  if (detail.size) html_add(out, "<p>Detail: ", detail.bytes, ".</p>\n");
  if (grade->mistake)
    text_printf(out, "<p>It gave the answer of that mistake on all %d cases that show it.</p>\n",
                grade->mistake_cases);
  if (grade->cases)
    add_failure(out, grade);
  else
    add_listing(out, "The compiler's messages", grade->messages);
}
