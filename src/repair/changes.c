#include "repair/changes.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "repair/variables.h"

// A source of a hundred lines has a few thousand.
enum { MOST_CHANGES = 20000 };

// A constant from the first up may be the size of an array, and from the second an infinity.
enum { LEAST_SIZE = 9, LEAST_INFINITY = 99, INFINITY_WITH_ROOM = 1000000000 };

struct lister {
  const struct syntax *syntax;
  struct changes *changes;
  bool is_large;
};

static void add(struct lister *lister, enum tier tier, int size, struct edit first,
                struct edit second) {
  if (tier == TIER_SIZES && lister->is_large) tier = TIER_SIZES_FIRST;
  if (lister->changes->list.count < MOST_CHANGES)
    LIST_ADD(lister->changes->list, (struct change){tier, size, {first, second}});
}

PRINTF_LIKE(5, 6)
static void replace(struct lister *lister, enum tier tier, int size, int index, const char *format,
                    ...) {
  struct edit edit = {.first = index, .end = index + 1};
  const int length = FORMAT_INTO(edit.word, sizeof edit.word, format);
  if (length < (int)sizeof edit.word) add(lister, tier, size, edit, (struct edit){0});
}

static struct edit copy(int first, int end, int copied_first, int copied_end) {
  return (struct edit){first, end, "", copied_first, copied_end};
}

// ---- Operators and other words ----

// Each word may have been meant as any other of its group. The earlier groups are likelier.
static const char *const groups[] = {"< <=",
                                     "> >=",
                                     "== !=",
                                     "&& ||",
                                     "and or",
                                     "break continue",
                                     "true false",
                                     "True False",
                                     "+ -",
                                     "< >",
                                     "<= >=",
                                     "++ --",
                                     "+= -= =",
                                     "= ==",
                                     "min max",
                                     "first second",
                                     "front back top",
                                     "pop popleft",
                                     "append appendleft",
                                     "push_back push_front",
                                     "pop_back pop_front",
                                     "+ | ^",
                                     "& | &&",
                                     "|= += ^=",
                                     "* / %",
                                     "* +",
                                     "// %",
                                     "<< >>",
                                     "< >=",
                                     "> <=",
                                     "== <= >=",
                                     "!= < >",
                                     "if elif",
                                     "if while"};

static bool is_after_operand(const struct syntax *syntax, int index) {
  return token_is(syntax, index - 1, ") ]") ||
         (!token_has_kind(syntax, index - 1, SIGN_TOKEN) && !token_is(syntax, index - 1, "return"));
}

// The angle brackets of a template, and the shifts of a stream, are no operators to change.
static bool is_punctuation(const struct syntax *syntax, int index) {
  const struct slot *slot = &syntax->slots.items[syntax->tokens.items[index].slot];
  if (token_is(syntax, index, "<< >>")) return token_is(syntax, slot->first, "cin cout cerr std");
  return token_is(syntax, index, "< >") &&
         (is_type_word(syntax, index + 1) || is_type_word(syntax, index - 1));
}

static void change_word(struct lister *lister, int index) {
  const struct syntax *syntax = lister->syntax;
  const bool is_unary =
      token_is(syntax, index, "+ - * & ! not") && !is_after_operand(syntax, index);
  if (token_is(syntax, index, "! not") || (is_unary && token_is(syntax, index, "-")))
    replace(lister, TIER_OPERATORS, 8, index, "%s", "");
  if (is_unary || is_punctuation(syntax, index)) return;
  for (size_t i = 0; i < COUNT_OF(groups); i++)
    for (const char *word = groups[i]; token_is(syntax, index, groups[i]) && *word;
         word += *word == ' ') {
      char other[16];
      snprintf(other, sizeof other, "%.*s", (int)strcspn(word, " "), word);
      word += strlen(other);
      if (!token_is(syntax, index, other))
        replace(lister, TIER_OPERATORS, (int)i, index, "%s", other);
    }
}

