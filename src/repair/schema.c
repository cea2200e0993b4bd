#include "repair/schema.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/phrase.h"
#include "os/file.h"
#include "os/memory.h"

// Changes beyond so many would hardly get their turn, and only slow the build.
enum { MOST_ATTEMPTS = 8, MOST_IN_SCHEMA = 3000 };

// The compiler's messages give this as the file, and the change's number as the line.
#define CHANGE_FILE "rollmaze-change"

// It includes no header and takes no common name, since the source may define any.
static const char PRELUDE[] =
    "extern char *rollmaze_path __asm__(\"program_invocation_name\");\n"
    "long rollmaze_readlink(const char *, char *, unsigned long) __asm__(\"readlink\");\n"
    "static int rollmaze_number;\n"
    "static int rollmaze_read_number(void) {\n"
    "  char path[4200], digits[16] = \"\", *digit = digits;\n"
    "  __builtin_strcat(__builtin_strcpy(path, rollmaze_path), \"" CHOICE_SUFFIX "\");\n"
    "  rollmaze_readlink(path, digits, sizeof digits - 1);\n"
    "  while (*digit) rollmaze_number = 10 * rollmaze_number + *digit++ - '0';\n"
    "  return rollmaze_number;\n"
    "}\n"
    "#define ROLLMAZE_CHANGE (rollmaze_number ? rollmaze_number : rollmaze_read_number())\n";

// What goes round all the choices, round the test of a change's number, and round the change or the
// original. `otherwise` leads from one choice to the next.
static const struct form {
  const char *opening, *closing, *before_test, *after_test, *before, *after, *otherwise;
} forms[] = {
    [STATEMENT] = {"{", "}", "if (", ") ", "{", "}", " else "},
    [CONDITION] = {"(", ")", "", " ? ", "!!(", ")", " : "},
    [VALUE] = {"(", ")", "", " ? ", "(", ")", " : "},
    [EFFECT] = {"(", ")", "", " ? ", "(void)(", ")", " : "},
};

static int slot_of(const struct syntax *syntax, const struct edit *edit) {
  return edit->end ? syntax->tokens.items[edit->first].slot : NO_SLOT;
}

static bool fits_slots(const struct syntax *syntax, const struct change *change) {
  return slot_of(syntax, change->edits) != NO_SLOT &&
         (!change->edits[1].end || slot_of(syntax, &change->edits[1]) != NO_SLOT);
}

// A change is kept on one line, so that every message about it has its number.
static void write_choice(const struct syntax *syntax, const struct slot *slot,
                         const struct change *change, int number, struct text *out) {
  SCOPED(text) changed = {0};
  write_changed(syntax, change, token_start(syntax, slot->first), token_end(syntax, slot->end - 1),
                &changed);
  const struct form *form = &forms[slot->kind];
  text_printf(out, "\n#line %d \"" CHANGE_FILE "\"\n%sROLLMAZE_CHANGE == %d%s%s", number,
              form->before_test, number, form->after_test, form->before);
  struct lexer lexer = {changed.bytes, changed.bytes + changed.size, .is_python = false};
  for (struct token token; lexer_take(&lexer, &token);) {
    const bool has_gap = lexer.at >= lexer.end || *lexer.at <= ' ';
    text_printf(out, "%.*s%s", token.size, token.at, has_gap ? " " : "");
  }
  text_printf(out, "%s%s", form->after, form->otherwise);
}

static void write_schema(const struct schema *schema, const struct syntax *syntax,
                         const struct changes *changes, struct text *out) {
  const char *written = syntax->source->bytes;
  skip_prefix(&written, "\xef\xbb\xbf");
  text_add_string(out, PRELUDE);
  for (int i = 0; i < syntax->slots.count; i++) {
    const struct slot *slot = &syntax->slots.items[i];
    const struct form *form = &forms[slot->kind];
    const char *start = token_start(syntax, slot->first);
    text_add(out, written, (size_t)(start - written));
    text_add_string(out, form->opening);
    for (int j = 0; j < changes->list.count; j++) {
      const struct change *change = &changes->list.items[j];
      if (schema->places[j] == IN_SCHEMA &&
          (slot_of(syntax, change->edits) == i || slot_of(syntax, &change->edits[1]) == i))
        write_choice(syntax, slot, change, j + 1, out);
    }
    written = token_end(syntax, slot->end - 1);
    text_printf(out, "\n#line %d \"source\"\n%s%.*s%s%s", syntax->tokens.items[slot->first].line,
                form->before, (int)(written - start), start, form->after, form->closing);
  }
  text_add_string(out, written);
}

// Returns how many it has dropped. With `spares_undeclared`, a name that is not declared is no
// reason.
static int drop_named_changes(struct schema *schema, int count, const char *messages,
                              bool spares_undeclared) {
  int dropped = 0;
  for (const char *at = messages; (at = strstr(at, CHANGE_FILE ":"));) {
    const long number = strtol(at += strlen(CHANGE_FILE ":"), NULL, 10);
    if (number < 1 || number > count || schema->places[number - 1] != IN_SCHEMA ||
        (spares_undeclared && strstr(phrase("%.*s", (int)strcspn(at, "\n"), at).text, "declared")))
      continue;
    schema->places[number - 1] = IS_REFUSED;
    dropped++;
  }
  return dropped;
}

// A bad change within a declaration can make the compiler skip the rest of that. Every later use of
// those names is then an error, in good changes and in the source itself.
static bool drop_bad_changes(struct schema *schema, int count, const struct text *messages) {
  const char *text = text_string(messages);
  return (strstr(text, "\nsource:") && drop_named_changes(schema, count, text, true)) ||
         drop_named_changes(schema, count, text, false);
}

enum status schema_build(struct schema *schema, struct build *build, const struct syntax *syntax,
                         const struct changes *changes, struct rollmaze_error *error) {
  const int count = changes->list.count;
  SCOPED(text) text = {0}, messages = {0};
  schema->places = allocate((size_t)count + 1, sizeof *schema->places);
  for (int i = 0; i < MIN(count, MOST_IN_SCHEMA); i++)
    if (fits_slots(syntax, &changes->list.items[i])) schema->places[i] = IN_SCHEMA;
  schema->program = path_in(build->folder.text, "schema");
  const struct path source =
      path_format("%s/schema%s", build->folder.text, strrchr(build->options.source, '.'));
  const struct variant_recipe recipe = {.flags = strstr(build->recipe.tool, "clang")
                                                     ? "-O0 -w -ferror-limit=0"
                                                     : "-O0 -w -fno-diagnostics-show-caret",
                                        .product = schema->program.text,
                                        .source = source.text,
                                        .messages = &messages};
  enum status status = STATUS_BAD_INPUT;
  for (int attempt = 0; status == STATUS_BAD_INPUT && attempt < MOST_ATTEMPTS; attempt++) {
    if (attempt && !drop_bad_changes(schema, count, &messages)) break;
    text_clear(&text);
    write_schema(schema, syntax, changes, &text);
    status = save_text(source.text, &text, error);
    if (!status) status = build_variant(build, recipe, error);
  }
  if (status == STATUS_BAD_INPUT) memset(schema->places, 0, (size_t)count * sizeof *schema->places);
  return status == STATUS_BAD_INPUT ? STATUS_OK : status;
}
