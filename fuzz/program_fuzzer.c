// What a user says of a program is never misread: option values are what the C library takes them
// for, a quoted word splits back into itself, a Java source yields only harmless names, and a
// source with no byte-order mark keeps its bytes.
#include "base/utf8.h"
#include "cli/diff_options.h"
#include "fuzz/fuzz.h"
#include "os/argv.h"
#include "toolchain/java.h"
#include "toolchain/source.h"
#include "toolchain/visual_c.h"

#define DIGITS "0123456789"

static void check_numbers(const char *text) {
  char *slash;
  uint64_t first = strtoull(text, &slash, 10), mib = 0;
  bool has_digits = first && slash == text + strspn(text, DIGITS);
  REQUIRE(!parse_memory(text, &mib) == (has_digits && !*slash && first <= 1 << 30));
  REQUIRE(!mib || mib == first);

  bool is_pair = has_digits && *slash == '/' && !slash[1 + strspn(slash + 1, DIGITS)];
  uint64_t second = is_pair ? strtoull(slash + 1, NULL, 10) : 0;
  struct shard shard = {0};
  REQUIRE(!parse_shard(text, &shard) == (is_pair && first <= second && second <= MAX_SHARDS));
  REQUIRE(!shard.count || (shard.number == first && shard.count == second));
}

static void check_words(const char *text) {
  struct text quoted = {0}, shown = {0};
  struct strings argv = {0};
  quote_word(&quoted, text);
  text_add_printable(&shown, quoted.bytes, quoted.size);
  REQUIRE(shown.size == quoted.size);
  if (*quoted.bytes != '$') { // --flags has no $'...'
    REQUIRE(strings_split(&argv, quoted.bytes));
    char **list = argv.items;
    REQUIRE(list[0] && strcmp(list[0], text) == 0 && !list[1]);
  }
  const char *flags;
  REQUIRE(strings_split(&argv, text) == !parse_flags(text, &flags));
  strings_free(&argv);
  text_free(&quoted);
  text_free(&shown);
}

#define NAME_LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_$" DIGITS

static bool is_class_name(const char *name) { return *name && !name[strspn(name, NAME_LETTERS)]; }

static void check_source(const struct text *file) {
  struct text decoded = {0};
  source_decode(file, &decoded);
  bool is_plain = !file->size || !strchr("\xef\xfe\xff", *file->bytes);
  if (is_plain && !memchr(file->bytes, 0x1a, file->size))
    REQUIRE(decoded.size == file->size && memcmp(decoded.bytes, file->bytes, file->size) == 0);
  visual_c_edit(&decoded);
  REQUIRE(!decoded.bytes[decoded.size] && !strstr(decoded.bytes, "%I64d"));
  text_free(&decoded);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  struct text text = {0};
  text_add(&text, data, size);
  check_numbers(text.bytes);
  check_words(text.bytes);
  check_source(&text);
  struct java_names names = java_names_in(size ? (const char *)data : "", size);
  REQUIRE(is_class_name(names.file_class) && is_class_name(names.main_class));
  REQUIRE(!names.package[strspn(names.package, NAME_LETTERS ".")]);
  text_free(&text);
  return 0;
}
