// The rules are asked some questions along a walk. They are then used on another case, and asked
// the same questions in reverse order. So whatever they keep from one call to the next is likely to
// be different the second time.
#include "loader/purity.h"

#include "model/edit.h"

enum { MOST_QUESTIONS = 24, EDITS = 6, LONGEST_DELAY = 8 };

// What the rules say of a state, and of one move from it.
struct reply {
  bool is_goal;
  int cost;
  struct state next;
};

struct question {
  struct state state;
  int spent, move;
  struct reply reply;
};

struct walk {
  struct state start;
  struct point start_square;
  int start_cost, count;
  struct question questions[MOST_QUESTIONS];
};

// Only a flood moves on from a goal.
static struct reply ask(struct rules *rules, const struct question *question, int delay) {
  int spent = question->spent + delay;
  struct reply reply = {.is_goal = !floods(rules->c->puzzle) &&
                                   rules_is_goal(rules, &question->state, spent),
                        .cost = RM_ILLEGAL,
                        .next = question->state};
  if (!reply.is_goal) reply.cost = rules_step(rules, &reply.next, question->move, spent);
  return reply;
}

// Keeps a fair sample of the questions, of which this is number `asked`, from 0.
static void remember(struct walk *walk, const struct question *question, int asked,
                     struct random *random) {
  int place = asked < MOST_QUESTIONS ? walk->count++ : random_below(random, asked + 1);
  if (place < MOST_QUESTIONS) walk->questions[place] = *question;
}

// A path may be from another start than the first. Its illegal moves are then passed over.
static void take_walk(struct rules *rules, const char *path, struct random *random,
                      struct walk *walk) {
  const struct puzzle *puzzle = rules->c->puzzle;
  walk->count = 0;
  walk->start_square = BEFORE_GRID;
  walk->start_cost = rules_next_start(rules, &walk->start_square, &walk->start);
  if (walk->start_cost == RM_ILLEGAL) return;
  struct question question = {.state = walk->start, .spent = walk->start_cost};
  int most_spent = MIN(cost_limit(puzzle), INT32_MAX - MAX_MOVE_COST - LONGEST_DELAY);
  for (int asked = 0; question.spent <= most_spent && (path || asked < MOST_QUESTIONS); asked++) {
    bool follows_path = path && *path && asked % 2;
    question.move = follows_path
                        ? (int)(strchr(puzzle->move_letters, *path++) - puzzle->move_letters)
                        : random_below(random, puzzle->move_count);
    question.reply = ask(rules, &question, 0);
    remember(walk, &question, asked, random);
    if (question.reply.is_goal || (path && !*path && !follows_path)) return;
    if (question.reply.cost == RM_ILLEGAL || (path && !follows_path)) continue;
    question.state = question.reply.next;
    question.spent += question.reply.cost;
  }
}

static enum status refuse(const struct rules *rules, const char *field, const char *fault,
                          struct rollmaze_error *error) {
  if (rules->error.status) return error_copy(error, &rules->error);
  return error_set(error, STATUS_BAD_INPUT, "%s of the puzzle '%s' %s", field,
                   rules->c->puzzle->name, fault);
}

static enum status refuse_as_impure(const struct rules *rules, const char *field,
                                    struct rollmaze_error *error) {
  return refuse(rules, field,
                "is not pure: it gave two results for one state; the rules must not use static or "
                "uninitialised variables, or random numbers",
                error);
}

static enum status ask_again(struct rules *rules, const struct question *question, int delay,
                             struct rollmaze_error *error) {
  struct reply first = question->reply, again = ask(rules, question, 0);
  if (again.is_goal != first.is_goal) return refuse_as_impure(rules, ".is_goal", error);
  if (again.cost != first.cost || memcmp(&again.next, &first.next, sizeof first.next) != 0)
    return refuse_as_impure(rules, ".step", error);
  if (first.is_goal || question->spent + delay > cost_limit(rules->c->puzzle)) return STATUS_OK;

  struct reply later = ask(rules, question, delay);
  bool is_better =
      later.cost != RM_ILLEGAL && (first.cost == RM_ILLEGAL || delay + later.cost < first.cost);
  if (!later.is_goal && !is_better) return STATUS_OK;
  const char *field = later.is_goal ? ".is_goal" : ".step";
  return refuse(rules, field,
                "favours arriving later, or is not pure; what is allowed at one rm_cost must be "
                "allowed at every lower one",
                error);
}

static enum status use_on_another_case(struct purity_test *test, const struct rollmaze_case *c,
                                       struct random *random, struct rollmaze_error *error) {
  case_copy(&test->other, c);
  for (int i = 0; i < EDITS; i++) edit_at_random(&test->other, random);
  if (!case_is_valid(&test->other)) return STATUS_OK;
  struct walk walk;
  rules_open(&test->rules, &test->other);
  take_walk(&test->rules, NULL, random, &walk);
  return test->rules.error.status ? error_copy(error, &test->rules.error) : STATUS_OK;
}

enum status test_purity(struct purity_test *test, const struct rollmaze_case *c, const char *path,
                        uint64_t round, struct rollmaze_error *error) {
  struct rules *rules = &test->rules;
  struct random random = random_stream(random_for_case(c).state, round);
  struct walk walk;
  rules_open(rules, c);
  take_walk(rules, path, &random, &walk);
  if (rules->error.status) return error_copy(error, &rules->error);
  TRY(use_on_another_case(test, c, &random, error));
  if (!walk.count) return STATUS_OK;

  rules_open(rules, c);
  for (int i = walk.count - 1; i >= 0; i--)
    TRY(ask_again(rules, &walk.questions[i], random_between(&random, 1, LONGEST_DELAY), error));
  struct state start;
  if (rules_begin(rules, walk.start_square, &start) != walk.start_cost ||
      memcmp(&start, &walk.start, sizeof start) != 0)
    return refuse_as_impure(rules, ".begin", error);
  return STATUS_OK;
}

void purity_test_free(struct purity_test *test) {
  rules_free(&test->rules);
  case_free(&test->other);
}
