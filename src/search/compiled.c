#include "search/compiled.h"

#include <stdlib.h>

#include "base/invariant.h"

extern const struct rm_kernel any_puzzle_kernel;

_Static_assert((int)RM_MAX_MOVE_COST == MAX_MOVE_COST && (int)RM_NAME_BYTES == MAX_NAME &&
                   (int)RM_MAX_MOVES == MAX_PUZZLE_MOVES &&
                   sizeof((struct rm_search){0}).goal_squares > MAX_SQUARE &&
                   (int)RM_NAME_VALUES >= MAX_NUMBERS &&
                   RM_NAME_SLOTS > RM_NAME_HASHES + MAX_FIELDS + 2,
               "a kernel has the limits of the model");

static struct compiled *compiled_of(struct rm_search *search) { return (struct compiled *)search; }

static _Noreturn void fail(struct compiled *compiled, int result) {
  longjmp(compiled->escape, result);
}

static void *require_memory(struct compiled *compiled, void *memory) {
  if (!memory) fail(compiled, SEARCH_NO_MEMORY);
  return memory;
}

// The margin before the first square.
static size_t places_before(const struct rm_board *board) {
  return (size_t)(RM_MARGIN * board->pitch + RM_MARGIN);
}

static size_t place_bytes(const struct compiled *compiled) {
  return compiled->uses_buckets ? sizeof(unsigned) : sizeof(bool);
}

// Gives up if so many planes and entries would not fit.
static void check_size(struct compiled *compiled, int planes, size_t entries) {
  uint64_t bytes =
      (uint64_t)planes * compiled->plane_bytes + (uint64_t)entries * sizeof(struct rm_entry);
  if (bytes > (uint64_t)MAX_SEARCH_MIB << 20) fail(compiled, SEARCH_GAVE_UP);
}

static void abandon(void *compiled) { fail(compiled, SEARCH_GAVE_UP); }

// Every run of the kernel goes through this, so that a rule which never returns can be ended.
static const struct rm_kernel *watched_kernel(struct compiled *compiled) {
  struct watch *watch = compiled->rules->watch ? compiled->rules->watch : &compiled->unread_watch;
  watch_call(watch, compiled->rules->c, compiled, abandon);
  compiled->search.has_progressed = &watch->is_new;
  return compiled->kernel;
}

// ---- The kernel's services ----

__attribute__((noreturn)) static void give_up(struct rm_search *search) {
  fail(compiled_of(search), SEARCH_GAVE_UP);
}

// Each byte of the margins is made 0, and each other `unvisited`.
static void clear_plane(const struct rm_board *board, char *bytes, size_t place_size,
                        int unvisited) {
  const size_t pitch = (size_t)board->pitch * place_size, margin = RM_MARGIN * place_size;
  const size_t before = places_before(board) * place_size;
  memset(bytes, 0, before);
  bytes += before;
  for (unsigned layer = 0; layer < board->layers; layer++, bytes += RM_MARGIN * pitch) {
    memset(bytes, unvisited, board->height * pitch);
    for (unsigned y = 0; y < board->height; y++, bytes += pitch)
      for (size_t i = pitch - margin; i < pitch; i += RM_MARGIN) memset(bytes + i, 0, RM_MARGIN);
    memset(bytes, 0, RM_MARGIN * pitch);
  }
}

