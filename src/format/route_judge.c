// A program's answer is first read loosely, for its route. If that replays, the answer is written
// anew from the route, and the program's words must be the same.
#include "format/route_judge.h"

#include <inttypes.h>

enum { NO_LINK = -1 };

// ---- Reading, whatever the spacing ----

bool take_words(struct span *output, struct span right) {
  for (struct span word = take_word(&right); word.at < word.end; word = take_word(&right)) {
    struct span theirs = take_word(output);
    if (theirs.end - theirs.at != word.end - word.at ||
        memcmp(theirs.at, word.at, (size_t)(word.end - word.at)) != 0)
      return false;
  }
  return true;
}

// Returns the next byte that is no spacing, or -1 at the end.
static int peek(struct span *text) {
  while (text->at < text->end && is_spacing(*text->at)) text->at++;
  return text->at < text->end ? (uint8_t)*text->at : -1;
}

static bool take_text(struct span *output, const char *text, size_t size) {
  for (struct span wanted = {text, text + size}; peek(&wanted) >= 0; wanted.at++, output->at++)
    if (peek(output) != (uint8_t)*wanted.at) return false;
  return true;
}

static bool take_part(struct span *output, const struct puzzle *puzzle,
                      const struct answer_part *part, int64_t values[PLACEHOLDERS]) {
  if (!take_text(output, part->text, part->size)) return false;
  if (!part->placeholder || part->placeholder == ROUTE) return true;
  int64_t *value = &values[part->placeholder];
  const int first = peek(output);
  if (part->placeholder == MOVE_LETTER) {
    if (first <= 0 || !strchr(puzzle->move_letters, first)) return false;
    *value = (uint8_t)*output->at++;
    return true;
  }
  for (*value = 0; output->at < output->end && *output->at >= '0' && *output->at <= '9';
       output->at++)
    *value = MIN(*value * 10 + *output->at - '0', INT32_MAX);
  *value -= part->added;
  return first >= '0' && first <= '9';
}

// If there is none, the output stays as it is.
static bool take_item(struct span *output, const struct puzzle *puzzle, bool is_first,
                      int64_t values[PLACEHOLDERS]) {
  struct span rest = *output;
  bool is_item = is_first || take_text(&rest, separator_of(puzzle), strlen(separator_of(puzzle)));
  for (int i = 0; i < puzzle->route_item.part_count && is_item; i++)
    is_item = take_part(&rest, puzzle, &puzzle->route_item.parts[i], values);
  if (is_item) *output = rest;
  return is_item;
}

// ---- Following the route ----

PRINTF_LIKE(2, 3) static bool blame(struct route_judge *judge, const char *format, ...) {
  if (!*judge->fault) FORMAT_INTO(judge->fault, sizeof judge->fault, format);
  return false;
}

static void keep_cheaper(struct route_judge *judge, struct follower follower, bool may_merge) {
  for (int i = 0; may_merge && i < judge->next_followers.count; i++) {
    struct follower *other = &judge->next_followers.items[i];
    if (memcmp(&other->state, &follower.state, sizeof follower.state) != 0) continue;
    if (follower.spent < other->spent) *other = follower;
    return;
  }
  if (!LIST_ADD(judge->next_followers, follower)) error_no_memory(&judge->rules.error);
}

// Returns false, and leaves the followers as they were, if there are no next ones.
static bool adopt_next_followers(struct route_judge *judge) {
  if (!judge->next_followers.count) return false;
  SWAP(judge->followers, judge->next_followers);
  judge->next_followers.count = 0;
  return true;
}

// With a `square`, only a start there counts.
static bool start_followers(struct route_judge *judge, const struct point *square) {
  struct follower follower = {.start = BEFORE_GRID, .link = NO_LINK};
  while ((follower.spent = rules_next_start(&judge->rules, &follower.start, &follower.state)) !=
         RM_ILLEGAL)
    if (!square || same_point(*square, follower.state.at)) keep_cheaper(judge, follower, false);
  return adopt_next_followers(judge);
}

static bool step(struct route_judge *judge, struct follower *follower, char letter) {
  const int cost = rules_follow(&judge->rules, &follower->state, letter, follower->spent);
  if (cost == RM_ILLEGAL || cost > cost_limit(judge->rules.c->puzzle) - follower->spent)
    return false;
  follower->spent += cost;
  return true;
}

