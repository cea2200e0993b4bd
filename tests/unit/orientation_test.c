// The arithmetic on the cube's orientations, on every input, against the six faces of cube.c.
#include "support.h"

#include "loader/catalogue.h"
#include "tuned/cube/rotation.h"
#include "tuned/cube/tour.h"

static int colour_at_top(struct rules *rules, const struct state *state) {
  for (int mark = RED; mark <= YELLOW; mark++)
    if (rules->c->puzzle->counted[mark] == rules_label(rules, state, 0).glyph) return mark;
  return NO_MARK;
}

// Five rolls reach every orientation, so routes of seven try every roll from each and then show
// where two more of its faces lie.
static void every_route_brings_up_the_colour_that_the_rules_do(void **unused) {
  (void)unused;
  enum { ROLLS = 7, ROUTES = 1 << 2 * ROLLS };
  struct rollmaze_case c = {.puzzle = puzzle_named("cube"), .marks[START] = {ROLLS + 1, ROLLS + 1}};
  struct rules rules = {0};
  assert_true(grid_reset(&c.grid, 2 * ROLLS + 2, 2 * ROLLS + 2, true));
  rules_open(&rules, &c);
  for (int start = 0; start < 2; start++) {
    int faces[CUBE_MARKS];
    initial_faces(start, faces);
    uint32_t seen = 0;
    for (int route = 0; route < ROUTES; route++) {
      struct state state;
      assert_int_equal(rules_begin(&rules, c.marks[START], &state), 0);
      for (int i = 0, orientation = start; i < ROLLS; i++) {
        enum direction direction = (enum direction)(route >> 2 * i & 3);
        if (i <= ROLLS - 2) seen |= 1u << orientation;
        orientation = rolled(orientation, direction);
        assert_int_equal(rules_step(&rules, &state, (int)direction, i), 1);
        assert_int_equal(top_face(orientation), faces[colour_at_top(&rules, &state)]);
      }
    }
    assert_int_equal(seen, (1u << ORIENTATIONS) - 1);
  }
  rules_free(&rules);
  case_free(&c);
}

static void a_roll_flips_the_parity_and_can_be_undone(void **unused) {
  (void)unused;
  for (int orientation = 0; orientation < ORIENTATIONS; orientation++)
    for (enum direction direction = 0; direction < DIRECTIONS; direction++) {
      int next = rolled(orientation, direction);
      assert_int_not_equal(next % 2, orientation % 2);
      assert_int_equal(rolled(next, opposite(direction)), orientation);
    }
}

static void a_roll_takes_a_whole_quad_to_another(void **unused) {
  (void)unused;
  for (int orientation = 0; orientation < ORIENTATIONS; orientation++)
    for (enum direction direction = 0; direction < DIRECTIONS; direction++) {
      int next = rolled(orientation, direction) / 2, parity = orientation % 2;
      assert_int_equal(source_of(next / 4, next % 4, parity, direction), orientation / 2);
      assert_int_equal(source_axis(next / 4, parity, direction), orientation / 8);
    }
}

static void axis_signs_number_a_quad_and_a_roll_flips_them_alike(void **unused) {
  (void)unused;
  for (int a = 0; a < ORIENTATIONS; a++) {
    int faces = 1 << top_face(a) | 1 << north_face(a) | 1 << east_face(a);
    assert_int_equal(axis_signs(a), 2 * (faces >> 1 & 1) + (faces >> 3 & 1));
    for (int b = a + 2; b / 8 == a / 8; b += 2) {
      int difference = axis_signs(a) ^ axis_signs(b);
      assert_in_range(difference, 1, 3);
      for (enum direction way = 0; way < DIRECTIONS; way++)
        assert_int_equal(axis_signs(rolled(a, way)) ^ axis_signs(rolled(b, way)), difference);
    }
  }
}

static void repainting_makes_a_face_0_and_commutes_with_rolling(void **unused) {
  (void)unused;
  for (int orientation = 0; orientation < ORIENTATIONS; orientation++)
    for (int face = 0; face < COLOURS; face++) {
      int mode = repainted(orientation, face);
      assert_int_equal(mode < GOAL_MODES, top_face(orientation) == face);
      assert_int_equal(mode % 2, orientation % 2);
      assert_int_equal(repainted(orientation ^ 2, face), mode ^ 2);
      if (mode < GOAL_MODES)
        assert_int_equal(arrival_orientation(face, mode % 2, mode / 2), orientation);
      for (enum direction direction = 0; direction < DIRECTIONS; direction++)
        assert_int_equal(repainted(rolled(orientation, direction), face), rolled(mode, direction));
    }
}

static void the_places_of_an_axis_and_a_diagonal_tell_a_rotation(void **unused) {
  (void)unused;
  for (int before = 0; before < ORIENTATIONS; before++) {
    uint32_t seen = 0;
    for (int after = 0; after < ORIENTATIONS; after++) {
      int axis = axis_place(before, 0, after), diagonal = diagonal_place(before, 0, after);
      seen |= 1u << ((axis * LONG_DIAGONALS + diagonal) * 2 + after % 2);
      assert_int_equal(diagonal_place(before, 0, after ^ 2), diagonal ^ CROSSWISE);
      assert_int_equal(diagonal_place(before ^ 2, 0, after),
                       diagonal_place(before, CROSSWISE, after));
    }
    assert_int_equal(seen, (1u << ORIENTATIONS) - 1);
  }
}

// Every run of up to five rolls, from every orientation. Those make all the rotations.
static void a_rotation_moves_axes_and_diagonals_as_its_rolls_do(void **unused) {
  (void)unused;
  struct rotation rotations[ORIENTATIONS];
  list_rotations(rotations);
  for (int before = 0; before < ORIENTATIONS; before++)
    for (unsigned run = 0; run < 1u << 2 * 5; run++)
      for (int i = 0, after = before, number = 0; i < 5; i++) {
        after = rolled(after, run >> 2 * i & 3);
        number = rotations[number].rolled[run >> 2 * i & 3];
        const struct rotation *rotation = &rotations[number],
                              *inverse = &rotations[rotation->inverse];
        for (int axis = 0; axis < CUBE_AXES; axis++) {
          assert_int_equal(rotation->axes[axis], axis_place(before, axis, after));
          assert_int_equal(inverse->axes[axis], axis_place(after, axis, before));
        }
        for (int place = 0; place < LONG_DIAGONALS; place++) {
          assert_int_equal(rotation->diagonals[2 * place] / 2,
                           diagonal_place(before, place, after));
          assert_int_equal(inverse->diagonals[2 * place] / 2, diagonal_place(after, place, before));
        }
      }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_route_brings_up_the_colour_that_the_rules_do),
      cmocka_unit_test(a_roll_flips_the_parity_and_can_be_undone),
      cmocka_unit_test(a_roll_takes_a_whole_quad_to_another),
      cmocka_unit_test(axis_signs_number_a_quad_and_a_roll_flips_them_alike),
      cmocka_unit_test(repainting_makes_a_face_0_and_commutes_with_rolling),
      cmocka_unit_test(the_places_of_an_axis_and_a_diagonal_tell_a_rotation),
      cmocka_unit_test(a_rotation_moves_axes_and_diagonals_as_its_rolls_do),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
