// A breadth-first search over the boards of the conditions, for fronts too thin for the wave.
//
// A state is the number of its bit in the visited set, which has a board for each mode. So a
// transition adds a constant to it. Its condition and the visited set are tested together, and the
// result advances the queue without a branch.
#include "search/traced/searches.h"

enum { MAX_VISITED_BYTES = MAX_SEARCH_MIB / 4 << 20, MAX_QUEUE_BYTES = MAX_VISITED_BYTES };

// A common transition. Its board, like those below, is given from the start of its margin.
struct step {
  const uint64_t *allowed;
  uint32_t change;
};

// It is filled in when the search first comes to the mode.
struct ready_mode {
  const uint64_t *watched;
  const struct step *steps, *end;
};

struct search {
  struct solver *solver;
  struct boards *boards;
  const struct automaton *automaton;
  int square_bits; // a state has the mode above these
  uint64_t *visited;
  struct ready_mode *modes;
  struct step *unused_steps;
  uint32_t *head, *tail, *layer_end,
      *limit; // the queue must have room made before it passes `limit`
};

static uint32_t state_of(const struct search *search, uint32_t mode, int bit) {
  return mode << search->square_bits | (uint32_t)(bit + 64 * search->boards->margin);
}

static void make_mode_ready(struct search *search, uint32_t mode) {
  struct boards *boards = search->boards;
  const struct rule_conditions *conditions = &behaviour_in_use(search->automaton, mode)->conditions;
  struct ready_mode *ready = &search->modes[mode];
  ready->watched = board_of_condition(boards, conditions->watched) - boards->margin;
  ready->steps = search->unused_steps;
  for (int i = 0; i < conditions->common_count; i++) {
    struct transition t = search->automaton->conditions.transitions.items[conditions->common + i];
    *search->unused_steps++ = (struct step){
        .allowed = board_of_condition(boards, t.condition) - boards->margin,
        .change = ((t.mode - mode) << search->square_bits) + (uint32_t)bit_of(boards, t.offset)};
  }
  ready->end = search->unused_steps;
}

static void visit(struct search *search, uint32_t state) {
  uint64_t *word = &search->visited[state / 64], bit = UINT64_C(1) << state % 64;
  if (!(*word & bit)) *search->tail++ = state;
  *word |= bit;
}

// Returns GIVE_UP for a fault, 1 for a goal, and otherwise 0.
static int leave_watched_square(struct search *search, uint32_t mode, uint32_t square) {
  struct boards *boards = search->boards;
  const struct rule_conditions *conditions = &behaviour_in_use(search->automaton, mode)->conditions;
  int bit = (int)(square - 64 * boards->margin);
  if (holds_at(boards, conditions->goal, bit)) return 1;
  if (holds_at(boards, conditions->fault, bit)) return GIVE_UP;
  for (int i = 0; i < conditions->rare_count; i++) {
    struct transition t = search->automaton->conditions.transitions.items[conditions->rare + i];
    int to = bit + bit_of(boards, t.offset);
    if (holds_at(boards, t.condition, to)) visit(search, state_of(search, t.mode, to));
  }
  return 0;
}

// Moves the queue to the front of its buffer, and leaves room for `more` states and as many again
// as it has. Returns false if that is too much.
static bool make_room(struct search *search, size_t more) {
  enum { LEAST_ROOM = 4096 };
  struct buffer *memory = &search->solver->frontier;
  size_t count = 0, in_layer = 0;
  if (search->head) {
    count = (size_t)(search->tail - search->head);
    in_layer = (size_t)(search->layer_end - search->head);
    memmove(memory->bytes, search->head, count * sizeof *search->head);
  }
  size_t size = (2 * count + more + LEAST_ROOM) * sizeof *search->head;
  if (size > MAX_QUEUE_BYTES ||
      !(search->head = buffer_reserve(memory, size, count * sizeof *search->head)))
    return false;
  search->tail = search->head + count;
  search->layer_end = search->head + in_layer;
  search->limit = search->head + 2 * count + more + LEAST_ROOM - 2 * (size_t)MAX_PUZZLE_MOVES;
  return true;
}

// It is the one loop for all layers, because leaving an inner loop would be a mispredicted branch
// for every layer, and a layer may be a single state.
static int64_t run(struct search *search) {
  const int square_bits = search->square_bits, most_cost = cost_limit(search->automaton->puzzle);
  const uint32_t square_mask = (1u << square_bits) - 1;
  uint64_t *visited = search->visited;
  uint32_t *head = search->head, *tail = search->tail, *layer_end = tail;
  for (int time = 0; head < tail && time <= most_cost;) {
    const uint32_t from = *head++, square = from & square_mask;
    const struct ready_mode *mode = &search->modes[from >> square_bits];
    if (!mode->watched) make_mode_ready(search, from >> square_bits);
    if (__builtin_expect(tail > search->limit || mode->watched[square / 64] >> square % 64 & 1,
                         0)) {
      search->head = head, search->tail = tail, search->layer_end = layer_end;
      if (tail > search->limit && !make_room(search, 0)) return GIVE_UP;
      int verdict = leave_watched_square(search, from >> square_bits, square);
      if (verdict) return verdict == GIVE_UP ? GIVE_UP : time;
      head = search->head, tail = search->tail, layer_end = search->layer_end;
    }
    for (const struct step *step = mode->steps, *end = mode->end; step < end; step++) {
      uint32_t to = from + step->change;
      uint64_t seen = visited[to / 64];
      uint64_t bit = step->allowed[(to & square_mask) / 64] & ~seen & UINT64_C(1) << to % 64;
      visited[to / 64] = seen | bit;
      *tail = to;
      tail += bit != 0;
    }
    time += head == layer_end;
    layer_end = head == layer_end ? tail : layer_end;
  }
  return ROLLMAZE_UNREACHABLE;
}

int64_t THIS_ISA(traced_queue)(struct solver *solver, struct boards *boards) {
  const struct automaton *a = boards->automaton;
  const size_t board_bytes = (size_t)(boards->words + 2 * boards->margin) * sizeof(uint64_t);
  struct search search = {.solver = solver,
                          .boards = boards,
                          .automaton = a,
                          .square_bits = 64 - __builtin_clzll(8 * board_bytes - 1)};
  const uint64_t visited_bytes = (uint64_t)a->modes.count << (search.square_bits - 3);
  if (visited_bytes > MAX_VISITED_BYTES) return GIVE_UP;
  size_t step_count = 0;
  for (int i = 0; i < a->current_modes.count; i++)
    step_count += (size_t)behaviour_in_use(a, a->current_modes.items[i])->conditions.common_count;
  size_t modes_bytes = a->modes.count * sizeof *search.modes;
  search.visited = buffer_reserve(&solver->visited, (size_t)visited_bytes, 0);
  search.modes = buffer_reserve(&solver->trail, modes_bytes + step_count * sizeof(struct step), 0);
  if (!search.visited || !search.modes || !make_room(&search, (size_t)a->starts.count))
    return GIVE_UP;
  search.unused_steps = (struct step *)(search.modes + a->modes.count);

  for (int i = 0; i < a->current_modes.count; i++) {
    uint32_t mode = a->current_modes.items[i];
    search.modes[mode].watched = NULL;
    memset(search.visited + ((size_t)mode << search.square_bits) / 64, 0, board_bytes);
  }
  for (const struct start *start = a->starts.items; start < a->starts.items + a->starts.count;
       start++)
    visit(&search, state_of(&search, start->mode, bit_of(boards, start->at)));
  return run(&search);
}