// ---- Constants ----

// An array that a declaration gives too much room is no fault.
static void grow_size(struct lister *lister, int index, int64_t value) {
  if (token_is(lister->syntax, index + 2, "=")) return; // its values are listed
  replace(lister, TIER_SIZES, 11, index, "%" PRId64, value < LEAST_SIZE ? value + 1 : 2 * value);
  if (value >= LEAST_SIZE) replace(lister, TIER_SIZES, 20, index, "%" PRId64, 10 * value + 10);
}

static void change_number(struct lister *lister, int index) {
  const struct syntax *syntax = lister->syntax;
  char *end;
  const int64_t value = strtoll(token_start(syntax, index), &end, 10);
  if (end != token_end(syntax, index) || value > INT32_MAX) return;
  const bool is_negative = token_is(syntax, index - 1, "-");
  const bool has_slot = syntax->tokens.items[index].slot != NO_SLOT;
  if (!has_slot && token_is(syntax, index - 1, "[")) {
    grow_size(lister, index, value);
    return;
  }
  const enum tier tier = !has_slot && value >= LEAST_SIZE ? TIER_STATEMENTS : TIER_OPERATORS;
  replace(lister, tier, 4, index, "%" PRId64, value + 1);
  if (value || !is_negative) replace(lister, tier, 4, index, "%" PRId64, value - 1);
  if (value && value <= 2 && !is_after_operand(syntax, index) && !is_negative)
    replace(lister, tier, 12, index, "%" PRId64, -value);
  if (value == 2) replace(lister, tier, 10, index, "0");
  if (value >= 2)
    replace(lister, value < LEAST_SIZE ? tier : TIER_SIZES, 10, index, "%" PRId64, 2 * value);
  if (value >= 6 && value % 2 == 0 && value <= LEAST_INFINITY)
    replace(lister, tier, 11, index, "%" PRId64, value / 2);
  for (int64_t factor = 10; value >= LEAST_SIZE && factor <= 100 && value * factor < INT32_MAX;
       factor *= 10)
    replace(lister, TIER_SIZES, 10 + (int)factor, index, "%" PRId64, value * factor);
  if (value >= LEAST_INFINITY && value < INFINITY_WITH_ROOM)
    replace(lister, TIER_SIZES, 9, index, "%d", INFINITY_WITH_ROOM);
}

static bool is_letter(const struct syntax *syntax, int index) {
  return token_has_kind(syntax, index, STRING_TOKEN) && syntax->tokens.items[index].token.size == 3;
}

// A letter may have been meant as any other that the source has.
static void change_letter(struct lister *lister, int index) {
  const struct syntax *syntax = lister->syntax;
  bool is_taken[UINT8_MAX + 1] = {0};
  const char *own = token_start(syntax, index);
  is_taken[(uint8_t)own[1]] = true;
  for (int i = 0; i < syntax->tokens.count; i++) {
    if (!is_letter(syntax, i) || is_taken[(uint8_t)token_start(syntax, i)[1]]) continue;
    is_taken[(uint8_t)token_start(syntax, i)[1]] = true;
    replace(lister, TIER_LIKE_NAMES, 6, index, "%c%c%c", *own, token_start(syntax, i)[1], *own);
  }
}

// ---- Variables ----

static void change_variable(struct lister *lister, const struct variables *variables, int index) {
  const struct syntax *syntax = lister->syntax;
  const struct slot *slot = &syntax->slots.items[syntax->tokens.items[index].slot];
  for (int i = 0; i < variables->list.count; i++) {
    const int other = variables->list.items[i], distance = variable_distance(syntax, index, other);
    if (distance != NO_STAND_IN)
      add(lister, distance <= LIKE_NAMES ? TIER_LIKE_NAMES : TIER_OTHER_NAMES, distance,
          copy(index, index + 1, other, other + 1), (struct edit){0});
  }
  int next = index + 1;
  while (next < slot->end && !is_variable(syntax, next)) next++;
  if (next < slot->end && variable_distance(syntax, index, next) <= LIKE_NAMES)
    add(lister, TIER_STATEMENTS, 2, copy(index, index + 1, next, next + 1),
        copy(next, next + 1, index, index + 1));
  const struct token *token = &syntax->tokens.items[index].token;
  for (const char *sign = "+-"; *sign && token_is(syntax, index + 1, ") ] , ; :"); sign++)
    replace(lister, TIER_STATEMENTS, 3, index, "%.*s %c 1", token->size, token->at, *sign);
}

