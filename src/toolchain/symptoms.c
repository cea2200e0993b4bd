#define _GNU_SOURCE // memmem
#include "toolchain/symptoms.h"

#include <stdio.h>

#define PYTHON_2 "it looks like Python 2: port it to Python 3, or set PYTHON to a Python 2"

static const struct symptom run_symptoms[] = {
    {.meaning = "it had a stack overflow: its recursion is endless or too deep",
     .exhaustion = STACK_FULL,
     .phrases = {"java.lang.StackOverflowError", "RangeError: Maximum call stack size exceeded",
                 "fatal error: stack overflow", "has overflowed its stack",
                 "Sanitizer: stack-overflow", "Runtime error 202 at", "EStackOverflow: "}},
    {.meaning =
         "it had a stack overflow, by Python's own limit on recursion (see sys.setrecursionlimit)",
     .exhaustion = STACK_FULL,
     .phrases = {"RecursionError: maximum recursion depth"}},
    {.meaning = "it ran out of heap memory",
     .exhaustion = HEAP_FULL,
     .phrases = {"java.lang.OutOfMemoryError: Java heap space",
                 "java.lang.OutOfMemoryError: GC overhead",
                 "java.lang.OutOfMemoryError: Requested array size",
                 "java.lang.OutOfMemoryError thrown from", "JavaScript heap out of memory",
                 "fatal error: runtime: out of memory"}},
    {.meaning = PYTHON_2,
     .phrases = {"name 'raw_input' is not", "name 'xrange' is not", "name 'long' is not",
                 "name 'unicode' is not", "name 'unichr' is not", "name 'reduce' is not",
                 "name 'cmp' is not", "No module named 'Queue'", "No module named 'cStringIO'",
                 "No module named 'StringIO'", "no attribute 'has_key'", "no attribute 'iteritems'",
                 "no attribute 'itervalues'", "no attribute 'maxint'", "Did you mean \"print("}},
};

static const struct symptom build_symptoms[] = {
    {.meaning = "its encoding is one that the compiler cannot read; save it as UTF-8",
     .phrases = {"valid UTF-8", "illegal UTF-8", "codec can't decode", "unknown encoding",
                 "error: stray '\\", "error: stray ‘\\", "null character", "null bytes",
                 "'\\u0000'", "\\u{0}", "unexpected NUL", "invalid NUL"}},
    {.meaning = PYTHON_2,
     .phrases = {"Missing parentheses in call to", "multiple exception types must be parenthesized",
                 "leading zeros in decimal integer literals",
                 "parameters cannot be parenthesized"}},
    {.meaning = "it needs a header that only Windows has",
     .phrases = {"windows.h: No such", "Windows.h: No such", "'windows.h' file not",
                 "'Windows.h' file not", "intrin.h: No such", "process.h: No such"}},
    {.meaning =
         "it uses a header from before standard C++: write <iostream> and `using namespace std;`",
     .phrases = {"iostream.h: No such", "'iostream.h' file not", "fstream.h: No such",
                 "iomanip.h: No such"}},
    {.meaning = "it needs JavaFX, which came only with Oracle's Java 8",
     .phrases = {"package javafx."}},
    {.meaning = "it has no main function",
     .phrases = {"undefined reference to `main'", "`main` function not found",
                 "function main is undeclared"}},
    {.meaning = "it needs a package that is not here, and a build never uses the network",
     .phrases = {"no required module provides", "GOPROXY=off", "can't find crate for"}},
};

bool has_phrase(struct span text, const char *const *phrases) {
  for (; *phrases; phrases++)
    if (memmem(text.at, span_size(text), *phrases, strlen(*phrases))) return true;
  return false;
}

static const struct symptom *find(const struct symptom *symptoms, size_t count,
                                  const struct text *text) {
  for (size_t i = 0; i < count; i++)
    if (has_phrase(span_of(text), symptoms[i].phrases)) return &symptoms[i];
  return NULL;
}

const struct symptom *symptom_of_run(const struct text *errors) {
  return find(run_symptoms, COUNT_OF(run_symptoms), errors);
}

const struct symptom *symptom_of_build(const struct text *messages) {
  return find(build_symptoms, COUNT_OF(build_symptoms), messages);
}