// Planes share blocks, so that many small ones get huge pages too.
static void *add_plane(struct rm_search *search, unsigned mode) {
  enum { BLOCK_BYTES = 8 << 20, BLOCK_PLANES = 64 };
  struct compiled *compiled = compiled_of(search);
  const size_t size = compiled->plane_bytes, index = (size_t)compiled->plane_count;
  const size_t likely =
      compiled->search.dense_modes ? MIN(compiled->search.dense_modes, BLOCK_PLANES) : BLOCK_PLANES;
  const size_t in_block = MAX(MIN(likely, BLOCK_BYTES / size), 1);
  check_size(compiled, compiled->plane_count + 1, compiled->entry_count);
  if (compiled->plane_count == compiled->planes.count &&
      !LIST_ADD(compiled->planes, (struct plane){0}))
    fail(compiled, SEARCH_NO_MEMORY);
  struct buffer *block = &compiled->planes.items[index / in_block].block;
  char *bytes = (char *)require_memory(compiled, buffer_reserve(block, in_block * size, 0)) +
                index % in_block * size;
  compiled->planes.items[compiled->plane_count++].mode = mode;
  clear_plane(&search->board, bytes, place_bytes(compiled), compiled->uses_buckets ? 0xff : true);
  return search->planes[mode] = bytes + places_before(&search->board) * place_bytes(compiled);
}

static unsigned number_mode(struct rm_search *search, const int carried[RM_MAX_CARRIED]) {
  struct compiled *compiled = compiled_of(search);
  int mode = modes_number(&compiled->modes, carried);
  if (mode < 0 || mode >= RM_MAX_MODES)
    fail(compiled, mode < 0 ? SEARCH_NO_MEMORY : SEARCH_GAVE_UP);
  search->modes = compiled->modes.list.bytes;
  return (unsigned)mode;
}

// The places of those that have had their turn are used again once none is left.
static void defer(struct rm_search *search, struct rm_entry entry, unsigned cost) {
  struct compiled *compiled = compiled_of(search);
  if (!frontier_size(&compiled->deferred)) compiled->deferred_entries.count = 0;
  const struct reached key = {(int)cost, (uint32_t)compiled->deferred_entries.count};
  check_size(compiled, compiled->plane_count, compiled->entry_count + key.node);
  if (!LIST_ADD(compiled->deferred_entries, entry) || !frontier_add(&compiled->deferred, key))
    fail(compiled, SEARCH_NO_MEMORY);
  search->deferred_cost = MIN(search->deferred_cost, cost);
}

static void enlarge(struct rm_search *search, struct rm_bucket *bucket) {
  enum { LEAST_ENTRIES = 32 };
  struct compiled *compiled = compiled_of(search);
  struct buffer *memory = &compiled->bucket_memory[bucket - search->buckets];
  const size_t size = sizeof *bucket->top,
               count = bucket->top ? (size_t)(bucket->top - bucket->bottom) : 0;
  check_size(compiled, compiled->plane_count, compiled->entry_count += count);
  struct rm_entry *bottom = require_memory(
      compiled, buffer_reserve(memory, (count + LEAST_ENTRIES) * size, count * size));
  *bucket = (struct rm_bucket){bottom + count, bottom + memory->capacity / size, bottom};
}

static int count(struct rm_search *search, int square) {
  return rules_count(compiled_of(search)->rules, square);
}

static int rank(struct rm_search *search, int square, unsigned index) {
  int found = rules_rank(compiled_of(search)->rules, square, (int)index);
  if (found < 0) fail(compiled_of(search), SEARCH_NO_MEMORY);
  return found;
}

static unsigned index_of(struct rm_search *search, int square, int nth) {
  const int *places = rules_places(compiled_of(search)->rules, square);
  if (!places) fail(compiled_of(search), SEARCH_NO_MEMORY);
  return (unsigned)places[nth];
}

static void flood(struct rm_search *search, int source, int barrier, int *notes, int *spare) {
  if (!rules_flood(compiled_of(search)->rules, source, barrier, notes, spare)) give_up(search);
}

static const struct rm_services services = {give_up, add_plane, number_mode, defer, enlarge,
                                            count,   rank,      index_of,    flood};

// ---- The case, as the kernel sees it ----

static unsigned place_of(const struct compiled *compiled, struct point p) {
  const struct rm_board *board = &compiled->search.board;
  const unsigned layer = board->layers > 1 ? (unsigned)p.y / board->height : 0;
  return (unsigned)((p.y + (ptrdiff_t)layer * RM_MARGIN) * board->pitch + p.x);
}