// ---- Statements ----

static int column_of(const struct syntax *syntax, int index) {
  const char *at = token_start(syntax, index);
  while (at > syntax->source->bytes && at[-1] != '\n') at--;
  return (int)(token_start(syntax, index) - at);
}

static void change_statement(struct lister *lister, int number) {
  const struct syntax *syntax = lister->syntax;
  const struct slot *slot = &syntax->slots.items[number], *next = slot + 1;
  const bool is_python = syntax->dialect == DIALECT_PYTHON;
  struct edit dropped = {.first = slot->first, .end = slot->end};
  snprintf(dropped.word, sizeof dropped.word, "%s", is_python ? "pass" : ";");
  add(lister, TIER_STATEMENTS, 4, dropped, (struct edit){0});
  if (number + 1 < syntax->slots.count && next->kind == STATEMENT && next->first == slot->end &&
      (!is_python || column_of(syntax, slot->first) == column_of(syntax, next->first)))
    add(lister, TIER_STATEMENTS, 5, copy(slot->first, slot->end, next->first, next->end),
        copy(next->first, next->end, slot->first, slot->end));
}

static int by_promise(const void *a, const void *b) {
  const struct change *x = a, *y = b;
  if (x->tier != y->tier) return (int)x->tier - (int)y->tier;
  return x->size != y->size ? x->size - y->size : x->edits->first - y->edits->first;
}

void list_changes(const struct syntax *syntax, bool is_large, struct changes *changes) {
  struct lister lister = {syntax, changes, is_large};
  struct variables variables = {0};
  for (int i = 0; i < syntax->tokens.count && changes->list.count < MOST_CHANGES; i++) {
    const bool has_slot = syntax->tokens.items[i].slot != NO_SLOT;
    if (token_has_kind(syntax, i, NUMBER_TOKEN)) change_number(&lister, i);
    if (is_type_word(syntax, i) && token_is(syntax, i, "short char bool"))
      replace(&lister, TIER_SIZES, 12, i, "int");
    if (has_slot) change_word(&lister, i);
    if (has_slot && is_letter(syntax, i)) change_letter(&lister, i);
    if (!has_slot || !is_variable(syntax, i)) continue;
    list_variables(syntax, syntax->tokens.items[i].function, &variables);
    change_variable(&lister, &variables, i);
  }
  for (int i = 0; i < syntax->slots.count; i++)
    if (syntax->slots.items[i].kind == STATEMENT) change_statement(&lister, i);
  LIST_SORT(changes->list, by_promise);
  LIST_FREE(variables.list);
}

void write_changed(const struct syntax *syntax, const struct change *change, const char *from,
                   const char *to, struct text *out) {
  for (size_t i = 0; i < COUNT_OF(change->edits); i++) {
    const struct edit *edit = &change->edits[i];
    if (!edit->end || token_start(syntax, edit->first) < from ||
        token_start(syntax, edit->first) >= to)
      continue;
    text_add(out, from, (size_t)(token_start(syntax, edit->first) - from));
    text_add_string(out, edit->word);
    if (edit->copied_end) {
      const char *copied = token_start(syntax, edit->copied_first);
      text_add(out, copied, (size_t)(token_end(syntax, edit->copied_end - 1) - copied));
    }
    from = token_end(syntax, edit->end - 1);
  }
  text_add(out, from, (size_t)(to - from));
}
