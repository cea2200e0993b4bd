#include "format/reader.h"

#include <stdlib.h>

#include "format/header.h"
#include "format/rows.h"

// The most that reader_recover skips: more than the largest grid.
enum { MAX_SKIPPED = 2 * MAX_SIDE * MAX_SIDE };

enum stage { AT_START, AFTER_CASE, AFTER_REFUSAL, AFTER_HEADER };

struct rollmaze_reader {
  struct reader_options options;
  fast_rows_fn *read_rows_fast;
  enum stage stage;
  struct header header;     // the one that was read last
  struct alphabet alphabet; // its puzzle is NULL until that is known
  bool has_warned_of_squares;
  struct rollmaze_case current;
  struct scanner scanner;
};

static ptrdiff_t read_memory(void *context, void *buffer, size_t size) {
  struct reader_options *rest = context;
  size = MIN(size, rest->size);
  if (!size) return 0;
  memcpy(buffer, rest->bytes, size);
  rest->bytes = (const char *)rest->bytes + size;
  rest->size -= size;
  return (ptrdiff_t)size;
}

struct rollmaze_reader *reader_new(const struct reader_options *options) {
  static fast_rows_fn *const fast_paths[] = {EVERY_ISA(read_rows_fast)};
  struct rollmaze_reader *reader = calloc(1, sizeof *reader);
  if (!reader) return NULL;
  reader->options = *options;
  if (options->puzzle) alphabet_init(&reader->alphabet, options->puzzle);

  struct scanner *s = &reader->scanner;
  enum isa isa;
  if (isa_choose(options->isa, &isa, &s->error) == ROLLMAZE_OK)
    reader->read_rows_fast = fast_paths[isa];
  if (!options->puzzle && !options->puzzles)
    error_set(&s->error, ROLLMAZE_UNSUPPORTED, "there is no puzzle of that name");
  s->source.read = options->read ? options->read : read_memory;
  s->source.context = options->read ? options->context : &reader->options;
  s->place = (struct place){1, 1};
  s->case_number = 1;
  s->note = options->note;
  s->context = options->context;
  s->strict = options->strict;
  return reader;
}

void reader_free(struct rollmaze_reader *reader) {
  if (!reader) return;
  source_free(&reader->scanner.source);
  case_free(&reader->current);
  free(reader);
}

const struct rollmaze_error *reader_error(const struct rollmaze_reader *reader) {
  return &reader->scanner.error;
}

struct rollmaze_case *reader_own_case(struct rollmaze_reader *reader) {
  return &reader->current;
}

static bool start(struct rollmaze_reader *reader) {
  struct scanner *s = &reader->scanner;
  source_start(&s->source);
  if (s->source.encoding != PLAIN)
    note_violation(s, s->place, "%s; expected ASCII",
                   s->source.encoding == MARKED_UTF8 ? "a byte-order mark" : "UTF-16");
  const struct puzzle *const given[] = {reader->options.puzzle, NULL};
  bool is_read = read_first_header(s, *given ? given : reader->options.puzzles, &reader->header);
  s->case_number = !is_read; // it counts the headers that were read
  return is_read;
}

static bool find_header(struct rollmaze_reader *reader) {
  switch (reader->stage) {
  case AT_START: return start(reader);
  case AFTER_CASE: return read_header(&reader->scanner, &reader->header);
  case AFTER_REFUSAL: return read_header_here(&reader->scanner, &reader->header);
  default: return true;
  }
}

static bool has_failed(const struct source *source) {
  return source->stopped != ROLLMAZE_OK && source->stopped != ROLLMAZE_END;
}

static void finish(struct rollmaze_reader *reader) {
  struct scanner *s = &reader->scanner;
  s->case_number = 0;
  if (reader->header.is_absent)
    note_warning(s, s->place, "no closing '0 0': the file may be cut short");
  else if (!reader->options.interactive &&
           (!scanner_next_line(s) || scanner_peek(s) != END_OF_INPUT))
    note_warning(s, s->place, "text after the closing '0 0': the rest was not read");
  error_set(&s->error, ROLLMAZE_END, "no more cases");
}

