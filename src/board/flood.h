// A leg as a wave on one board. Include a puzzle's layer.h first.
//
// There is no visited set. Moves can be undone, or time passed by turning, so a wave soon only
// grows from one layer to the second next. It has ended when it holds nothing that it did not hold
// some layers before, and asking that now and then is enough.
#pragma once

// What a leg adds to the plain flow of layers: departures to put in, and a target to look at.
struct watch {
  struct leg *leg;
  board source;
  struct target target;
  struct departure due;
  unsigned missing; // a bit for each goal not yet reached
};

ALWAYS_INLINE unsigned missing_goals(const struct leg *leg) {
  return (leg->arrivals[0] == NEVER) | (unsigned)(leg->arrivals[1] == NEVER) << 1;
}

ALWAYS_INLINE void put_in(board *boards, board source, int mode) {
  UNROLLED
  for (int i = 0; i < WAVE_BOARDS; i++)
    if (i == board_for(mode)) boards[i] = board_or(boards[i], source);
}

// Makes the layer after `time`, and returns whether the leg is done.
ALWAYS_INLINE bool watched_layer(board *next, board *now, const struct ground *ground, int time,
                                 int colour, struct watch *watch) {
  struct leg *leg = watch->leg;
  while (__builtin_expect(time == watch->due.time, false)) {
    put_in(now, watch->source, watch->due.mode);
    watch->due = watch->due.mode == leg->early.mode ? leg->late : (struct departure){0, NEVER};
  }
  unsigned goals = wave_layer(next, now, ground, colour, watch->target) & watch->missing;
  if (__builtin_expect(!goals, true)) return false;
  if (goals & 1) leg->arrivals[0] = time + 1;
  if (goals & 2) leg->arrivals[1] = time + 1;
  watch->missing &= ~goals;
  return !watch->missing || !leg->needs_both_goals;
}

// Adds `now` to `known`, and returns the squares on which that was news.
ALWAYS_INLINE board absorb(board *known, const board *now) {
  board news = board_empty();
  UNROLLED
  for (int i = 0; i < WAVE_BOARDS; i++) {
    news = board_or(news, board_and_not(now[i], known[i]));
    known[i] = board_or(known[i], now[i]);
  }
  return news;
}

ALWAYS_INLINE void clear_boards(board *boards) {
  UNROLLED
  for (int i = 0; i < WAVE_BOARDS; i++) boards[i] = board_empty();
}

// Its context is a struct ground.
__attribute__((noinline)) static bool flood(void *context, struct leg *leg) {
  enum { LAYERS_BETWEEN_CHECKS = 8 };
  const struct ground ground = *(const struct ground *)context;
  struct watch watch = {.leg = leg,
                        .source = ground_square(&ground, leg->from),
                        .target = {ground_square(&ground, leg->to), chess_colour(leg->to)},
                        .due = leg->early,
                        .missing = missing_goals(leg)};
  board even[WAVE_BOARDS], odd[WAVE_BOARDS], known[WAVE_BOARDS];
  clear_boards(even);
  clear_boards(known);
  for (int time = leg->early.time & ~1;;) {
    for (int end = time + LAYERS_BETWEEN_CHECKS; time < end; time += 2)
      if (watched_layer(odd, even, &ground, time, 0, &watch) ||
          watched_layer(even, odd, &ground, time + 1, 1, &watch))
        return true;
    board news = absorb(known, even);
    if (!board_meets(news, news) && watch.due.time == NEVER) return true;
  }
}
