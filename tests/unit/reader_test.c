// The files of the cube and the monocycle, which the reader tells apart by itself: each row of the
// table in docs/formats.md.
#include "read_examples.h"

#define CUBE "4 2\nrwc#\nymbg\ngbmyrc\n"
#define RIDE "2 3\nS.#\n..T\n"
#define END "0 0\n"

static void line_ends_and_encodings(void **unused) {
  (void)unused;
  READS(NULL, EXAMPLE(CUBE CUBE END, CUBE CUBE, ""), EXAMPLE(END, "", ""),
        EXAMPLE("4 2\r\nrwc#\r\nymbg\r\ngbmyrc\r\n0 0\r\n", CUBE, ""),
        EXAMPLE("2 3\rS.#\r..T\r0 0\r", RIDE, ""), EXAMPLE(RIDE "0 0", RIDE, ""),
        EXAMPLE(CUBE "0 0\r\n\x1a", CUBE, ""), EXAMPLE(RIDE "0 0\x1a", RIDE, ""),
        EXAMPLE("\xef\xbb\xbf" CUBE END, CUBE, ""),
        EXAMPLE("\xff\xfe"
                "1\0 \0"
                "2\0\r\0\n\0S\0T\0\r\0\n\0"
                "0\0 \0"
                "0\0",
                "1 2\nST\n", ""),
        EXAMPLE("\xfe\xff\0"
                "1\0 \0"
                "2\0\n\0S\0T\0\n\0"
                "0\0 \0"
                "0",
                "1 2\nST\n", ""));
}

static void blanks_of_every_kind(void **unused) {
  (void)unused;
  READS(NULL, EXAMPLE("\n\n  4\t2 \n\n\trwc#\n ymbg  \n\ngbmyrc\n\n 0  0 \n\n", CUBE, ""),
        EXAMPLE("2\u00a03\n\u00a0S.#\u00a0\n..T\n" END, RIDE, ""),
        EXAMPLE("2\xa0"
                "3\nS.#\xa0\n..T\n" END,
                RIDE, ""));
}

static void joined_lines_and_spaced_rows(void **unused) {
  (void)unused;
  READS(NULL, EXAMPLE("4 2 rwc# ymbg gbmyrc 4 2 rwc#\nymbg gbmyrc 0 0", CUBE CUBE, ""),
        EXAMPLE("2 3 S.# ..T 0 0", RIDE, ""), EXAMPLE("2 3\nS . #\n. . T\n" END, RIDE, ""),
        EXAMPLE("4 2\nr w c #\nymbg\ng b m y r c\n" END, CUBE, ""),
        EXAMPLE("2 3 S . # . . T 0 0", RIDE, ""), EXAMPLE("2 1 S T 0 0", "2 1\nS\nT\n", ""));
  REFUSES(NULL, EXAMPLE("2 3\nS .\n# . . T\n" END, "", "2:4: case 1: row 1 is too short"),
          EXAMPLE("2 3\nS .#\n..T\n" END, "", "2:3: case 1: a word of 2 letters"),
          EXAMPLE("2 3\nS. #\n..T\n" END, "", "2:3: case 1: row 1 is too short"),
          EXAMPLE("4 2\nS . . .\n. . . T\n" END, "", "2:5: case 1: row 1 has 4 squares"));
}

static void letters_in_the_other_case(void **unused) {
  (void)unused;
  READS(NULL, EXAMPLE("4 2\nRWC#\nYMBG\nGBMYRC\n" END, CUBE, ""),
        EXAMPLE("2 3\ns.#\n..t\n" END, RIDE, ""),
        EXAMPLE("2 3\nSs#\nt.T\n" END, RIDE, "2:2: case 1: 's' is an unknown square"));
  REFUSES(NULL, EXAMPLE("2 3\nss#\n..T\n" END, "", "2:2: case 1: a second 'S'"),
          EXAMPLE("4 2\nrRc#\nymbg\ngbmyrc\n" END, "", "2:2: case 1: a second 'r'"));
}

static void forms_that_draw_one_warning(void **unused) {
  (void)unused;
  READS(
      NULL, EXAMPLE(CUBE, CUBE, "5:1: no closing '0 0': the file may be cut short"),
      EXAMPLE("2 3\nS.#\n..T", RIDE, "3:4: no closing"),
      EXAMPLE("Sample Input 1\n-----\n\n" CUBE END, CUBE, "1:1: case 1: a title"),
      EXAMPLE("2 3\nSx#\n*\u00e9T\n2 3\nS_#\n..T\n" END, RIDE RIDE,
              "2:2: case 1: 'x' is an unknown"),
      EXAMPLE(RIDE END RIDE END, RIDE, "5:1: text after the closing '0 0': the rest was not read"));
}

static void bad_headers(void **unused) {
  (void)unused;
  REFUSES(NULL,
          EXAMPLE("1\n" CUBE END, "",
                  "1:1: case 1: a line with one number; expected a header of two, as these formats "
                  "have no count of cases"),
          EXAMPLE("2\n3\nS.#\n..T\n", "", "1:1: case 1: a line with one number"),
          EXAMPLE(RIDE "0 3\n", RIDE, "4:1: case 2: one side is 0"),
          EXAMPLE(RIDE "3 0\n", RIDE, "4:3: case 2: one side is 0"),
          EXAMPLE(RIDE "1 4097\n", RIDE, "4:3: case 2: a side of 4097 is too large"),
          EXAMPLE("4294967298 3\nS.#\n..T\n", "", "1:1: case 1: a side of 1000000000 or more"),
          EXAMPLE("2,3\nS.#\n..T\n", "", "1:2: case 1: ',' in a header"),
          EXAMPLE("2 -3\n", "", "1:3: case 1: '-' in a header"),
          EXAMPLE("S.#\n..T\n" END, "", "1:1: case 1: a row with no header"),
          EXAMPLE("", "", "1:1: case 1: the input holds no case"),
          EXAMPLE(" \n\n", "", "3:1: case 1: the input holds no case"));
}

