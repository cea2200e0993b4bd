// Judges answers that hold a route. Many routes may be right, so a program's own is replayed.
#pragma once

#include "base/list.h"
#include "base/span.h"
#include "format/route_answer.h"

// In place of a cost: the output is no answer that the puzzle could have.
enum { UNREADABLE_ANSWER = -100 };

// A walker that may be the program's, after the items that have been read.
struct follower {
  struct state state;
  struct point start;
  int spent, link;
};

// How a follower came by its last move, where a list of squares leaves that open.
struct link {
  int earlier;
  char move;
};

// Start from {0}, and reuse it.
struct route_judge {
  // These are of the latest answer.
  int64_t claimed;   // its cost, or else the number of its moves; ROLLMAZE_UNREACHABLE; or
                     // UNREADABLE_ANSWER
  struct text path;  // its route, if the claim is 0 or more
  char fault[200];   // a clause, or empty if it is right
  bool is_backwards; // a wrong route that would be legal the other way round

  struct text exact; // each right answer so far, with the spacing that it should have
  struct rules rules;
  LIST_OF(struct follower) followers, next_followers;
  LIST_OF(struct link) links;
};

// Takes the answer to the `number`th case of a file off the output, and returns whether its words
// are right. `least` is the case's true answer. A failure of the rules is left in `judge->rules`.
bool judge_route_answer(struct route_judge *judge, const struct rollmaze_case *c, uint64_t number,
                        int64_t least, struct span *output);
void route_judge_free(struct route_judge *judge);

// Takes as many words off `output` as `right` has, and returns whether they are the same.
bool take_words(struct span *output, struct span right);

static inline bool is_spacing(char byte) {
  return byte == ' ' || byte == '\t' || byte == '\r' || byte == '\n';
}

// Takes the next word off the text, with the spacing before it. It is empty at the end.
static inline struct span take_word(struct span *text) {
  while (text->at < text->end && is_spacing(*text->at)) text->at++;
  struct span word = {.at = text->at};
  while (text->at < text->end && !is_spacing(*text->at)) text->at++;
  word.end = text->at;
  return word;
}
