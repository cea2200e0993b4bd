#include "support.h"

#include "base/random.h"
#include "loader/catalogue.h"
#include "search/engine.h"
#include "show/route.h"
#include "show/show.h"

static const char *solve(struct solver *solver, const struct rollmaze_case *c) {
  int64_t steps;
  const char *path;
  assert_int_equal(solver_run(solver, auto_method(c->puzzle), c, &steps, &path), ROLLMAZE_OK);
  return path;
}

static void assert_fits_terminal(const struct text *text) {
  size_t lines = 0;
  for (const char *line = text->bytes; *line; line += strcspn(line, "\n") + 1, lines++) {
    bool is_prose = line[0] != ' ';
    assert_in_range(strcspn(line, "\n"), 0, is_prose ? 100 : 80);
  }
  assert_in_range(lines, 5, 100);
}

static void strip_escapes(struct text *text) {
  char *end = text->bytes;
  for (const char *from = text->bytes; *from; from++)
    if (*from == '\033')
      from = strchr(from, 'm');
    else
      *end++ = *from;
  text_end(text, end);
}

static void check_pictures(const struct rollmaze_case *c, const char *path) {
  struct text plain = {0}, coloured = {0}, svg = {0};
  show_text(c, path, false, &plain);
  show_text(c, path, true, &coloured);
  show_svg(c, path, &svg);

  assert_fits_terminal(&plain);
  assert_non_null(strchr(coloured.bytes, '\033'));
  strip_escapes(&coloured);
  assert_string_equal(coloured.bytes, plain.bytes);
  assert_in_range(svg.size, 500, 4 << 20);
  assert_string_equal(svg.bytes + svg.size - strlen("</svg>\n"), "</svg>\n");

  text_free(&plain);
  text_free(&coloured);
  text_free(&svg);
}

// The sides are those at which a picture changes its manner.
static void pictures_stay_small_and_need_no_colour(void **state) {
  (void)state;
  static const int sides[] = {3, 5, 8, 9, 10, 19, 20, 39, 40, 45, 46, 301};
  struct random random = {1};
  struct solver solver = {0};
  for (const struct puzzle *const *puzzle = recognised_puzzles(); *puzzle; puzzle++)
    for (size_t i = 0; i < 3 * COUNT_OF(sides); i++) {
      int side = sides[i / 3];
      struct point shapes[] = {{side, MIN(side, 46)}, {side, 4}, {4, side}};
      struct rollmaze_case c = {.puzzle = *puzzle};
      random_case(&c, shapes[i % 3], &random);
      check_pictures(&c, solve(&solver, &c));
      case_free(&c);
    }
  solver_free(&solver);
}

static void a_route_of_a_million_steps_stays_small(void **state) {
  (void)state;
  struct rollmaze_case c = case_from("1 6/S....T/0 0");
  struct grid *grid = &c.grid;
  assert_true(grid_reset(grid, 1000, 1000, true));
  c.marks[1] = (struct point){0, 999};

  struct text path = {0};
  text_add_string(&path, "R");
  for (int y = 0; y < grid->height; y++) {
    for (int x = 1; x < grid->width; x++) text_add_string(&path, "F");
    if (y + 1 < grid->height) text_add_string(&path, y % 2 ? "LFL" : "RFR");
  }
  check_pictures(&c, path.bytes);
  text_free(&path);
  case_free(&c);
}

static void legs_end_at_the_marks_in_their_order(void **state) {
  (void)state;
  struct rollmaze_case c = case_from("5 4/wcwwb/ww#yr/wwwww/wwgmw/rgmycb/0 0");
  struct solver solver = {0};
  struct route route = route_from(&c, solve(&solver, &c));
  assert_int_equal(route.leg_count, 6);
  for (int i = 0; i < route.leg_count; i++) {
    assert_int_equal(route.legs[i].begin, i ? route.legs[i - 1].end : 0);
    assert_int_equal(c.puzzle->label(&route.legs[i].to).glyph, "rgmycb"[i]);
    assert_true(same_point(route.legs[i].to.at, c.marks[c.order[i]]));
  }
  assert_int_equal(route.legs[5].end, 29);
  solver_free(&solver);
  case_free(&c);
}

static void svg_escapes_a_puzzles_own_text(void **state) {
  (void)state;
  struct rollmaze_case c = case_from("1 3/S#T/0 0");
  struct puzzle puzzle = *c.puzzle;
  puzzle.title = "Keys & <Doors>";
  puzzle.marks[START].letter = '<';
  c.puzzle = &puzzle;
  struct text svg = {0};
  show_svg(&c, NULL, &svg);
  assert_non_null(strstr(svg.bytes, "<title>Keys &#38; &#60;Doors&#62;"));
  assert_non_null(strstr(svg.bytes, ">&#60;</text>"));
  text_free(&svg);
  case_free(&c);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(pictures_stay_small_and_need_no_colour),
      cmocka_unit_test(a_route_of_a_million_steps_stays_small),
      cmocka_unit_test(legs_end_at_the_marks_in_their_order),
      cmocka_unit_test(svg_escapes_a_puzzles_own_text),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