static bool check_sides(struct scanner *s, const struct header *header) {
  for (int i = 0; i < 2; i++) {
    int side = header->numbers[i];
    if (side == 0)
      return refuse(s, header->places[i], "one side is 0; expected 1 to %d, or '0 0' to end",
                    MAX_SIDE);
    if (side > MAX_SIDE)
      return refuse(s, header->places[i], "a side of %d%s is too large; expected at most %d", side,
                    side == HUGE_NUMBER ? " or more" : "", MAX_SIDE);
  }
  return true;
}

static bool size_case(struct rollmaze_reader *reader, struct rollmaze_case *c) {
  struct scanner *s = &reader->scanner;
  const int *sides = reader->header.numbers;
  if (!reader->alphabet.puzzle)
    alphabet_init(&reader->alphabet, recognise(&s->source, reader->options.puzzles,
                                               (size_t)sides[0] * (size_t)sides[1]));
  const struct puzzle *puzzle = c->puzzle = reader->alphabet.puzzle;
  for (int i = 0; i < 2 && s->strict; i++)
    if (sides[i] > puzzle->judge_side)
      note_violation(s, reader->header.places[i], "a side of %d is above the judge's limit of %d",
                     sides[i], puzzle->judge_side);
  if (grid_resize(&c->grid, sides[puzzle->height_first], sides[!puzzle->height_first])) return true;
  error_no_memory(&s->error);
  return false;
}

static bool read_any_rows(struct rollmaze_reader *reader, struct rollmaze_case *c) {
  struct scanner *s = &reader->scanner;
  size_t size = fast_rows_size(c);
  // The fast path waits for the whole case, so a typing mistake would get no prompt error.
  if (reader->options.interactive || *s->source.next != '\n' || !source_has(&s->source, 1 + size) ||
      !reader->read_rows_fast(s->source.next + 1, &reader->alphabet, c))
    return read_rows(s, &reader->alphabet, &reader->has_warned_of_squares, c);

  bool has_order = c->puzzle->has_order;
  scanner_pass(s, size, c->grid.height + has_order,
               has_order ? c->puzzle->mark_count : c->grid.width + 1);
  return true;
}

static bool read_case(struct rollmaze_reader *reader, struct rollmaze_case *c) {
  struct scanner *s = &reader->scanner;
  struct header *header = &reader->header;
  if (!find_header(reader)) return false;
  if (header->is_absent || (header->numbers[0] == 0 && header->numbers[1] == 0)) {
    finish(reader);
    return false;
  }
  s->case_number++;
  if (!check_sides(s, header) || !size_case(reader, c) || !read_any_rows(reader, c)) return false;

  reader->stage = reader->options.interactive ? AFTER_CASE : AFTER_HEADER;
  if (reader->options.interactive) return true;
  return read_header(s, header) && !(header->is_absent && has_failed(&s->source));
}

rollmaze_status reader_next(struct rollmaze_reader *reader, struct rollmaze_case *c) {
  struct scanner *s = &reader->scanner;
  if (s->error.status || read_case(reader, c)) return s->error.status;

  // The scanner takes a failed read or allocation for the end of the input. So the failure is the
  // real cause, and replaces any error that the scanner reported.
  if (s->source.stopped == ROLLMAZE_NO_MEMORY) return error_no_memory(&s->error);
  if (s->source.stopped == ROLLMAZE_READ_FAILED)
    return error_set(&s->error, ROLLMAZE_READ_FAILED, "the input could not be read");
  return s->error.status;
}

bool reader_recover(struct rollmaze_reader *reader) {
  struct scanner *s = &reader->scanner;
  if (s->error.status != ROLLMAZE_BAD_INPUT || s->is_unrecoverable) return false;

  bool was_strict = s->strict;
  s->strict = false; // Skipped text is not checked for violations.
  for (uint64_t skipped = 0; skipped < MAX_SKIPPED && scanner_next_line(s);) {
    if (scanner_peek(s) == END_OF_INPUT) break;
    if (!s->line_has_word && scanner_at_number(s)) {
      s->error.status = ROLLMAZE_OK;
      reader->stage = AFTER_REFUSAL;
      break;
    }
    skipped += s->gap + s->blanks;
    if (!scanner_word(s)) break;
    skipped += (uint64_t)s->word.length;
  }
  s->strict = was_strict;
  return s->error.status == ROLLMAZE_OK;
}
