// Whatever is not LaTeX already is put into Markdown, and cmark makes the LaTeX from that.
#include "suite/statement.h"

#include <ctype.h>

#include "base/utf8.h"
#include "os/argv.h"
#include "os/folder.h"
#include "run/tool.h"
#include "show/describe.h"
#include "toolchain/source.h"

// In Markdown, a backslash makes any punctuation plain text.
static void add_escaped(struct text *out, const char *text, size_t size) {
  for (size_t i = 0; i < size; i++)
    text_printf(out, ispunct((uint8_t)text[i]) ? "\\%c" : "%c", text[i]);
}

// Plain text has three marks, which show/describe.h uses too: "## " starts a heading, "- " starts
// an item, and an indented line is shown as it is. `line_end` follows each line of prose.
static void add_plain_text(struct text *out, const char *text, const char *line_end) {
  static const char fence[] = "~~~~~~~~~~~~~~~~\n";
  bool was_indented = false;
  for (size_t length; *text; text += length + (text[length] == '\n')) {
    length = strcspn(text, "\n");
    size_t indent = starts_with(text, "    ") ? 4 : *text == '\t';
    bool is_blank = strspn(text, " \t\r") == length;
    bool is_indented = is_blank ? was_indented : indent;
    if (is_indented != was_indented) text_add_string(out, fence);
    was_indented = is_indented;
    if (is_indented) {
      text_printf(out, "%.*s\n", (int)(length - indent), text + indent);
      continue;
    }
    size_t mark = starts_with(text, "- ") ? 2 : starts_with(text, "## ") ? 3 : 0;
    text_add(out, text, mark);
    add_escaped(out, text + mark, length - mark);
    text_add_string(out, line_end);
  }
  if (was_indented) text_add_string(out, fence);
}

static void add_description(const struct puzzle *puzzle, struct text *out) {
  SCOPED(text) lines = {0};
  describe_rules(puzzle, &lines);
  text_add_string(&lines, "## Input\n");
  describe_input(puzzle, &lines);
  text_add_string(&lines, "## Output\n");
  describe_output(puzzle, &lines);
  add_plain_text(out, lines.bytes, "\n\n");
}

void write_title(const struct puzzle *puzzle, struct text *out) {
  const char *title = *puzzle->title ? puzzle->title : puzzle->name;
  write_printable(out, title);
}

// The title goes through cmark as the first heading. The format's own headings have no numbers.
static enum status convert(const struct puzzle *puzzle, const struct text *body, struct text *out,
                           struct rollmaze_error *error) {
  SCOPED(text) title = {0}, markdown = {0}, latex = {0};
  write_title(puzzle, &title);
  text_add_string(&markdown, "# ");
  add_escaped(&markdown, title.bytes, title.size);
  text_add_string(&markdown, "\n\n");
  text_add(&markdown, body->bytes, body->size);
  SCOPED(strings) command = words_of("cmark --to latex");
  TRY(run_tool(command.items, &markdown, &latex, error));
  replace_all(&latex, "\n\\section{", "\n\\section*{");
  replace_all(&latex, "\n\\subsection{", "\n\\section*{");
  replace_all(&latex, "\n\\subsubsection{", "\n\\subsection*{");
  text_printf(out, "\\problemname%s", latex.bytes + strcspn(latex.bytes, "{"));
  return STATUS_OK;
}

static enum status load(const char *path, struct text *text, struct rollmaze_error *error) {
  // The later version of the format allows other kinds, but BAPCtools does not.
  if (has_extension_in(path, ".pdf .doc .docx .odt "))
    return error_set(error, STATUS_BAD_INPUT,
                     "a statement must be LaTeX, Markdown or plain text, not %.150s", path);
  int errnum = source_load(path, text);
  const char *fault = errnum                                               ? strerror(errnum)
                      : !text->size                                        ? "it is empty"
                      : !is_utf8(text) || strlen(text->bytes) < text->size ? "it is not UTF-8"
                                                                           : NULL;
  if (!fault) return STATUS_OK;
  return error_set(error, STATUS_BAD_INPUT, "cannot use the statement %.170s: %s", path, fault);
}

enum status statement_write(const struct puzzle *puzzle, const char *path, struct text *out,
                            struct rollmaze_error *error) {
  SCOPED(text) text = {0}, markdown = {0};
  if (path) TRY(load(path, &text, error));
  bool is_latex = path && has_extension_in(path, ".tex ");
  if (!path)
    add_description(puzzle, &markdown);
  else if (has_extension_in(path, ".md .markdown "))
    text_add(&markdown, text.bytes, text.size);
  else if (!is_latex)
    add_plain_text(&markdown, text_string(&text), "\n");

  if (!is_latex || !strstr(text_string(&text), "\\problemname"))
    TRY(convert(puzzle, &markdown, out, error));
  if (is_latex) text_add(out, text.bytes, text.size);
  return STATUS_OK;
}
