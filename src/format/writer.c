#include "format/writer.h"

#include <inttypes.h>
#include <stdlib.h>

#include "format/header.h"
#include "format/route_answer.h"

// Writes eight squares at a time, so it may write up to seven bytes past the end that it returns.
static char *put_packed_rows(char *out, const struct rollmaze_case *c) {
  const uint64_t ones = 0x0101010101010101;
  const struct grid *grid = &c->grid;
  uint64_t wall = (uint8_t)c->puzzle->wall, floor = (uint8_t)c->puzzle->floor;
  size_t bits = grid_bits(grid);
  for (size_t i = 0; i < bits; i += 8) {
    uint64_t spread = (grid->open[i / 64] >> i % 64 & 0xff) * ones & 0x8040201008040201;
    uint64_t squares = wall * ones ^ ((spread + 0x7f * ones) >> 7 & ones) * (wall ^ floor);
    UNROLLED
    for (size_t byte = 0; byte < 8; byte++) out[i + byte] = (char)(squares >> 8 * byte);
  }
  for (size_t end = (size_t)grid->width; end < bits; end += grid_pitch(grid)) out[end] = '\n';
  for (int mark = 0; mark < c->puzzle->mark_count; mark++)
    out[grid_index(grid, c->marks[mark])] = (char)c->puzzle->counted[mark];
  return out + bits;
}

static char *put_breaks(char *out, int count) {
  return (char *)memset(out, '\n', (size_t)count) + count;
}

static char *put_rows(char *out, const struct rollmaze_case *c, const struct field *field) {
  const struct layout *layout = &c->puzzle->layout;
  enum grid_style style = layout->grid_style;
  const int16_t *square = c->squares;
  for (int y = 0; y < c->grid.height; y++) {
    if (y && has_layers(layout) && y % layer_size(c).y == 0)
      out = put_breaks(out, empty_lines_after(layout, field));
    for (const int16_t *end = square + c->grid.width; square < end; square++) {
      if (*square > MOST_GRID_NUMBER) *out++ = '-';
      if (style == NUMBER_GRID && *square > 9)
        out = put_number(out, (uint64_t)abs(rm_number_on(*square)));
      else
        *out++ = (char)(style == NUMBER_GRID ? '0' + *square : *square);
      if (style != LETTER_GRID) *out++ = ' ';
    }
    out -= style != LETTER_GRID;
    *out++ = '\n';
  }
  return out;
}

// Writes the field and then a blank, which may become a line break.
static char *put_field(char *out, const struct rollmaze_case *c, const struct field *field) {
  const struct layout *layout = &c->puzzle->layout;
  if (field->type == FIELD_GRID)
    return is_packed(c) ? put_packed_rows(out, c) : put_rows(out, c, field);
  if (field->type == FIELD_ORDER) {
    for (int i = 0; i < layout->order_length; i++) *out++ = layout->order[c->order[i] - 1];
  } else if (field->type == FIELD_WORD) {
    struct choice word = field_word(field, case_field(c, field));
    for (int i = 0; i < word.length; i++) *out++ = word.text[i];
  } else {
    out = put_number(out, (uint64_t)case_field(c, field));
  }
  *out = ' ';
  return out + 1;
}

void case_write(const struct rollmaze_case *c, struct text *out) {
  const struct layout *layout = &c->puzzle->layout;
  size_t square_size = c->puzzle->has_long_squares         ? sizeof "1000"
                       : layout->grid_style == LETTER_GRID ? 1
                                                           : 2;
  char *end =
      text_room(out, (size_t)(layout->field_count + case_layers(c)) * (MAX_NAME + MAX_EMPTY_LINES) +
                         square_size * grid_bits(&c->grid));
  if (!end) return;
  for (int i = 0; i < layout->field_count; i++) {
    if (layout->fields[i].empty_lines) end = put_breaks(end, layout->fields[i].empty_lines);
    end = put_field(end, c, &layout->fields[i]);
    if (i + 1 == layout->field_count || layout->fields[i + 1].starts_line) end[-1] = '\n';
  }
  text_end(out, put_breaks(end, layout->last_empty_lines));
}

void file_write_opening(const struct puzzle *puzzle, uint64_t count, struct text *out) {
  if (puzzle->description->file == RM_COUNT_FIRST) text_printf(out, "%" PRIu64 "\n", count);
}

void file_write_closing(const struct puzzle *puzzle, struct text *out) {
  if (puzzle->description->file == RM_UNTIL_ZEROS)
    text_printf(out, "%s\n", closing_zeros(puzzle).text);
}

void file_write(const struct rollmaze_case *c, struct text *out) {
  file_write_opening(c->puzzle, 1, out);
  case_write(c, out);
  file_write_closing(c->puzzle, out);
}

static void write_route_answer(const struct rollmaze_case *c, uint64_t number, int64_t cost,
                               const char *path, struct text *out) {
  SCOPED(rules) rules = {0};
  struct point start = {0, 0};
  rules_open(&rules, c);
  if (lists_squares(c->puzzle)) rules_replay(&rules, path, &start);
  write_answer_from(&rules, number, cost, start, path, out);
}

void case_write_answer(const struct rollmaze_case *c, uint64_t number, int64_t cost,
                       const char *path, struct text *out) {
  if (c->puzzle->prints_route && cost >= 0) {
    write_route_answer(c, number, cost, path, out);
    return;
  }
  char *end = text_room(out, MAX_ANSWER_BYTES);
  if (end) text_end(out, put_answer(end, c->puzzle, number, cost));
}
