#include "format/route_answer.h"

static void write_part(const struct answer_part *part, const int64_t values[PLACEHOLDERS],
                       struct text *out) {
  char *end = text_room(out, PART_BYTES + 20);
  if (!end) return;
  end = (char *)memcpy(end, part->text, PART_BYTES) + part->size;
  if (part->placeholder == MOVE_LETTER)
    *end++ = (char)values[MOVE_LETTER];
  else if (part->placeholder && part->placeholder != ROUTE)
    end = put_number(end, (uint64_t)values[part->placeholder] + part->added);
  text_end(out, end);
}

static void write_item(const struct puzzle *puzzle, bool is_first,
                       const int64_t values[PLACEHOLDERS], struct text *out) {
  if (!is_first) text_add_string(out, separator_of(puzzle));
  for (int i = 0; i < puzzle->route_item.part_count; i++)
    write_part(&puzzle->route_item.parts[i], values, out);
}

static void write_route(struct rules *rules, struct point start, const char *path,
                        struct text *out) {
  const struct puzzle *puzzle = rules->c->puzzle;
  int64_t values[PLACEHOLDERS] = {0};
  if (!puzzle->description->route_item && !*separator_of(puzzle)) {
    text_add_string(out, path);
    return;
  }
  for (size_t i = 0; !lists_squares(puzzle) && (values[MOVE_LETTER] = (uint8_t)path[i]); i++)
    write_item(puzzle, !i, values, out);
  struct state state;
  int spent = rules_begin(rules, start, &state);
  for (const char *move = path; lists_squares(puzzle) && spent >= 0; move++) {
    values[LAYER_NUMBER] = state.at.y / rules->layer_rows + puzzle->layout.counts_from;
    values[ROW_NUMBER] = state.at.y % rules->layer_rows + puzzle->layout.counts_from;
    values[COLUMN_NUMBER] = state.at.x + puzzle->layout.counts_from;
    write_item(puzzle, move == path, values, out);
    if (!*move) break;
    spent += rules_follow(rules, &state, *move, spent);
  }
}

void write_answer_from(struct rules *rules, uint64_t number, int64_t cost, struct point start,
                       const char *path, struct text *out) {
  const struct puzzle *puzzle = rules->c->puzzle;
  const int64_t values[PLACEHOLDERS] = {[COST_NUMBER] = cost,
                                        [CASE_NUMBER] = (int64_t)number,
                                        [STEPS_NUMBER] = (int64_t)strlen(path)};
  if (number > 1 && puzzle->between_answers.part_count)
    write_part(puzzle->between_answers.parts, values, out);
  for (int i = 0; i < puzzle->answer.part_count; i++) {
    write_part(&puzzle->answer.parts[i], values, out);
    if (puzzle->answer.parts[i].placeholder == ROUTE) write_route(rules, start, path, out);
  }
}
