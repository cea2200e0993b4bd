// The reader's fast path. In the judge's exact format, a grid is one run of bytes with a line break
// after every `width` of them. Three comparisons check 64 bytes and make them a word of the grid.
#include "format/fast_rows.h"
#include "format/byte_masks.h"

// Returns a word with bits 0, pitch, 2 * pitch and so on set.
static uint64_t every_nth_bit(uint32_t pitch) {
  uint64_t bits = 1;
  UNROLLED
  for (int doubling = 0; doubling < 5; doubling++, pitch *= 2)
    bits |= (pitch < 64 ? bits : 0) << pitch % 64;
  return bits;
}

// Words of the grid with squares that are neither wall nor floor. Gathering them first spares a
// branch that would be mispredicted at every mark.
struct letters {
  uint64_t bits[MAX_MARKS + 1];
  uint32_t offsets[MAX_MARKS + 1];
  int count;
};

static bool take_marks(const char *text, const struct alphabet *alphabet, struct letters *letters,
                       struct rollmaze_case *c) {
  if (letters->count != c->puzzle->mark_count) return false;
  uint32_t seen = 0, pitch = (uint32_t)grid_pitch(&c->grid);
  for (int i = 0, word = 0; i < letters->count; i++) {
    uint64_t bits = letters->bits[word];
    uint32_t index = letters->offsets[word] + (uint32_t)__builtin_ctzll(bits);
    uint32_t meaning = alphabet->marks[(uint8_t)text[index]];
    c->marks[meaning % MAX_MARKS] = (struct point){(int)(index % pitch), (int)(index / pitch)};
    seen |= 1u << meaning;
    letters->bits[word] = bits &= bits - 1;
    word += !bits;
  }
  return seen + 1 == 1u << letters->count;
}

static bool read_grid(const char *text, const struct alphabet *alphabet, struct rollmaze_case *c) {
  const struct puzzle *puzzle = c->puzzle;
  const char wall = (char)puzzle->wall, floor = (char)puzzle->floor;
  uint32_t size = (uint32_t)grid_bits(&c->grid), pitch = (uint32_t)grid_pitch(&c->grid);
  uint64_t *open = c->grid.open, pattern = every_nth_bit(pitch), misplaced = 0;
  uint32_t next_break = pitch - 1, break_shift = 64 % pitch;
  struct letters letters = {0};
  int words = 0, count = 0;

  for (uint32_t offset = 0; offset < size; offset += 64) {
    uint64_t inside = size - offset < 64 ? (UINT64_C(1) << (size - offset)) - 1 : UINT64_MAX;
    uint64_t breaks = bytes_equal(text + offset, '\n');
    misplaced |= (breaks ^ (next_break < 64 ? pattern << next_break : 0)) & inside;
    next_break += (next_break < break_shift ? pitch : 0) - break_shift;

    uint64_t squares = inside & ~(breaks | bytes_equal(text + offset, wall));
    uint64_t others = squares & ~bytes_equal(text + offset, floor);
    *open++ = squares;
    letters.bits[words] = others;
    letters.offsets[words] = offset;
    words += (others != 0) & (words < MAX_MARKS);
    count += __builtin_popcountll(others);
  }
  *open = 0;
  letters.count = count;
  return !misplaced && take_marks(text, alphabet, &letters, c);
}

static bool read_order(const char *text, const struct alphabet *alphabet, struct rollmaze_case *c) {
  unsigned length = (unsigned)order_length(c->puzzle) % MAX_MARKS;
  uint32_t seen = 0;
  for (unsigned i = 0; i < length; i++) {
    c->order[i] = alphabet->marks[(uint8_t)text[i]];
    seen |= 1u << c->order[i];
  }
  return text[length] == '\n' && seen + 2 == 2u << length;
}

bool THIS_ISA(read_rows_fast)(const char *text, const struct alphabet *alphabet,
                              struct rollmaze_case *c) {
  return read_grid(text, alphabet, c) &&
         (!order_length(c->puzzle) || read_order(text + grid_bits(&c->grid), alphabet, c));
}
