// Whole files. Each function that returns an int gives 0, or the errno of its failure.
#pragma once

#include <sys/stat.h>

#include "base/error.h"
#include "base/phrase.h"
#include "base/text.h"

int write_all(int descriptor, const void *bytes, size_t size);

// Closes every descriptor but the three standard ones.
void close_inherited_files(void);

// Appends the file to `text`. More than `limit` bytes is EFBIG.
int file_load(const char *path, size_t limit, struct text *text);

// Replaces the file in one step, once the new one is on disk, so that not even a power cut leaves a
// part that looks whole. A device, pipe or link is written through instead.
int file_save(const char *path, const struct text *text);
enum status save_text(const char *path, const struct text *text, struct rollmaze_error *error);

// These make a file where there is none. A copy gets its original's permissions and times.
int file_create(const char *path, const struct text *text);
int file_create_in(const char *folder, const char *name, const char *string);
int file_copy(const char *from, const char *to);

// Gives a file that exists other contents. It stays the same file for those who have it open.
int file_overwrite(const char *path, const struct text *text);

static inline bool is_same_file(const struct stat *a, const struct stat *b) {
  return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

bool name_same_file(const char *a, const char *b); // false unless both exist

// Whether a regular file is executable, or is named as sources and libraries are.
bool is_code(const char *path);

// Whether it is machine code, and not a script.
bool is_compiled(const char *path);

// These add some bytes, or a file's, to a digest, which should start as 0. It detects accidental
// changes, and is not a cryptographic hash.
void digest_bytes(const void *bytes, size_t size, uint64_t *digest);
void digest_string(const char *string, uint64_t *digest); // with its NUL; NULL counts as ""
uint64_t digest_of(const struct text *text);              // of that alone
int digest_descriptor(int file, uint64_t *digest);
int digest_file(const char *path, uint64_t *digest);

struct phrase digest_as_text(uint64_t digest);