static bool follow_move(struct route_judge *judge, char letter) {
  for (int i = 0; i < judge->followers.count; i++) {
    struct follower follower = judge->followers.items[i];
    if (step(judge, &follower, letter)) keep_cheaper(judge, follower, false);
  }
  return adopt_next_followers(judge);
}

// Several moves may lead to the square, and leave the walker carrying different things.
static bool follow_to_square(struct route_judge *judge, struct point square) {
  for (int i = 0; i < judge->followers.count; i++)
    for (const char *move = judge->rules.c->puzzle->move_letters; *move; move++) {
      struct follower follower = judge->followers.items[i];
      if (!step(judge, &follower, *move) || !same_point(follower.state.at, square)) continue;
      if (!LIST_ADD(judge->links, (struct link){follower.link, *move}))
        return !error_no_memory(&judge->rules.error);
      follower.link = judge->links.count - 1;
      keep_cheaper(judge, follower, true);
    }
  return adopt_next_followers(judge);
}

// The cheapest of those that stand on a goal, or NULL.
static const struct follower *finisher(struct route_judge *judge) {
  const struct follower *best = NULL;
  for (int i = 0; i < judge->followers.count; i++) {
    const struct follower *one = &judge->followers.items[i];
    if ((!best || one->spent < best->spent) &&
        rules_is_goal(&judge->rules, &one->state, one->spent))
      best = one;
  }
  return best;
}

static struct point square_in(const struct rules *rules, const int64_t values[PLACEHOLDERS]) {
  const struct layout *layout = &rules->c->puzzle->layout;
  const int64_t layer = has_layers(layout) ? values[LAYER_NUMBER] - layout->counts_from : 0;
  const int64_t row = values[ROW_NUMBER] - layout->counts_from;
  if (row < 0 || row >= rules->layer_rows || layer < 0 || layer >= MAX_LAYERS) return BEFORE_GRID;
  return (struct point){(int)values[COLUMN_NUMBER] - layout->counts_from,
                        (int)(layer * rules->layer_rows + row)};
}

static void follow_item(struct route_judge *judge, int64_t index,
                        const int64_t values[PLACEHOLDERS]) {
  const struct rollmaze_case *c = judge->rules.c;
  if (!lists_squares(c->puzzle)) {
    const char letter = (char)values[MOVE_LETTER];
    text_add(&judge->path, &letter, 1);
    if (!*judge->fault && !follow_move(judge, letter))
      blame(judge, "move %" PRId64 " of its route, %c, is illegal", index + 1, letter);
    return;
  }
  const struct point square = square_in(&judge->rules, values);
  if (!index && !start_followers(judge, &square)) {
    blame(judge, "its route does not begin on a start");
    judge->is_backwards =
        grid_contains(&c->grid, square) && location_contains(c, c->puzzle->goal, square);
  } else if (index && !*judge->fault && !follow_to_square(judge, square)) {
    blame(judge, "no legal move leads to square %" PRId64 " of its route from the one before",
          index + 1);
  }
}

// Where another answer may follow, and could pass for more items, a route ends at its first goal.
// Returns the number of its moves.
static int64_t take_route(struct route_judge *judge, struct span *output) {
  const struct puzzle *puzzle = judge->rules.c->puzzle;
  int64_t count = 0, values[PLACEHOLDERS] = {0};
  if (!lists_squares(puzzle)) start_followers(judge, NULL);
  for (struct span rest = *output; take_item(&rest, puzzle, !count, values); *output = rest) {
    const bool is_parted = is_spacing(*output->at);
    if (puzzle->most_cases != 1 && is_parted && !*judge->fault && finisher(judge)) break;
    follow_item(judge, count++, values);
  }
  return MAX(count - lists_squares(puzzle), 0);
}