static void measure_board(struct rm_board *board, const struct rollmaze_case *c) {
  board->width = (unsigned)c->grid.width;
  board->height = (unsigned)layer_size(c).y;
  board->layers = (unsigned)case_layers(c);
  board->pitch = board->width + RM_MARGIN;
  board->layer_pitch = (board->height + RM_MARGIN) * board->pitch;
  board->size = board->layers * board->layer_pitch;
  board->inverse = (1ULL << RM_INVERSE_BITS) / (unsigned long long)board->pitch + 1;
}

// Returns the slot of the name, which is added if it is new.
static struct rm_name *name_in(struct rm_name *table, uint64_t *used, const char *text) {
  const size_t length = strlen(text);
  size_t slot = rm_name_hash(text, length);
  while (*used >> slot & 1 && strcmp(table[slot].text, text) != 0) slot++;
  *used |= UINT64_C(1) << slot;
  memcpy(table[slot].text, text, length + 1);
  return &table[slot];
}

static void forget_names(struct rm_name *table, uint64_t *used) {
  for (; *used; *used &= *used - 1) {
    struct rm_name *name = &table[__builtin_ctzll(*used)];
    name->text[0] = '\0';
    name->count = 0;
  }
}

static void add_value(struct rm_name *name, int value) {
  if (name->count < RM_NAME_VALUES) name->values[name->count++] = value;
}

static void name_numbers(struct compiled *compiled, const struct rollmaze_case *c) {
  const struct layout *layout = &c->puzzle->layout;
  struct rm_name *table = compiled->search.numbers;
  uint64_t *used = &compiled->used_numbers;
  forget_names(table, used);
  for (const struct field *field = layout->fields; field < fields_end(layout); field++) {
    if (field->type == FIELD_GRID) continue;
    struct rm_name *name = name_in(table, used, field->name);
    if (field->type != FIELD_ORDER) add_value(name, case_field(c, field));
    for (int i = 0; field->type == FIELD_ORDER && i < layout->order_length; i++)
      add_value(name, (uint8_t)layout->order[c->order[i] - 1]);
  }
  add_value(name_in(table, used, "rows"), layer_size(c).y);
  add_value(name_in(table, used, "columns"), c->grid.width);
}

static void name_points(struct compiled *compiled, const struct rollmaze_case *c) {
  const struct layout *layout = &c->puzzle->layout;
  forget_names(compiled->search.points, &compiled->used_points);
  for (int i = 0; i < layout->point_count + CORNER_COUNT; i++) {
    const int corner = i - layout->point_count;
    struct rm_name *name = name_in(compiled->search.points, &compiled->used_points,
                                   corner < 0 ? layout->points[i] : corner_names[corner]);
    struct point p =
        corner < 0 ? c->points[i] : location_point(c, (struct location){AT_CORNER, corner});
    add_value(name, (int)place_of(compiled, p));
  }
}

static void locate_goal(struct compiled *compiled, const struct rollmaze_case *c) {
  const struct puzzle *puzzle = c->puzzle;
  struct rm_search *search = &compiled->search;
  search->goal_place = puzzle->goal.type > AT_SQUARES
                           ? (ptrdiff_t)place_of(compiled, location_point(c, puzzle->goal))
                           : -1;
  for (int i = 0; i < puzzle->square_count; i++)
    search->goal_squares[puzzle->squares[i].value] = puzzle->squares[i].roles & IS_GOAL;
}

