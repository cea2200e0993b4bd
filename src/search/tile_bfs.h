// A leg as a wave on one tile. Include a puzzle's layer.h first.
//
// No layer is checked against a visited set. Moves can be undone, or time passed by turning, so a
// wave soon only grows from one layer to the second next. It has ended when it holds nothing that
// it did not hold some layers before, and asking that now and then is enough.
#pragma once

struct tile {
  board known[WAVE_BOARDS]; // the states reached so far, at times of the departures' parity
  struct ground ground;
};

// A leg as one tile sees it. Its squares are empty boards if they lie outside.
struct watch {
  board source;
  struct target target;
  struct leg *leg;
};

ALWAYS_INLINE void clear_tile(struct tile *tile, const uint32_t rows[TILE_SIDE]) {
  UNROLLED
  for (int i = 0; i < WAVE_BOARDS; i++) tile->known[i] = board_empty();
  board_pack(rows, tile->ground.open);
}

// Adds `now` to what the tile knows, and returns the squares on which that was news.
ALWAYS_INLINE board absorb(struct tile *tile, const board *now) {
  board news = board_empty();
  UNROLLED
  for (int i = 0; i < WAVE_BOARDS; i++) {
    news = board_or(news, board_and_not(now[i], tile->known[i]));
    tile->known[i] = board_or(tile->known[i], now[i]);
  }
  return news;
}

// Runs the layers from `time`, which has the parity `colour`, to `end`, or until the leg is done.
ALWAYS_INLINE board flow_from(struct tile *tile, struct target target, struct leg *leg, int time,
                              int end, int colour) {
  const struct ground ground = tile->ground;
  board now[WAVE_BOARDS], between[WAVE_BOARDS];
  UNROLLED
  for (int i = 0; i < WAVE_BOARDS; i++) now[i] = tile->known[i];
  unsigned missing = (leg->arrivals[0] == NEVER) | (unsigned)(leg->arrivals[1] == NEVER) << 1;
  for (; time < end; time += 2) {
    unsigned first = wave_layer(between, now, &ground, colour, target);
    settle(between);
    unsigned second = wave_layer(now, between, &ground, !colour, target);
    settle(now);
    unsigned goals = (first | second) & missing;
    if (__builtin_expect(!goals, true)) continue;
    for (int goal = 0; goal < GOALS; goal++)
      if (goals >> goal & 1) leg->arrivals[goal] = time + 2 - (int)(first >> goal & 1);
    missing &= ~goals;
    if (leg_is_done(leg)) return board_empty();
  }
  return absorb(tile, now);
}

// A copy of that loop for each colour of the time and of the target. As functions of their own
// they get all the registers, and have no branch but the one out.
typedef board flow_fn(struct tile *tile, const struct watch *watch, int time, int end);
#define DEFINE_FLOW(name, time_colour, target_colour)                                              \
  static board name(struct tile *tile, const struct watch *watch, int time, int end) {             \
    struct target target = {watch->target.square, target_colour};                                  \
    return flow_from(tile, target, watch->leg, time, end, time_colour);                            \
  }
DEFINE_FLOW(flow_0_to_0, 0, 0)
DEFINE_FLOW(flow_0_to_1, 0, 1)
DEFINE_FLOW(flow_1_to_0, 1, 0)
DEFINE_FLOW(flow_1_to_1, 1, 1)

// The same, with the leg's departures put in as they fall due.
ALWAYS_INLINE board flow(struct tile *tile, const struct watch *watch, int time, int end) {
  static flow_fn *const flows[2][2] = {{flow_0_to_0, flow_0_to_1}, {flow_1_to_0, flow_1_to_1}};
  const struct leg *leg = watch->leg;
  board *early = &tile->known[board_for(leg->early.mode)];
  board *late = &tile->known[board_for(leg->late.mode)];
  board news = board_empty();
  for (int stop; time < end && !leg_is_done(leg); time = stop) {
    if (time == leg->early.time) *early = board_or(*early, watch->source);
    if (time == leg->late.time) *late = board_or(*late, watch->source);
    stop = time < leg->late.time ? MIN(leg->late.time, end) : end;
    news = board_or(news, flows[time % 2][watch->target.colour](tile, watch, time, stop));
  }
  return news;
}

ALWAYS_INLINE bool is_yet_to_depart(const struct leg *leg, int time) {
  return leg->late.time != NEVER && leg->late.time >= time;
}

// Its context is the tile's rows.
ALWAYS_INLINE bool flood(void *context, struct leg *leg) {
  enum { LONGEST_ROUND = 32 };
  struct watch watch = {board_of(leg->from), {board_of(leg->to), chess_colour(leg->to)}, leg};
  struct tile tile;
  clear_tile(&tile, context);
  for (int time = leg->early.time;;) {
    int layers = MIN(MAX(time - leg->early.time, WAVE_FIRST_ROUND), LONGEST_ROUND);
    board news = flow(&tile, &watch, time, time + layers);
    time += layers;
    if (leg_is_done(leg) || (!board_meets(news, news) && !is_yet_to_depart(leg, time))) return true;
  }
}
