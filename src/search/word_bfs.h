// A leg as a wave on a grid that fits one 64-bit word. The word is the grid's own, line breaks and
// all, so there is nothing to pack, and a vector holds it for four modes at once.
//
// A puzzle defines WORD_QUADS, includes this, and then defines the two functions declared here.
#pragma once

#include "search/leg.h"

typedef uint64_t four_words __attribute__((vector_size(32)));

// In a struct, so that passing it means the same with and without AVX.
struct quad {
  four_words lanes;
};

struct word_ground {
  uint64_t open, pitch;
};

// Which lane holds a mode, counting through all the quads.
ALWAYS_INLINE int lane_for(int mode);

// Advances a layer whose time has the parity `colour`. Lanes 0 and 1 of `entered` get the squares
// that are entered in each goal, open or not.
ALWAYS_INLINE void word_layer(struct quad quads[WORD_QUADS], struct word_ground ground, int colour,
                              struct quad *entered);

ALWAYS_INLINE uint64_t word_index(struct word_ground ground, struct point p) {
  return (uint64_t)p.y * ground.pitch + (uint64_t)p.x;
}

ALWAYS_INLINE struct word_ground word_ground_of(struct terrain terrain) {
  struct word_ground ground = {terrain.grid->open[0], grid_pitch(terrain.grid)};
  for (int i = 0; i < terrain.closed_count; i++)
    ground.open &= ~(UINT64_C(1) << word_index(ground, terrain.closed[i]));
  return ground;
}

ALWAYS_INLINE void put_in_word(struct quad quads[WORD_QUADS], int mode, uint64_t square) {
  const struct quad numbers = {{0, 1, 2, 3}};
  UNROLLED
  for (uint64_t i = 0; i < WORD_QUADS; i++)
    quads[i].lanes |= (four_words)(numbers.lanes + 4 * i == (uint64_t)lane_for(mode)) & square;
}

// These searches are so short that a mispredicted branch costs more than a layer. So arrivals are
// counted, not tested for, and the one question of a round is whether to go on.
ALWAYS_INLINE void flood_word_from(struct word_ground ground, struct leg *leg, int colour) {
  enum { ROUND = 4 };
  uint64_t source = UINT64_C(1) << word_index(ground, leg->from);
  uint64_t target = word_index(ground, leg->to);
  struct quad quads[WORD_QUADS] = {0}, reached = {0}, layers_since = {0};
  int time = leg->early.time, last_departure = leg->late.time == NEVER ? time : leg->late.time;
  put_in_word(quads, leg->early.mode, source);
  for (bool goes_on = true; goes_on;) {
    struct quad before[WORD_QUADS], entered, news = {0};
    UNROLLED
    for (int i = 0; i < WORD_QUADS; i++) before[i] = quads[i];
    UNROLLED
    for (int layer = 0; layer < ROUND; layer++, time++) {
      if (layer % 2 == 0 && leg->needs_both_goals | (leg->late.time != NEVER))
        put_in_word(quads, leg->late.mode, time == leg->late.time ? source : 0);
      word_layer(quads, ground, colour ^ layer % 2, &entered);
      reached.lanes |= entered.lanes;
      layers_since.lanes += reached.lanes >> target & 1;
    }
    UNROLLED
    for (int i = 0; i < WORD_QUADS; i++) news.lanes |= quads[i].lanes & ~before[i].lanes;
    bool has_news = news.lanes[0] | news.lanes[1] | news.lanes[2] | news.lanes[3];
    int goals = (layers_since.lanes[0] != 0) + (layers_since.lanes[1] != 0);
    goes_on = (goals <= leg->needs_both_goals) & (has_news | (time <= last_departure));
  }
  UNROLLED
  for (int goal = 0; goal < GOALS; goal++)
    leg->arrivals[goal] =
        layers_since.lanes[goal] ? time + 1 - (int)layers_since.lanes[goal] : NEVER;
}

// Its context is a struct word_ground.
ALWAYS_INLINE bool flood_word(void *context, struct leg *leg) {
  if (leg->early.time % 2)
    flood_word_from(*(struct word_ground *)context, leg, 1);
  else
    flood_word_from(*(struct word_ground *)context, leg, 0);
  return true;
}