static void lay_squares(struct compiled *compiled, const struct rollmaze_case *c) {
  struct rm_board *board = &compiled->search.board;
  const size_t margin = (size_t)(RM_MARGIN * board->pitch), row = board->width * sizeof(short);
  short *out = require_memory(
      compiled, buffer_reserve(&compiled->squares,
                               (places_before(board) + (size_t)board->size) * sizeof *out, 0));
  memset(out, RM_OUTSIDE, places_before(board) * sizeof *out);
  board->squares = out += places_before(board);
  struct point p = {0, 0};
  for (unsigned layer = 0; layer < board->layers; layer++, out += margin) {
    for (unsigned y = 0; y < board->height; y++, p.y++, out += board->pitch) {
      if (!is_packed(c)) memcpy(out, c->squares + p.y * c->grid.width, row);
      for (p.x = 0; is_packed(c) && p.x < c->grid.width; p.x++)
        out[p.x] = (short)(grid_is_open(&c->grid, p) ? c->puzzle->floor : c->puzzle->wall);
      memset(out + board->width, RM_OUTSIDE, RM_MARGIN * sizeof *out);
    }
    memset(out, RM_OUTSIDE, margin * sizeof *out);
  }
  for (int mark = 0; mark < c->puzzle->mark_count; mark++)
    out[place_of(compiled, c->marks[mark]) - board->size] = c->puzzle->counted[mark];
}

static void set_board_up(struct compiled *compiled) {
  struct rm_search *search = &compiled->search;
  struct rules *rules = compiled->rules;
  const struct rollmaze_case *c = rules->c;
  lay_squares(compiled, c);
  name_numbers(compiled, c);
  name_points(compiled, c);
  locate_goal(compiled, c);
  if (search->description->prepare && !rules->has_notes) {
    int *notes = require_memory(compiled, rules_blank_notes(rules));
    search->board.notes = notes;
    search->most_looks = most_looks(c) * WHOLE_CASE_LOOKS;
    watched_kernel(compiled)->prepare(search, notes, notes + case_area(c));
  }
  search->board.notes = rules->notes.bytes;
  search->most_looks = most_looks(c);
  compiled->is_board_ready = true;
}

// ---- The queue and the buckets ----

enum { LEAST_ROOM = 1024 };

// Memory that is never touched costs less than moving the entries would.
static size_t likely_entries(const struct rm_search *search, size_t needed) {
  enum { FEW = 10000, MOST_MODES = 4 };
  if (needed <= FEW || !search->keeps_entries) return MAX(needed, FEW);
  return MAX(needed, (size_t)search->board.size * MIN(search->dense_modes, MOST_MODES));
}

// Makes room for the entries up to `limit`, and for all that one more state can add.
static void reserve_entries(struct compiled *compiled, unsigned limit) {
  struct rm_search *search = &compiled->search;
  const size_t size = sizeof *search->entries, count = (size_t)limit + MAX_PUZZLE_MOVES + 1;
  check_size(compiled, compiled->plane_count, compiled->entry_count + count);
  search->entries = require_memory(
      compiled, buffer_reserve(&compiled->entry_memory, likely_entries(search, count) * size,
                               search->entries ? search->tail * size : 0));
  search->limit = limit;
}

// Entries that have been expanded are dropped, unless they may be on the route.
static void make_room_in_queue(struct compiled *compiled) {
  struct rm_search *search = &compiled->search;
  const unsigned waiting = search->tail - search->head, dropped = search->head - 1;
  if (!search->keeps_entries && dropped) {
    memmove(search->entries + 1, search->entries + search->head, waiting * sizeof *search->entries);
    search->head -= dropped, search->layer_end -= dropped, search->tail -= dropped;
    compiled->dropped_entries += dropped;
  }
  reserve_entries(compiled, search->tail + waiting + LEAST_ROOM);
}

static unsigned mode_of(struct compiled *compiled, const int carried[RM_MAX_CARRIED]) {
  if (!compiled->search.dense_modes) return number_mode(&compiled->search, carried);
  const struct puzzle *puzzle = compiled->rules->c->puzzle;
  int mode = 0;
  for (int i = puzzle->carried_count - 1; i >= 0; i--)
    mode = mode * puzzle->description->carries[i].count + (carried[i] - puzzle->least_carried[i]);
  return (unsigned)mode;
}