// The headers of C++ have no extension. Those of C are listed if some compilers lack them.
bool lacks_standard_header(const struct text *messages, struct phrase *name) {
  static const char *const others[] = {"stdbit.h", "stdckdint.h", "threads.h",
                                       "bits/",    "ext/",        NULL};
  static const char *const complaints[] = {": No such file", "' file not found", NULL};
  const char *at = strstr(messages->bytes, "fatal error: ");
  if (!at || !has_phrase((struct span){at, at + strcspn(at, "\n")}, complaints)) return false;
  at += strlen("fatal error: ");
  at += *at == '\'';
  size_t size = strcspn(at, ":'");
  *name = phrase("%.*s", (int)size, at);
  return !memchr(at, '.', size) || has_phrase((struct span){at, at + size}, others);
}

// Java and Rust give the cause after the thread's name. Python gives it after the traceback, whose
// lines are indented.
const char *exception_of_thread(const struct text *errors) {
  const char *at = strstr(text_string(errors), "Exception in thread ");
  if (!at) return strstr(text_string(errors), "panicked at ");
  at += strlen("Exception in thread ");
  if (*at == '"') return (at = strstr(at, "\" ")) ? at + strlen("\" ") : NULL;
  for (at = strstr(at, "Traceback"); at && (at = strchr(at, '\n'));)
    if (*++at != ' ') return at;
  return NULL;
}

// The line after the first says what kind of access it was.
const char *report_of_write(const struct text *errors) {
  static const char opening[] = "ERROR: AddressSanitizer: ", access[] = "\nWRITE of size";
  for (const char *at = text_string(errors); (at = strstr(at, opening)); at++)
    if (starts_with(at + strcspn(at, "\n"), access)) return at;
  return NULL;
}

const char *summary_of_report(const char *errors) {
  static const char opening[] = "SUMMARY: AddressSanitizer: ";
  const char *address = strstr(errors, opening), *undefined = strstr(errors, ": runtime error: ");
  if (!undefined || (address && address < undefined))
    return address ? address + strlen(opening) : NULL;
  while (undefined > errors && undefined[-1] != '\n') undefined--;
  return undefined;
}

bool shows_refusal(const struct text *errors) {
  static const char *const phrases[] = {"ermission denied", "ead-only file system", NULL};
  return has_phrase(span_of(errors), phrases);
}

// A compiler indents a line that it quotes from a source, or else puts a caret under it.
static bool is_quoted(struct span line, const char *next) {
  if (*line.at == ' ') return !has_phrase(line, (const char *[]){"= note: ", "/ld: ", NULL});
  return next[strspn(next, " ~")] == '^';
}

// A source may say anything, so what is quoted from it does not count.
bool shows_full_disk(const struct text *messages) {
  static const char *const phrases[] = {
      "o space left on device",   "isk quota exceeded", "Disk Full",
      "File size limit exceeded", "File too large",     NULL};
  for (struct span rest = span_of(messages); span_size(rest);) {
    const struct span line = take_line(&rest);
    if (!is_quoted(line, rest.at) && has_phrase(line, phrases)) return true;
  }
  return false;
}

bool tells_of_missing_file(const struct text *errors, const char *workspace) {
  static const char *const phrases[] = {"No such file", "no such file", "Cannot find module", NULL};
  const char *const places[] = {"../", workspace, NULL};
  for (struct span rest = span_of(errors); span_size(rest);) {
    const struct span line = take_line(&rest);
    if (has_phrase(line, phrases) && has_phrase(line, places)) return true;
  }
  return false;
}

void select_warnings(const struct text *messages, struct text *out) {
  static const char *const marks[] = {"warning: ", "Warning: ", " --> ", NULL};
  static const char *const noise[] = {"-fpermissive' is",
                                      "-fpermissive’ is",
                                      "gets' function is",
                                      "warning emitted",
                                      "warnings emitted",
                                      "link.res",
                                      NULL};
  for (struct span rest = span_of(messages); span_size(rest);) {
    const struct span line = take_line(&rest);
    if (has_phrase(line, marks) && !has_phrase(line, noise))
      text_add(out, line.at, (size_t)(rest.at - line.at));
  }
}
