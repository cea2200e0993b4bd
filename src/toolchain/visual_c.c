#include "toolchain/visual_c.h"

#include <ctype.h>
#include <strings.h>

#include "os/embedded.h"
#include "os/file.h"
#include "os/folder.h"
#include "toolchain/lexer.h"
#include "toolchain/symptoms.h"

#define HEADER "visual_c.h"

// People often write these themselves, so a source gets the header's only if it has none.
static const struct {
  const char *name, *definition;
  bool is_only_for_c;
} extras[] = {{"itoa", "vc_itoa", false},     {"_itoa", "vc_itoa", false},
              {"strrev", "vc_strrev", false}, {"_strrev", "vc_strrev", false},
              {"strupr", "vc_strupr", false}, {"_strupr", "vc_strupr", false},
              {"strlwr", "vc_strlwr", false}, {"_strlwr", "vc_strlwr", false},
              {"min", "__min", true},         {"max", "__max", true}};

static const char *const stand_ins[] = {"stdafx.h",    "StdAfx.h", "Stdafx.h",
                                        "pch.h",       "tchar.h",  "targetver.h",
                                        "SDKDDKVer.h", "conio.h",  NULL};

static const char *const names[] = {
    "_int64", "__int32",  "__int16",  "__int8",   "_I64_M",    "__cdecl",  "__fastcall",
    "_tmain", "TCHAR",    "_tprintf", "__min(",   "__max(",    "_countof", "__forceinline",
    "_abs64", "_atoi64",  "stricmp",  "_strdup",  "_snprintf", "printf_s", "scanf_s",
    "gets_s", "memcpy_s", "strcpy_s", "strcat_s", NULL};

bool visual_c_is_used(const struct text *source) {
  return has_phrase(span_of(source), names) || has_phrase(span_of(source), stand_ins);
}

// Visual C++ still has gets, and its <iostream> includes the C headers. Messages quote the source.
bool visual_c_is_missed(const struct text *messages) {
  static const char *const implied[] = {
      "gets",   "memset", "memcpy", "strlen", "strcmp", "strcpy", "INT_MAX", "INT_MIN", "index",
      "random", "itoa",   "strrev", "strupr", "strlwr", "min(",   "max(",    NULL};
  return visual_c_is_used(messages) || has_phrase(span_of(messages), implied);
}

static struct lexer lexer_of(const struct text *source) {
  return (struct lexer){.at = source->bytes, .end = source->bytes + source->size};
}

// A name that occurs outside all braces is taken to be declared or defined there.
static bool uses_without_declaring(const struct text *source, const char *name) {
  bool is_used = false;
  for (struct lexer lexer = lexer_of(source); lexer_next(&lexer);) {
    if (!lexer_is(&lexer, name)) continue;
    if (!lexer.depth) return false;
    is_used = true;
  }
  return is_used;
}

int visual_c_write_headers(const char *folder) {
  TRY(folder_make(folder));
  for (const char *const *name = stand_ins; *name; name++) TRY(file_create_in(folder, *name, ""));
  return file_create_in(folder, HEADER, embedded_file("toolchain/headers/" HEADER));
}

void visual_c_add_flags(const char *folder, const struct text *source, bool is_c,
                        struct strings *flags) {
  strings_add_each(flags, "-idirafter", folder, "-include", HEADER, NULL);
  for (size_t i = 0; i < COUNT_OF(extras); i++)
    if ((is_c || !extras[i].is_only_for_c) && uses_without_declaring(source, extras[i].name))
      strings_printf(flags, "-D%s=%s", extras[i].name, extras[i].definition);
}

// The C library would take %I64d for an int that is 64 columns wide.
static void edit_formats(struct text *source) {
  for (char *at = source->bytes; (at = strchr(at, '%'));) {
    at += 1 + strspn(at + 1, "-+#*.0123456789");
    if (!starts_with(at, "I64") || !at[3] || !strchr("diouxX", at[3])) continue;
    at[0] = at[1] = 'l';
    memmove(at + 2, at + 3, source->size-- - (size_t)(at + 2 - source->bytes));
  }
}

// Turns 1i64 into 1ll and 1ui64 into 1ull. A space keeps the rest of the line in its place.
static void edit_suffixes(struct text *source) {
  const size_t size = strlen("i64");
  for (struct lexer lexer = lexer_of(source); lexer_next(&lexer);) {
    if (!isdigit((unsigned char)lexer.word[0]) || strlen(lexer.word) <= size) continue;
    char *suffix = source->bytes + (lexer.at - source->bytes) - size;
    if (strncasecmp(suffix, "i64", size) == 0) put_string(suffix, "ll ");
  }
}

static bool is_main(const struct lexer *lexer) {
  return !lexer->depth && (lexer_is(lexer, "main") || lexer_is(lexer, "_tmain"));
}

// Whether the source has a main function, and says each time that it is void.
static bool has_void_main(const struct text *source) {
  struct lexer lexer = lexer_of(source);
  bool found = false;
  for (bool follows_void = false; lexer_next(&lexer); follows_void = lexer_is(&lexer, "void")) {
    if (is_main(&lexer) && !follows_void) return false;
    found |= is_main(&lexer);
  }
  return found;
}

// C++ refuses a void main, and in C its exit status is an accident. So it gets another name of the
// same length, and a main function that calls it.
static void edit_void_main(struct text *source) {
  if (!has_void_main(source)) return;
  bool has_parameters = false, is_tmain = false;
  for (struct lexer lexer = lexer_of(source); lexer_next(&lexer);) {
    if (!is_main(&lexer)) continue;
    const char *parameters = lexer.at + strspn(lexer.at, "( \t\r\n");
    has_parameters = *parameters != ')' && !starts_with(parameters, "void");
    is_tmain = lexer_is(&lexer, "_tmain");
    put_string(source->bytes + (lexer.at - source->bytes) - strlen("main"), "mAiN");
  }
  text_printf(source, "\n\nint main(int argc, char **argv) { %smAiN(%s); return 0; }\n",
              is_tmain ? "_t" : "", has_parameters ? "argc, argv" : "");
}

void visual_c_edit(struct text *source) {
  edit_formats(source);
  edit_suffixes(source);
  edit_void_main(source);
}
