#include "format/alphabet.h"

#include "format/scanner.h"

static void define(struct alphabet *alphabet, char letter, int meaning) {
  uint8_t byte = (uint8_t)letter, other_case = byte ^ ('a' ^ 'A'), lower = MAX(byte, other_case);
  alphabet->meanings[byte] = (uint8_t)meaning;
  if (lower >= 'a' && lower <= 'z' && alphabet->meanings[other_case] == MEANS_OTHER)
    alphabet->meanings[other_case] = (uint8_t)(meaning | OTHER_CASE);
}

void alphabet_init(struct alphabet *alphabet, const struct puzzle *puzzle) {
  alphabet->puzzle = puzzle;
  for (uint32_t byte = 0; byte < COUNT_OF(alphabet->meanings); byte++)
    alphabet->meanings[byte] =
        is_visible_ascii(byte) && !is_digit(byte) ? MEANS_OTHER : MEANS_NO_SQUARE;
  define(alphabet, puzzle->floor, MEANS_FLOOR);
  define(alphabet, puzzle->wall, MEANS_WALL);
  for (int mark = 0; mark < puzzle->mark_count; mark++)
    define(alphabet, puzzle->marks[mark].letter, mark);
}

// Letters and punctuation of any script can be squares. Invisible characters cannot, and neither
// can those that only look like a wall or a mark.
int meaning_beyond_ascii(uint32_t character) {
  static const uint32_t refused[][2] = {
      {0x80, 0x9f},     {0xad, 0xad},     {0x300, 0x36f},   {0x200b, 0x200f},
      {0x2028, 0x202e}, {0x205f, 0x206f}, {0xfe00, 0xffff}, {0xe0000, UINT32_MAX},
  };
  for (size_t i = 0; i < COUNT_OF(refused); i++)
    if (character >= refused[i][0] && character <= refused[i][1]) return MEANS_NO_SQUARE;
  return MEANS_OTHER;
}
