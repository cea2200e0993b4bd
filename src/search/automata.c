// The cache of automata. It is a hash table with one automaton to a slot, keyed by the facts of a
// case that the rules have been seen to ask for.
#include <stdlib.h>

#include "search/automaton.h"

enum { SLOTS = 2048, MAX_BYTES = 8 << 20 };

struct automata {
  const rm_puzzle *description;
  enum obstacle obstacle; // once rules have proved untraceable, they are not tried again
  struct fact keys[MAX_FACTS];
  int key_count;
  size_t bytes;
  struct automaton *slots[SLOTS];
};

static void evict(struct automata *cache, struct automaton **slot) {
  if (!*slot) return;
  cache->bytes -= automaton_bytes(*slot);
  automaton_free(*slot);
  free(*slot);
  *slot = NULL;
}

static void evict_all(struct automata *cache) {
  for (int i = 0; i < SLOTS && cache->bytes; i++) evict(cache, &cache->slots[i]);
}

void automata_free(struct automata *cache) {
  if (cache) evict_all(cache);
  free(cache);
}

static struct automaton **slot_for(struct automata *cache, struct rules *rules) {
  uint64_t hash = 0;
  for (int i = 0; i < cache->key_count; i++)
    hash = (hash + (uint64_t)fact_value(&cache->keys[i], rules) + 1) * 0x9e3779b97f4a7c15,
    hash ^= hash >> 29;
  return &cache->slots[(hash >> 32) % SLOTS];
}

static bool holds_for(const struct automaton *automaton, struct rules *rules) {
  for (int i = 0; i < automaton->fact_count; i++)
    if (fact_value(&automaton->facts[i], rules) != automaton->facts[i].value) return false;
  return true;
}

// New keys move automata to other slots. That costs a miss, and never gives a wrong automaton.
static void add_keys(struct automata *cache, const struct automaton *automaton) {
  for (const struct fact *fact = automaton->facts; fact < automaton->facts + automaton->fact_count;
       fact++) {
    int i = 0;
    while (i < cache->key_count &&
           (cache->keys[i].nth != fact->nth || strcmp(cache->keys[i].name, fact->name) != 0))
      i++;
    if (i == cache->key_count && i < MAX_FACTS) cache->keys[cache->key_count++] = *fact;
  }
}

static enum obstacle trace_starts(struct automaton *automaton, struct rules *rules) {
  struct point square = BEFORE_GRID;
  for (struct state state; rules_next_start(rules, &square, &state) != RM_ILLEGAL;)
    if (modes_number(&automaton->modes, state.carried) < 0) return OBSTACLE_NO_MEMORY;
  return automaton->traced_count < automaton->modes.count ? automaton_trace(automaton, rules)
                                                          : NO_OBSTACLE;
}

enum obstacle automata_find(struct automata **made, struct rules *rules, struct automaton **found) {
  struct automata *cache = *made ? *made : (*made = calloc(1, sizeof **made));
  if (!cache) return OBSTACLE_NO_MEMORY;
  if (cache->description != rules->c->puzzle->description) {
    evict_all(cache);
    cache->description = rules->c->puzzle->description;
    cache->obstacle = NO_OBSTACLE;
    cache->key_count = 0;
  }
  if (cache->obstacle) return cache->obstacle;
  if (cache->bytes > MAX_BYTES) evict_all(cache);

  struct automaton **slot = slot_for(cache, rules);
  if (*slot && !holds_for(*slot, rules)) evict(cache, slot);
  if (*slot)
    cache->bytes -= automaton_bytes(*slot);
  else if (!(*slot = calloc(1, sizeof **slot)))
    return OBSTACLE_NO_MEMORY;
  int known_facts = (*slot)->fact_count;
  enum obstacle obstacle = trace_starts(*slot, rules);
  cache->bytes += automaton_bytes(*slot);
  if ((*slot)->fact_count > known_facts) add_keys(cache, *slot);
  if (obstacle) evict(cache, slot);
  if (obstacle != OBSTACLE_NO_MEMORY) cache->obstacle = obstacle;
  *found = *slot;
  return obstacle;
}