struct state front_state(const struct compiled *compiled, int index) {
  const struct puzzle *puzzle = compiled->rules->c->puzzle;
  const struct rm_entry entry = compiled->search.entries[compiled->search.head + (unsigned)index];
  const struct rm_position at = rm_position_of(&compiled->search.board, entry.place);
  struct state state = {.at = {(int)at.x, (int)(at.layer * compiled->search.board.height + at.y)}};
  int digits = (int)(entry.mode_and_move >> 8);
  if (!compiled->search.dense_modes)
    memcpy(state.carried, compiled->search.modes[digits], sizeof state.carried);
  for (int i = 0; compiled->search.dense_modes && i < puzzle->carried_count; i++) {
    state.carried[i] = puzzle->least_carried[i] + digits % puzzle->description->carries[i].count;
    digits /= puzzle->description->carries[i].count;
  }
  return state;
}

static void *plane_of(struct rm_search *search, unsigned mode) {
  return search->planes[mode] ? search->planes[mode] : add_plane(search, mode);
}

// Adds a state to the front, unless it has been reached.
static void enqueue(struct compiled *compiled, unsigned place, unsigned mode) {
  struct rm_search *search = &compiled->search;
  bool *const is_open = (bool *)plane_of(search, mode) + place;
  if (!*is_open) return;
  *is_open = false;
  if (search->tail > search->limit) make_room_in_queue(compiled);
  search->entries[search->tail++] = (struct rm_entry){.place = place, .mode_and_move = mode << 8};
  search->layer_end = search->tail;
}

static void add_start(struct compiled *compiled, const struct state *state, unsigned cost) {
  struct rm_search *search = &compiled->search;
  const unsigned mode = mode_of(compiled, state->carried), place = place_of(compiled, state->at);
  if (!compiled->uses_buckets) {
    enqueue(compiled, place, mode);
    search->cost = cost;
    return;
  }
  unsigned *known = (unsigned *)plane_of(search, mode) + place;
  if (cost < *known)
    defer(search, (struct rm_entry){.place = place, .mode_and_move = mode << 8}, *known = cost);
}

// Returns false if the starts differ in cost, and so need buckets.
static bool begin(struct compiled *compiled, bool uses_buckets) {
  struct rm_search *search = &compiled->search;
  const size_t places = (size_t)search->board.size;
  while (compiled->plane_count)
    search->planes[compiled->planes.items[--compiled->plane_count].mode] = NULL;
  modes_clear(&compiled->modes);
  frontier_clear(&compiled->deferred);
  compiled->uses_buckets = uses_buckets;
  compiled->plane_bytes = (places_before(&search->board) + places) * place_bytes(compiled);
  compiled->dropped_entries = 0;
  compiled->entry_count = 0;
  search->head = search->layer_end = search->tail = 1;
  search->cost = search->limit = 0;
  search->most_cost = (unsigned)cost_limit(compiled->rules->c->puzzle);
  search->deferred_cost = UINT32_MAX;
  search->used_buckets = search->free_moves = search->has_dropped = false;
  search->goal = search->goal_cost = search->goal_count = 0;
  if (floods(compiled->rules->c->puzzle) && compiled->search.dense_modes != 1) {
    const size_t size = places * sizeof(bool);
    search->reached_goals = memset(
        require_memory(compiled, buffer_reserve(&compiled->reached_goals, size, 0)), 0, size);
  }
  for (struct rm_bucket *bucket = search->buckets;
       uses_buckets && bucket < search->buckets + RM_BUCKETS; bucket++)
    if (!(bucket->top = bucket->bottom)) enlarge(search, bucket);

  struct point square = BEFORE_GRID;
  struct state state;
  for (int cost; (cost = rules_next_start(compiled->rules, &square, &state)) != RM_ILLEGAL;) {
    if ((unsigned)cost > search->most_cost) continue;
    if (!uses_buckets && front_size(compiled) && (unsigned)cost != search->cost) return false;
    add_start(compiled, &state, (unsigned)cost);
  }
  if (compiled->rules->error.status) fail(compiled, SEARCH_GAVE_UP);
  return true;
}

