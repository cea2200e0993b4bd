#include "suite/statement.h"

#include "base/utf8.h"
#include "show/describe.h"

// What LaTeX would take for a command, or would print as another character.
static const char *const escapes[128] = {
    ['#'] = "\\#",
    ['$'] = "\\$",
    ['%'] = "\\%",
    ['&'] = "\\&",
    ['_'] = "\\_",
    ['{'] = "\\{",
    ['}'] = "\\}",
    ['['] = "{[}",
    ['\\'] = "\\textbackslash{}",
    ['^'] = "\\textasciicircum{}",
    ['~'] = "\\textasciitilde{}",
    ['<'] = "\\textless{}",
    ['>'] = "\\textgreater{}",
    ['|'] = "\\textbar{}",
    ['"'] = "\\textquotedbl{}",
    ['`'] = "\\textasciigrave{}",
};

// The text must be printable. Some characters would join with one like them, as -- does.
static void add_escaped(struct text *out, const char *text, size_t size, bool keeps_spaces) {
  for (size_t i = 0; i < size; i++) {
    uint8_t byte = (uint8_t)text[i];
    if (byte < COUNT_OF(escapes) && escapes[byte])
      text_add_string(out, escapes[byte]);
    else
      text_add(out, byte == ' ' && keeps_spaces ? "~" : &text[i], 1);
    if (strchr("-',", byte) && i + 1 < size && text[i + 1] == text[i]) text_add_string(out, "{}");
  }
}

void write_title(const struct puzzle *puzzle, struct text *out) {
  const char *title = *puzzle->title ? puzzle->title : puzzle->name;
  text_add_printable(out, title, strlen(title));
}

static void add_name(const struct puzzle *puzzle, struct text *out) {
  struct text title = {0};
  write_title(puzzle, &title);
  text_add_string(out, "\\problemname{");
  add_escaped(out, title.bytes, title.size, false);
  text_add_string(out, "}\n\n");
  out->failed |= title.failed;
  text_free(&title);
}

// The kinds of line that show/describe.h gives, and Markdown's heading.
struct style {
  const char *marker, *environment, *opening, *closing;
};

static const struct style item = {"- ", "itemize", "\\item ", "\n"};
static const struct style literal = {"    ", "quote", "\\texttt{", "}\n\n"};
static const struct style heading = {"## ", NULL, "\\section*{", "}\n\n"};
static const struct style paragraph = {"", NULL, "", "\n\n"};

static const struct style *style_of(const char *line) {
  static const struct style *const marked[] = {&item, &literal, &heading};
  for (size_t i = 0; i < COUNT_OF(marked); i++)
    if (strncmp(line, marked[i]->marker, strlen(marked[i]->marker)) == 0) return marked[i];
  return &paragraph;
}

static void change_style(const struct style *from, const struct style *to, struct text *out) {
  if (from == to) return;
  if (from->environment) text_printf(out, "\\end{%s}\n\n", from->environment);
  if (to->environment) text_printf(out, "\\begin{%s}\n", to->environment);
}

// Appends printable lines, each in the style that its start shows.
static void add_lines(const struct text *lines, struct text *out) {
  const struct style *style = &paragraph;
  out->failed |= lines->failed;
  for (size_t at = 0, length; at < lines->size; at += length + 1) {
    const char *line = lines->bytes + at;
    if (!(length = strcspn(line, "\n"))) {
      if (style == &literal) text_add_string(out, "~\n\n");
      continue;
    }
    change_style(style, style_of(line), out);
    style = style_of(line);
    size_t skipped = strlen(style->marker);
    text_add_string(out, style->opening);
    add_escaped(out, line + skipped, length - skipped, style == &literal);
    text_add_string(out, style->closing);
  }
  change_style(style, &paragraph, out);
}

static void add_section(const struct puzzle *puzzle, const char *name,
                        void (*describe)(const struct puzzle *, struct text *), struct text *out) {
  struct text lines = {0};
  describe(puzzle, &lines);
  if (name) text_printf(out, "%s%s%s", heading.opening, name, heading.closing);
  add_lines(&lines, out);
  text_free(&lines);
}

void statement_from_puzzle(const struct puzzle *puzzle, struct text *out) {
  add_name(puzzle, out);
  add_section(puzzle, NULL, describe_rules, out);
  add_section(puzzle, "Input", describe_input, out);
  add_section(puzzle, "Output", describe_output, out);
}

static void add_untabbed(struct text *out, const char *line, size_t length) {
  for (size_t run; length; line += run, length -= run) {
    const char *tab = memchr(line, '\t', length);
    run = tab == line ? 1 : tab ? (size_t)(tab - line) : length;
    if (tab == line)
      text_add_string(out, literal.marker);
    else
      text_add_printable(out, line, run);
  }
}

// A line of prose goes on from the one before it, if that is prose or an item.
void statement_from_text(const struct puzzle *puzzle, const struct text *text, struct text *out) {
  struct text lines = {0};
  bool is_open = false;
  for (size_t at = 0, length; at < text->size; at += length + 1) {
    const char *line = text->bytes + at, *end = memchr(line, '\n', text->size - at);
    size_t used = length = end ? (size_t)(end - line) : text->size - at;
    while (used && strchr(" \t\r", line[used - 1])) used--;
    const struct style *style = *line == '\t' ? &literal : style_of(line);
    if (used) text_add_string(&lines, is_open && style == &paragraph ? " " : "\n");
    add_untabbed(&lines, line, used);
    is_open = used && (style == &paragraph || style == &item);
  }
  add_name(puzzle, out);
  add_lines(&lines, out);
  text_free(&lines);
}

void statement_from_latex(const struct puzzle *puzzle, const struct text *latex, struct text *out) {
  if (!strstr(latex->bytes, "\\problemname")) add_name(puzzle, out);
  text_add(out, latex->bytes, latex->size);
}
