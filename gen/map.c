#include "gen/map.h"

#include <errno.h>

#include "os/file.h"

// Twice what the largest map needs.
enum { MAX_MAP_BYTES = 2 * MAX_SIDE * MAX_SIDE };

struct parser {
  const char *rest, *end;           // what follows the current line
  const char *line, *at, *line_end; // without its line break and trailing blanks
  uint64_t line_number;
  struct rollmaze_error *error;
};

static bool is_blank(char byte) { return byte == ' ' || byte == '\t'; }
static bool is_digit(char byte) { return byte >= '0' && byte <= '9'; }

// At the end of the text it gives an empty line, and false.
static bool next_line(struct parser *parser) {
  const char *end = parser->line = parser->at = parser->rest;
  while (end < parser->end && *end != '\n' && *end != '\r') end++;
  parser->rest = end + (end < parser->end);
  if (parser->rest < parser->end && *end == '\r' && *parser->rest == '\n') parser->rest++;
  while (end > parser->line && is_blank(end[-1])) end--;
  parser->line_end = end;
  parser->line_number++;
  return parser->line < parser->end;
}

// Gives the error just set the parser's place. All before it on the line is ASCII.
static bool refuse(struct parser *parser) {
  parser->error->place =
      (struct place){parser->line_number, (uint64_t)(parser->at - parser->line) + 1};
  return false;
}

#define REFUSE(parser, ...)                                                                        \
  (error_set((parser)->error, STATUS_BAD_INPUT, __VA_ARGS__), refuse(parser))

// Passes a whole word, and the blanks after it.
static bool skip_word(struct parser *parser, const char *word) {
  size_t length = strlen(word), left = (size_t)(parser->line_end - parser->at);
  if (left < length || memcmp(parser->at, word, length) != 0) return false;
  if (left > length && !is_blank(parser->at[length])) return false;
  for (parser->at += length; parser->at < parser->line_end && is_blank(*parser->at);) parser->at++;
  return true;
}

static bool end_line(struct parser *parser) {
  return parser->at == parser->line_end || REFUSE(parser, "expected the end of the line");
}

static bool read_side(struct parser *parser, const char *name, int *side) {
  next_line(parser);
  if (!skip_word(parser, name)) return REFUSE(parser, "expected '%s' and a number", name);
  const char *digit = parser->at;
  for (*side = 0; digit < parser->line_end && is_digit(*digit) && *side <= MAX_SIDE; digit++)
    *side = *side * 10 + (*digit - '0');
  if (*side < 1 || *side > MAX_SIDE)
    return REFUSE(parser, "expected a %s from 1 to %d", name, MAX_SIDE);
  parser->at = digit;
  return end_line(parser);
}

static bool read_header(struct parser *parser, struct point *size) {
  next_line(parser);
  bool has_type = skip_word(parser, "type");
  struct parser ahead = *parser;
  if (has_type && skip_word(&ahead, "octile-corner"))
    return REFUSE(parser, "this Moving AI map is of the older type 'octile-corner'; "
                          "only 'type octile' is read");
  if (!has_type || !skip_word(parser, "octile"))
    return REFUSE(parser, "expected 'type octile', the first line of a Moving AI map");
  if (!end_line(parser) || !read_side(parser, "height", &size->y) ||
      !read_side(parser, "width", &size->x))
    return false;
  next_line(parser);
  return skip_word(parser, "map") ? end_line(parser) : REFUSE(parser, "expected 'map'");
}

static bool refuse_square(struct parser *parser) {
  static const char expected[] = "expected one of . G S (passable) or @ O T W (blocked)";
  uint8_t byte = (uint8_t)*parser->at;
  if (byte < ' ' || byte > '~') return REFUSE(parser, "%s, not byte 0x%02x", expected, byte);
  return REFUSE(parser, "%s, not '%c'", expected, byte);
}

static bool read_row(struct parser *parser, struct grid *map, int y) {
  if (!next_line(parser))
    return REFUSE(parser, "the map ends after %d of its %d rows", y, map->height);
  for (int x = 0; x < map->width; x++, parser->at++) {
    if (parser->at == parser->line_end)
      return REFUSE(parser, "row %d has %d squares, and the width is %d", y + 1, x, map->width);
    char square = *parser->at;
    if (square == '.' || square == 'G' || square == 'S')
      grid_set(map, (struct point){x, y}, true);
    else if (square != '@' && square != 'O' && square != 'T' && square != 'W')
      return refuse_square(parser);
  }
  return parser->at == parser->line_end ||
         REFUSE(parser, "row %d is longer than the width, %d", y + 1, map->width);
}

static bool read_rows(struct parser *parser, struct grid *map) {
  for (int y = 0; y < map->height; y++)
    if (!read_row(parser, map, y)) return false;
  while (next_line(parser))
    if (parser->at != parser->line_end)
      return REFUSE(parser, "the map has more rows than its height, %d", map->height);
  return true;
}

enum status map_parse(const char *bytes, size_t size, struct grid *map,
                      struct rollmaze_error *error) {
  static const char byte_order_mark[] = "\xef\xbb\xbf";
  struct parser parser = {.rest = bytes, .end = bytes + size, .error = error};
  if (size >= 3 && memcmp(bytes, byte_order_mark, 3) == 0) parser.rest += 3;
  struct point sides = {0};
  if (!read_header(&parser, &sides)) return error->status;
  grid_reset(map, sides.x, sides.y, false);
  return read_rows(&parser, map) ? STATUS_OK : error->status;
}

static enum status refuse_file(const char *path, int errnum, struct rollmaze_error *error) {
  bool is_system_failure =
      errnum == EIO || errnum == ENOMEM || errnum == EMFILE || errnum == ENFILE;
  return error_set(error, is_system_failure ? STATUS_SYSTEM_FAILED : STATUS_BAD_INPUT,
                   "cannot read the map %.160s: %s", path, strerror(errnum));
}

enum status map_load(const char *path, struct grid *map, struct rollmaze_error *error) {
  SCOPED(text) text = {0};
  int errnum = file_load(path, MAX_MAP_BYTES, &text);
  return errnum ? refuse_file(path, errnum, error) : map_parse(text.bytes, text.size, map, error);
}
