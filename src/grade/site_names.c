#include "grade/site_names.h"

#include <regex.h>
#include <stdio.h>

enum { MAX_GROUPS = 7 };

struct match {
  const char *text;
  regmatch_t groups[MAX_GROUPS];
};

static bool matches(const char *pattern, const char *text, struct match *match) {
  regex_t compiled;
  if (regcomp(&compiled, pattern, REG_EXTENDED) != 0) return false;
  match->text = text;
  bool is_match = regexec(&compiled, text, MAX_GROUPS, match->groups, 0) == 0;
  regfree(&compiled);
  return is_match;
}

static void copy_part(char to[NAME_MAX + 1], const char *text, regoff_t start, regoff_t end) {
  snprintf(to, NAME_MAX + 1, "%.*s", (int)(end - start), text + MAX(start, 0));
}

static void copy_group(char to[NAME_MAX + 1], const struct match *match, int group) {
  copy_part(to, match->text, match->groups[group].rm_so, match->groups[group].rm_eo);
}

// A group that is the default one has no number.
bool read_moodle_name(const char *name, struct site_name *read) {
  struct match match;
  if (!matches("(_([0-9]+))?_assignsubmission_[a-z0-9]+(_|$)", name, &match)) return false;
  *read = (struct site_name){.file = name + match.groups[0].rm_eo};
  copy_part(read->student, name, 0, match.groups[0].rm_so);
  copy_group(read->number, &match, 2);
  return *read->student != '\0';
}

// Canvas takes any _DIGITS_ out of a student's name, so the first such part is the number.
bool read_canvas_name(const char *name, struct site_name *read) {
  enum { LATE = 1, NUMBER, FILE_ID = 4 };
  struct match match;
  bool is_anonymous =
      matches("^(LATE_)?(anon_[A-Za-z0-9]{5})_(([0-9]+_)|(text|link)\\.html$)", name, &match);
  if (!is_anonymous &&
      !matches("(_LATE|_late)?_([0-9]+)_(([0-9]+_)|(text|link)\\.html$)", name, &match))
    return false;
  const regmatch_t *groups = match.groups;
  bool is_upload = groups[FILE_ID].rm_so >= 0;
  *read =
      (struct site_name){.is_late = groups[LATE].rm_so >= 0,
                         .file = name + (is_upload ? groups[0].rm_eo : groups[NUMBER].rm_eo + 1)};
  copy_group(is_anonymous ? read->student : read->number, &match, NUMBER);
  if (!is_anonymous) copy_part(read->student, name, 0, groups[0].rm_so);
  return *read->student && *read->file;
}

// After seven uploads the suffix is a UUID.
void canvas_first_name(const char *file, char first[NAME_MAX + 1]) {
  struct match match;
  if (matches("(-[0-9]{1,2}|-[0-9a-f]{8}-[-0-9a-f]{27})\\.[A-Za-z0-9+]+$", file, &match) &&
      match.groups[1].rm_so > 0)
    snprintf(first, NAME_MAX + 1, "%.*s%s", (int)match.groups[1].rm_so, file,
             file + match.groups[1].rm_eo);
  else
    snprintf(first, NAME_MAX + 1, "%s", file);
}