static void bad_rows(void **unused) {
  (void)unused;
  REFUSES(
      NULL,
      EXAMPLE(RIDE "2 3\nS.#\n.T\n" END, RIDE,
              "6:3: case 2: row 2 is too short, with 2 squares; expected 3"),
      EXAMPLE(CUBE "4 2\nrwc#w\nymbg\ngbmyrc\n", CUBE, "6:5: case 2: row 1 is too long"),
      EXAMPLE("3 3\nS.#\n..T\n" END, "", "4:1: case 1: row 3 is missing"),
      EXAMPLE("4 3\nrwc#\nymbg\ngbmyrc\n" END, "", "4:1: case 1: row 3 is missing"),
      EXAMPLE("2 3\nS.#\n", "", "3:1: case 1: row 2 is missing"),
      EXAMPLE(RIDE RIDE "...\n" END, RIDE, "7:1: case 2: an extra row"),
      EXAMPLE("4 2\nrwc#\nymbg\nwwww\ngbmyrc\n" END, "", "4:1: case 1: an extra row"),
      EXAMPLE(
          "3 2\nS.#\n..T\n" END, "",
          "2:3: case 1: row 1 has 3 squares; expected 2. The rows would fit the header swapped"),
      EXAMPLE("2 3\nS0#\n..T\n" END, "", "2:2: case 1: '0' is not a square"),
      EXAMPLE("2 3\nS\u200b.#\n..T\n" END, "", "2:2: case 1: U+200B is not a square"),
      EXAMPLE("2 3\nS\x1b#\n..T\n" END, "", "2:2: case 1: the control character U+001B"),
      EXAMPLE("2 3\nS.#\n\x1a..T\n" END, "", "3:1: case 1: a Ctrl-Z with text after it"),
      EXAMPLE("4 2\nrxc#\nymbg\ngbmyrc\n" END, "", "2:2: case 1: 'x' is not a square of the cube"));
}

static void bad_marks_and_orders(void **unused) {
  (void)unused;
  REFUSES(NULL, EXAMPLE("2 3\nS.#\n...\n" END, "", "1:1: case 1: the grid has no 'T'"),
          EXAMPLE("4 2\nrwcw\nymbg\ngbmyrc\n" END, "", "1:1: case 1: the grid has no '#'"),
          EXAMPLE("2 3\n.S#\nS.T\n" END, "",
                  "3:1: case 1: a second 'S' (the start square), after the one at 2:2"),
          EXAMPLE("4 2\nrwc#\nymbg\ngbmyrr\n" END, "", "4:6: case 1: the order has 'r' twice"),
          EXAMPLE("4 2\nrwc#\nymbg\ngbmyr#\n" END, "", "4:6: case 1: the order has '#'"),
          EXAMPLE("4 2\nrwc#\nymbg\ngbmyr\n" END, "", "4:1: case 1: the order has 5 of 6"),
          EXAMPLE("4 2\nrwc#\nymbg\ngbmyrcg\n" END, "", "4:7: case 1: the order has 'g' twice"),
          EXAMPLE("4 2\nrwc#\nymbg\n" END, "", "4:1: case 1: the order is missing"));
}

static void a_strict_reader_lists_each_violation(void **unused) {
  (void)unused;
  LISTS(NULL, EXAMPLE(CUBE END, CUBE, ""),
        EXAMPLE(
            "\xef\xbb\xbf"
            "02  3\n S.# \n\n\n. . t\r\n0 0",
            RIDE,
            "1:1: case 1: a byte-order mark\n1:1: case 1: a leading zero\n"
            "1:3: case 1: other blanks\n2:1: case 1: indentation\n2:5: case 1: blanks at the end\n"
            "3:1: case 1: an empty line\n5:1: case 1: blanks between\n"
            "5:5: case 1: 't' is in the wrong case\n5:6: case 1: a carriage return\n"
            "6:4: no line break"),
        EXAMPLE("1 26\nS........................T\n" END, "1 26\nS........................T\n",
                "1:3: case 1: a side of 26 is above the judge's limit of 25"),
        EXAMPLE("2 3\nS.\n..T\n" RIDE "3 3\nS.#\n..T\n" RIDE END, RIDE RIDE,
                "2:3: case 1: row 1 is too short\n10:1: case 3: row 3 is missing"));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(line_ends_and_encodings),
      cmocka_unit_test(blanks_of_every_kind),
      cmocka_unit_test(joined_lines_and_spaced_rows),
      cmocka_unit_test(letters_in_the_other_case),
      cmocka_unit_test(forms_that_draw_one_warning),
      cmocka_unit_test(bad_headers),
      cmocka_unit_test(bad_rows),
      cmocka_unit_test(bad_marks_and_orders),
      cmocka_unit_test(a_strict_reader_lists_each_violation),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
