// Whole files. Each function returns 0, or the errno of its failure.
#pragma once

#include "core/text.h"

int write_all(int descriptor, const void *bytes, size_t size);

// Appends the file to `text`. More than `limit` bytes is EFBIG.
int file_load(const char *path, size_t limit, struct text *text);

// Replaces the file in one step, so that a failure never leaves a part that looks whole. A device,
// pipe or link is written through instead. A text that has `failed` is ENOMEM.
int file_save(const char *path, const struct text *text);
