// Makes the boards of features from a case, and those of conditions from them.
#include "search/traced/boards.h"
#include "format/byte_masks.h"

typedef uint64_t words __attribute__((vector_size(VECTOR_WORDS * sizeof(uint64_t)), aligned(8)));

#define WORDS_AT(pointer) (*(words *)(pointer))

// Only its margins are cleared.
static uint64_t *new_board(struct boards *boards) {
  uint64_t *board = boards->unused + boards->margin;
  boards->unused = board + boards->words + boards->margin;
  INVARIANT((void *)boards->unused <= (void *)boards->of_condition);
  for (ptrdiff_t i = 0; i < boards->margin; i += VECTOR_WORDS)
    WORDS_AT(board - boards->margin + i) = WORDS_AT(board + boards->words + i) = (words){0};
  return board;
}

static void set_bit(uint64_t *board, int bit, bool value) {
  board[bit / 64] = (board[bit / 64] & ~(UINT64_C(1) << bit % 64)) | (uint64_t)value << bit % 64;
}

static uint64_t first_bits(int count) { return count < 64 ? ~(UINT64_MAX << count) : UINT64_MAX; }

static void find_letter(const struct boards *boards, uint64_t *board, int square) {
  const int width = boards->c->grid.width, height = boards->c->grid.height;
  const ptrdiff_t row_words = boards->pitch / 64;
  for (int x = 0; x < width; x += 64) {
    const uint64_t inside = first_bits(width - x);
    const int16_t *squares = boards->c->squares + x;
    for (int y = 0; y < height; y++, squares += width)
      board[y * row_words + x / 64] = squares_equal(squares, (int16_t)square) & inside;
  }
}

static void find_packed_letter(const struct boards *boards, uint64_t *board, int square) {
  const struct rollmaze_case *c = boards->c;
  const struct puzzle *puzzle = c->puzzle;
  const bool is_mark = square != puzzle->floor && square != puzzle->wall;
  const uint32_t flip = square == puzzle->wall ? UINT32_MAX : 0;
  const ptrdiff_t row_words = boards->pitch / 64;
  const size_t pitch = grid_pitch(&c->grid);
  for (int x = 0; x < c->grid.width && !is_mark; x += 32) {
    const uint64_t inside = first_bits(c->grid.width - x);
    size_t index = (size_t)x;
    for (int y = 0, height = c->grid.height; y < height; y++, index += pitch)
      board[y * row_words + x / 64] |= ((grid_run(&c->grid, index) ^ flip) & inside) << x % 64;
  }
  for (int mark = 0; mark < puzzle->mark_count; mark++)
    set_bit(board, bit_of(boards, c->marks[mark]), puzzle->counted[mark] == square);
}

static const uint64_t *board_of_feature(struct boards *boards, int feature);

// Of each letter, it takes the square that has `rank` others before it.
// NOLINTNEXTLINE(misc-no-recursion): a letter needs no other feature
static void find_rank(struct boards *boards, uint64_t *board, int rank) {
  for (int letter = 0; letter < boards->c->puzzle->square_count; letter++) {
    const uint64_t *squares = board_of_feature(boards, letter);
    for (ptrdiff_t i = 0, before = 0; i < boards->words && before <= rank; i++)
      for (uint64_t bits = squares[i]; bits && before <= rank; bits &= bits - 1)
        if (before++ == rank) board[i] |= bits & -bits;
  }
}

// NOLINTNEXTLINE(misc-no-recursion)
static const uint64_t *board_of_feature(struct boards *boards, int feature) {
  if (boards->of_feature[feature]) return boards->of_feature[feature];
  const struct rollmaze_case *c = boards->c;
  uint64_t *board = boards->of_feature[feature] = new_board(boards);
  memset(board, 0, (size_t)boards->words * sizeof *board);
  if (feature >= FIRST_POINT) {
    struct location location = location_of_plane(PLANE_CORNERS + feature - FIRST_POINT);
    set_bit(board, bit_of(boards, location_point(c, location)), true);
  } else if (feature >= FIRST_RANK) {
    find_rank(boards, board, feature - FIRST_RANK);
  } else {
    (is_packed(c) ? find_packed_letter : find_letter)(boards, board,
                                                      c->puzzle->squares[feature].value);
  }
  return board;
}

// The squares on which the probe of a test, without its offset, gives one of its answers. The board
// lasts until the next call.
static const uint64_t *board_of_answers(struct boards *boards, const struct condition *test) {
  if (test->plane >= PLANE_CORNERS)
    return board_of_feature(boards, FIRST_POINT + test->plane - PLANE_CORNERS);
  const int first = test->plane == PLANE_RANKS ? FIRST_RANK : 0;
  const uint64_t *all = board_of_feature(boards, first + __builtin_ctzll(test->answers));
  for (uint64_t answers = test->answers; (answers &= answers - 1); all = boards->scratch) {
    const uint64_t *more = board_of_feature(boards, first + __builtin_ctzll(answers));
    uint64_t *both = boards->scratch ? boards->scratch : (boards->scratch = new_board(boards));
    for (ptrdiff_t i = 0, count = boards->words; i < count; i += VECTOR_WORDS)
      WORDS_AT(both + i) = WORDS_AT(all + i) | WORDS_AT(more + i);
  }
  return all;
}

// NOLINTNEXTLINE(misc-no-recursion): each condition is made from earlier ones
uint64_t *THIS_ISA(make_board)(struct boards *boards, int condition) {
  uint64_t *board = boards->of_condition[condition] = new_board(boards);
  const ptrdiff_t count = boards->words;
  if (condition < FIRST_TEST)
    return memset(board, condition == EVERYWHERE_TRUE ? 0xff : 0, (size_t)count * sizeof *board);

  const struct condition *test = &boards->automaton->conditions.tests.items[condition - FIRST_TEST];
  const uint64_t *then = board_of_condition(boards, test->then);
  const uint64_t *otherwise = board_of_condition(boards, test->otherwise);
  const int offset = bit_of(boards, test->offset), shift = offset & 63;
  INVARIANT(-boards->margin <= offset >> 6 && offset >> 6 < boards->margin);
  const uint64_t *probed = board_of_answers(boards, test) + (offset >> 6);
  for (ptrdiff_t i = 0; i < count; i += VECTOR_WORDS) {
    words passes = WORDS_AT(probed + i) >> shift | WORDS_AT(probed + i + 1) << 1 << (63 - shift);
    WORDS_AT(board + i) = (passes & WORDS_AT(then + i)) | (~passes & WORDS_AT(otherwise + i));
  }
  return board;
}
