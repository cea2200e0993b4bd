#include "format/alphabet.h"

#include "format/scanner.h"

// Letters and punctuation of any script could be. What takes no room on the screen could not, nor
// could what looks like a wall or a mark and is not.
bool could_be_square(const struct puzzle *puzzle, uint32_t character) {
  static const uint32_t refused[][2] = {
      {0x80, 0x9f},     {0xad, 0xad},     {0x300, 0x36f},   {0x200b, 0x200f},
      {0x2028, 0x202e}, {0x205f, 0x206f}, {0xfe00, 0xffff}, {0xe0000, UINT32_MAX},
  };
  if (character < 0x80)
    return is_visible_ascii(character) && (!is_digit(character) || puzzle->has_digit_squares);
  for (size_t i = 0; i < COUNT_OF(refused); i++)
    if (character >= refused[i][0] && character <= refused[i][1]) return false;
  return true;
}

static int square_for_code(const struct puzzle *puzzle, int code) {
  if (!puzzle->has_long_squares) return square_for(puzzle, (uint32_t)code);
  if (code < '0' || code == MINUS_ZERO_CODE) return NO_SQUARE;
  return square_for_number(puzzle, code < MINUS_ZERO_CODE ? code - '0' : MINUS_ZERO_CODE - code);
}

// It is empty if the square has no code, or is counted.
static struct code_range range_round(const struct alphabet *alphabet, int square) {
  const int16_t *squares = alphabet->squares;
  int first = 0, end = 0;
  while (first < UINT8_MAX && squares[first] != square) first++;
  const int to_square = square - first;
  for (end = first; end < UINT8_MAX && squares[end] == end + to_square;) end++;
  while (first && squares[first - 1] == first - 1 + to_square) first--;
  return (struct code_range){(uint8_t)first, (uint8_t)(end - first), (int16_t)to_square};
}

void alphabet_init(struct alphabet *alphabet, const struct puzzle *puzzle) {
  memset(alphabet->marks, MAX_MARKS, sizeof alphabet->marks);
  for (int mark = 0; mark < puzzle->mark_count; mark++)
    alphabet->marks[puzzle->counted[mark]] = (uint8_t)mark;
  for (int code = 0; code <= UINT8_MAX; code++)
    alphabet->squares[code] = flagged_square(puzzle, square_for_code(puzzle, code));
  alphabet->common[0] = range_round(alphabet, puzzle->floor);
  alphabet->common[1] = range_round(alphabet, puzzle->wall);
}
