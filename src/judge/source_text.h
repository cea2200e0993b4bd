// The text of a source, however an editor has saved it.
#pragma once

#include "base/text.h"

// Appends the file's bytes as UTF-8 with no byte-order mark. With `keeps_bytes`, a line in an older
// encoding stays as it is unless a part of a character would be read as a backslash, so that its
// strings keep their lengths. A lack of memory shows in `out`.
void source_decode(const struct text *file, bool keeps_bytes, struct text *out);

// Replaces each occurrence of `old`, which is not empty.
void replace_all(struct text *text, const char *old, const char *new);
