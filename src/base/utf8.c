#include "base/utf8.h"

size_t utf8_decode(const char *bytes, size_t size, uint32_t *character) {
  static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
  uint8_t lead = (uint8_t)bytes[0];
  size_t length = utf8_length(lead);
  *character = lead;
  if (length == 1) return lead < 0x80;
  if (length > size) return 0;

  uint32_t value = lead & (0x7fu >> length);
  for (size_t i = 1; i < length; i++) {
    if ((bytes[i] & 0xc0) != 0x80) return 0;
    value = value << 6 | (bytes[i] & 0x3f);
  }
  if (value < least[length] || value > 0x10ffff || (value >= 0xd800 && value <= 0xdfff)) return 0;
  *character = value;
  return length;
}

static bool is_control(uint32_t character) {
  return character < ' ' || (character >= 0x7f && character < 0xa0) ||
         (character >= 0x2028 && character <= 0x202e) || // these two ranges reorder what is shown
         (character >= 0x2066 && character <= 0x2069);
}

void text_add_printable(struct text *text, const char *bytes, size_t size) {
  for (size_t i = 0, length; i < size; i += MAX(length, 1)) {
    uint32_t character;
    length = utf8_decode(bytes + i, size - i, &character);
    if (is_control(character)) length = 0;
    if (length)
      text_add(text, bytes + i, length);
    else
      text_printf(text, "\\x%02x", (uint8_t)bytes[i]);
  }
}

void text_add_utf8(struct text *text, const char *bytes, size_t size) {
  for (size_t i = 0, length; i < size; i += MAX(length, 1)) {
    uint32_t character;
    length = utf8_decode(bytes + i, size - i, &character);
    if (length)
      text_add(text, bytes + i, length);
    else
      text_add_string(text, REPLACEMENT_CHARACTER);
  }
}

// XML has no place for the characters U+FFFE and U+FFFF.
void text_add_markup(struct text *text, const char *bytes, size_t size) {
  for (size_t i = 0; i < size; i++)
    if (strchr("<>&\"'", bytes[i]))
      text_printf(text, "&#%d;", bytes[i]);
    else if (i >= 2 && memcmp(&bytes[i - 2], "\xef\xbf", 2) == 0 && (uint8_t)bytes[i] >= 0xbe)
      text_add_string(text, "\xbd"); // which makes it U+FFFD, the replacement character
    else
      text_add(text, &bytes[i], 1);
}