// The kernel has emptied every bucket before the cheapest deferred entries, so their turn has come.
static void take_deferred(struct compiled *compiled) {
  struct rm_search *search = &compiled->search;
  const unsigned now = (search->cost = search->deferred_cost) % RM_BUCKETS;
  search->used_buckets |= 1ULL << now;
  for (struct reached entry;
       search->deferred_cost == search->cost && frontier_take(&compiled->deferred, &entry);) {
    struct rm_bucket *bucket = &search->buckets[now];
    *bucket->top++ = compiled->deferred_entries.items[entry.node];
    if (bucket->top == bucket->end) enlarge(search, bucket);
    search->deferred_cost = frontier_least_cost(&compiled->deferred);
  }
}

// Without a `.most_cost`, a dropped route leaves the answer unknown.
static int64_t found_nothing(const struct compiled *compiled, bool has_dropped) {
  const struct rm_search *search = &compiled->search;
  const struct rollmaze_case *c = compiled->rules->c;
  if (has_dropped && !search->description->most_cost) return SEARCH_GAVE_UP;
  return floods(c->puzzle) && compiled->plane_count
             ? flood_answer(c, (int)search->goal_count, search->goal_cost)
             : ROLLMAZE_UNREACHABLE;
}

static int64_t run_buckets(struct compiled *compiled) {
  struct rm_search *search = &compiled->search;
  while (watched_kernel(compiled)->search_by_buckets(search) != RM_FOUND)
    if (search->tail > search->limit)
      reserve_entries(compiled, 2 * search->tail + LEAST_ROOM);
    else if (frontier_size(&compiled->deferred))
      take_deferred(compiled);
    else
      return found_nothing(compiled, search->has_dropped);
  return search->goal_cost;
}

// To pause, the kernel is stopped by a lower `limit`, and then by a lower `most_cost`.
static int64_t run_queue(struct compiled *compiled, uint64_t states) {
  struct rm_search *search = &compiled->search;
  const unsigned most_cost = (unsigned)cost_limit(compiled->rules->c->puzzle);
  search->most_cost = most_cost;
  for (;;) {
    if (search->head == search->tail || search->cost > most_cost)
      return found_nothing(compiled, search->head < search->tail);
    if (search->cost > search->most_cost) return SEARCH_PAUSED;
    if (search->tail > search->limit) make_room_in_queue(compiled);
    const unsigned room = search->limit;
    if (compiled_states(compiled) >= states)
      search->most_cost = search->cost;
    else
      search->limit = (unsigned)MIN(room, states - compiled->dropped_entries);
    enum rm_outcome outcome = watched_kernel(compiled)->search_by_queue(search);
    if (outcome == RM_FOUND) return search->goal_cost;
    if (outcome == RM_NEEDS_BUCKETS) return begin(compiled, true), run_buckets(compiled);
    search->limit = room;
  }
}

// Most of a large table is never touched, which calloc makes free.
static void reserve_modes(struct compiled *compiled) {
  const size_t count = compiled->search.dense_modes ? compiled->search.dense_modes : RM_MAX_MODES;
  if (count <= compiled->mode_capacity) return;
  free(compiled->search.planes);
  compiled->plane_count = 0;
  compiled->mode_capacity = 0;
  compiled->search.planes = calloc(count, sizeof(void *));
  require_memory(compiled, compiled->search.planes);
  compiled->mode_capacity = count;
}

// setjmp may only be compared with constants.
#define RETURN_ON_FAILURE(compiled)                                                                \
  switch (setjmp((compiled)->escape)) {                                                            \
  case 0: break;                                                                                   \
  case SEARCH_NO_MEMORY: return SEARCH_NO_MEMORY;                                                  \
  default: return SEARCH_GAVE_UP;                                                                  \
  }