// Returns the follower that finishes, or NULL.
static const struct follower *end_route(struct route_judge *judge) {
  const struct follower *found = *judge->fault ? NULL : finisher(judge);
  if (!found) blame(judge, "its route does not end on a goal");
  if (lists_squares(judge->rules.c->puzzle)) {
    int link = found                    ? found->link
               : judge->followers.count ? judge->followers.items->link
                                        : NO_LINK;
    for (; link != NO_LINK; link = judge->links.items[link].earlier)
      text_add(&judge->path, &judge->links.items[link].move, 1);
    text_reverse(&judge->path);
  } else if (!found && judge->path.size) {
    text_reverse(&judge->path);
    judge->is_backwards = rules_replay(&judge->rules, judge->path.bytes, NULL) >= 0;
    text_reverse(&judge->path);
  }
  return found;
}

// ---- The whole answer ----

static bool take_no_answer(const struct puzzle *puzzle, uint64_t number, struct span *output,
                           struct text *exact) {
  char text[MAX_ANSWER_BYTES];
  const struct span right = {text, put_answer(text, puzzle, number, ROLLMAZE_UNREACHABLE)};
  struct span rest = *output;
  if (promises_route(puzzle) || !take_words(&rest, right)) return false;
  *output = rest;
  text_add(exact, text, (size_t)(right.end - text));
  return true;
}

static bool take_answer(struct route_judge *judge, uint64_t number, struct span *output) {
  const struct puzzle *puzzle = judge->rules.c->puzzle;
  int64_t values[PLACEHOLDERS] = {[COST_NUMBER] = -1, [STEPS_NUMBER] = -1}, moves = 0;
  if (number > 1 && puzzle->between_answers.part_count &&
      !take_part(output, puzzle, puzzle->between_answers.parts, values))
    return false;
  for (int i = 0; i < puzzle->answer.part_count; i++) {
    if (!take_part(output, puzzle, &puzzle->answer.parts[i], values)) return false;
    if (puzzle->answer.parts[i].placeholder == ROUTE) moves = take_route(judge, output);
  }
  if (values[STEPS_NUMBER] >= 0 && values[STEPS_NUMBER] != moves)
    blame(judge,
          "it gives a length of %" PRId64 ", but %" PRId64
          " moves of the form that the puzzle asks for",
          values[STEPS_NUMBER], moves);
  judge->claimed = values[COST_NUMBER] >= 0    ? values[COST_NUMBER]
                   : values[STEPS_NUMBER] >= 0 ? values[STEPS_NUMBER]
                                               : moves;
  return true;
}

bool judge_route_answer(struct route_judge *judge, const struct rollmaze_case *c, uint64_t number,
                        int64_t least, struct span *output) {
  const struct puzzle *puzzle = c->puzzle;
  struct span words = *output;
  rules_open(&judge->rules, c);
  text_clear(&judge->path);
  judge->followers.count = judge->next_followers.count = judge->links.count = 0;
  judge->fault[0] = '\0';
  judge->is_backwards = false;
  judge->claimed = ROLLMAZE_UNREACHABLE;
  if (least < 0 && take_no_answer(puzzle, number, output, &judge->exact)) return true;
  if (!take_answer(judge, number, output)) {
    *output = words;
    judge->fault[0] = '\0';
    if (take_no_answer(puzzle, number, output, &judge->exact))
      return blame(judge, "it finds no route");
    judge->claimed = UNREADABLE_ANSWER;
    return blame(judge, "its answer is not in the puzzle's form");
  }
  const struct follower *found = end_route(judge);
  if (!found) return false;
  if (found->spent > least && !puzzle->description->any_route)
    return blame(judge, "its route is legal, but costs %d where the best costs %" PRId64,
                 found->spent, least);

  const size_t start = judge->exact.size;
  write_answer_from(&judge->rules, number, found->spent, found->start, text_string(&judge->path),
                    &judge->exact);
  if (judge->exact.failed || judge->path.failed) return !error_no_memory(&judge->rules.error);
  const bool is_same = take_words(
      &words, (struct span){judge->exact.bytes + start, judge->exact.bytes + judge->exact.size});
  if (is_same) *output = words;
  return is_same ||
         blame(judge, "its route is right, but the rest of its answer does not go with it");
}

void route_judge_free(struct route_judge *judge) {
  text_free(&judge->path);
  text_free(&judge->exact);
  rules_free(&judge->rules);
  LIST_FREE(judge->followers);
  LIST_FREE(judge->next_followers);
  LIST_FREE(judge->links);
}
