// The reference engine: breadth-first search over whole states, by the puzzle's own rules.
// It is meant to be plainly right, and shares no move logic or table with the other engines.
#include "search/engine.h"

// Every state seen so far, in the order seen, which makes the list the queue as well.
struct node {
  struct state state;
  uint32_t parent;
  uint32_t next_in_bucket; // 0 ends a chain, so nodes count from 1
  char move;
};

struct search {
  struct buffer *memory;
  struct node *nodes;
  uint32_t last;
  uint32_t *buckets; // a hash set of the nodes
  size_t bucket_count;
};

static uint32_t *bucket_of(const struct search *search, const struct state *state) {
  uint64_t words[2];
  _Static_assert(sizeof words == sizeof *state, "a state is hashed whole");
  memcpy(words, state, sizeof words);
  uint64_t hash = (words[0] * 0x9e3779b97f4a7c15 + words[1]) * 0xbf58476d1ce4e5b9;
  return &search->buckets[(hash >> 32) * search->bucket_count >> 32];
}

// False when memory runs out.
static bool visit(struct search *search, struct state state, uint32_t parent, char move) {
  uint32_t *bucket = bucket_of(search, &state);
  for (uint32_t i = *bucket; i; i = search->nodes[i].next_in_bucket)
    if (memcmp(&search->nodes[i].state, &state, sizeof state) == 0) return true;

  size_t used = (search->last + 1) * sizeof(struct node);
  search->nodes = buffer_reserve(search->memory, used + sizeof(struct node), used);
  if (!search->nodes) return false;
  search->nodes[++search->last] = (struct node){state, parent, *bucket, move};
  *bucket = search->last;
  return true;
}

static int64_t trace(const struct node *nodes, uint32_t goal, struct text *path) {
  int64_t steps = 0;
  for (uint32_t i = goal; nodes[i].parent; i = nodes[i].parent) steps++;
  char *out = text_room(path, (size_t)steps);
  if (!out) return SEARCH_NO_MEMORY;
  text_end(path, out += steps);
  for (uint32_t i = goal; nodes[i].parent; i = nodes[i].parent) *--out = nodes[i].move;
  return steps;
}

static int64_t find_path(struct solver *solver, const struct rollmaze_case *c) {
  const struct puzzle *puzzle = c->puzzle;
  struct search search = {.memory = &solver->frontier, .bucket_count = 64 * grid_bits(&c->grid)};
  size_t bucket_bytes = search.bucket_count * sizeof *search.buckets;
  search.buckets = buffer_reserve(&solver->visited, bucket_bytes, 0);
  search.nodes = buffer_reserve(search.memory, sizeof(struct node), 0);
  if (!search.buckets || !search.nodes) return SEARCH_NO_MEMORY;
  memset(search.buckets, 0, bucket_bytes);

  if (!visit(&search, puzzle->start(c), 0, 0)) return SEARCH_NO_MEMORY;
  for (uint32_t i = 1; i <= search.last; i++) {
    if (puzzle->is_finished(c, &search.nodes[i].state))
      return trace(search.nodes, i, &solver->path);
    for (const char *move = puzzle->moves; *move; move++) {
      struct state next = search.nodes[i].state;
      if (puzzle->step(c, &next, *move) && !visit(&search, next, i, *move)) return SEARCH_NO_MEMORY;
    }
  }
  return ROLLMAZE_UNREACHABLE;
}

static int64_t count_steps(struct solver *solver, const struct rollmaze_case *c, enum isa isa) {
  (void)isa;
  text_clear(&solver->path);
  return find_path(solver, c);
}

const struct engine reference_engine = {
    .name = "reference",
    .max_squares = 256 * 256,
    .count_steps = count_steps,
    .find_path = find_path,
};