int64_t compiled_start(struct compiled *compiled, struct rules *rules, bool wants_path) {
  const struct puzzle *puzzle = rules->c->puzzle;
  struct rm_search *search = &compiled->search;
  compiled->rules = rules;
  compiled->kernel = puzzle->extras.kernel ? puzzle->extras.kernel : &any_puzzle_kernel;
  search->dense_modes = rm_dense_modes(puzzle->description);
  compiled->is_board_ready = false;
  search->services = &services;
  search->description = puzzle->description;
  search->move_count = puzzle->move_count;
  search->carried_count = puzzle->carried_count;
  search->keeps_entries = wants_path;
  measure_board(&search->board, rules->c);
  search->has_layers = has_layers(&puzzle->layout);
  RETURN_ON_FAILURE(compiled)
  reserve_modes(compiled);
  if (!begin(compiled, false)) begin(compiled, true);
  return SEARCH_PAUSED;
}

int64_t compiled_run(struct compiled *compiled, uint64_t states) {
  RETURN_ON_FAILURE(compiled)
  if (!compiled->is_board_ready) set_board_up(compiled);
  int64_t result = compiled->uses_buckets ? run_buckets(compiled) : run_queue(compiled, states);
  INVARIANT(result != SEARCH_PAUSED || compiled->search.layer_end == compiled->search.tail);
  return result;
}

void compiled_skip(struct compiled *compiled, int layers) {
  compiled->search.head = compiled->search.tail;
  compiled->search.cost += (unsigned)layers;
}

int64_t compiled_reach(struct compiled *compiled, const int carried[RM_MAX_CARRIED],
                       const struct point *squares, int count, bool is_front) {
  struct rm_search *search = &compiled->search;
  RETURN_ON_FAILURE(compiled)
  const unsigned mode = mode_of(compiled, carried);
  bool *const is_open = plane_of(search, mode);
  if (is_front) {
    for (int i = 0; i < count; i++) enqueue(compiled, place_of(compiled, squares[i]), mode);
  } else {
    for (ptrdiff_t i = 0, pitch = search->board.pitch; i < count; i++)
      is_open[squares[i].y * pitch + squares[i].x] = false;
    compiled->dropped_entries += (uint64_t)count;
  }
  return SEARCH_PAUSED;
}

void compiled_write_path(const struct compiled *compiled, struct text *path) {
  enum { BLOCK = 256 };
  if (!compiled->search.goal) return;
  const struct rm_entry *entries = compiled->search.entries,
                        *entry = &entries[compiled->search.goal];
  const char *letters = compiled->rules->c->puzzle->move_letters;
  for (char *out; entry->parent && (out = text_room(path, BLOCK)); text_end(path, out))
    for (int i = 0; i < BLOCK && entry->parent; i++, entry = &entries[entry->parent])
      *out++ = letters[entry->mode_and_move & 0xff];
  text_reverse(path);
}

void compiled_free(struct compiled *compiled) {
  for (int i = 0; i < compiled->planes.count; i++) buffer_free(&compiled->planes.items[i].block);
  LIST_FREE(compiled->planes);
  free(compiled->search.planes);
  buffer_free(&compiled->entry_memory);
  for (int i = 0; i < RM_BUCKETS; i++) buffer_free(&compiled->bucket_memory[i]);
  memset(compiled->search.buckets, 0, sizeof compiled->search.buckets);
  LIST_FREE(compiled->deferred_entries);
  modes_free(&compiled->modes);
  frontier_free(&compiled->deferred);
  buffer_free(&compiled->squares);
  buffer_free(&compiled->reached_goals);
  compiled->search.planes = NULL, compiled->search.entries = NULL;
  compiled->mode_capacity = 0;
  compiled->plane_count = 0;
}
