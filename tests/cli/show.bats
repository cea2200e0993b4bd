#!/usr/bin/env bats

load common

lines_of() { tr / '\n' <<<"$1/0 0"; }

# svg_query FILE EXPRESSION, in Python, over the parsed document `svg` and its `texts`.
svg_query() {
  python3 -c 'import sys, xml.etree.ElementTree as tree
svg = tree.parse(sys.argv[1]).getroot()
texts = [text.text for text in svg.findall(".//{*}text")]
print(eval(sys.argv[2]))' "$@"
}

@test "show draws a route, and the colour on the ground after each move" {
  run -0 rollmaze show < <(lines_of '2 6/S....T/######')
  equals "$output" "$(
    cat <<'EOF'
The Monocycle, 6 wide and 2 high: 6 steps

  [S]> k > r > b > w >[T]

  XXX XXX XXX XXX XXX XXX

  Key: [ ] a marked square   XXX a wall   . an open square
       > < ^ v a move   - | moves in both directions
       A letter is the state on that square (* if there is more than one):
       g green, k black, r red, b blue, w white

Start at row 1, column 1: green on the ground, facing north
Steps 1-6 to target at row 1, column 6: green on the ground, facing east
  move  R F F F F F
  state g k r b w g
EOF
  )"
}

@test "show draws each leg of a small board apart, and marks ways taken in both directions" {
  run -0 rollmaze show < <(lines_of '1 2/ST')
  contains "$output" 'Steps 1-2        Steps 3-14'
  contains "$output" '[S]>[T]          [S]-[T]'
}

@test "show draws a board that has no route" {
  run -0 rollmaze show < <(lines_of '1 3/S#T')
  equals "${lines[0]}" 'The Monocycle, 3 wide and 1 high: no route'
  equals "${lines[1]}" '  [S] XXX [T]'
}

@test "the key of a large board explains its blocks, and its arrows only if there is a route" {
  run -0 rollmaze show < <(lines_of "1 41/S$(printf '.%.0s' {1..39})T")
  contains "$output" '> < ^ v the next move'
  contains "$output" 'Each symbol stands for 2 x 2 squares'
  run -0 rollmaze show < <(lines_of "1 20/S$(printf '#%.0s' {1..18})T")
  contains "$output" 'Key: @ a marked square'
  [[ $output != *'next move'* && $output != *'Each symbol'* ]]
}

@test "show picks a case, and reads no further" {
  lines_of '1 3/S#T/1 6/S....T/1 2/broken' >cases.in
  run -0 rollmaze show cases.in --case 2
  contains "${lines[0]}" ': 6 steps'
  run -2 rollmaze show cases.in --case 3
  contains "$output" 'cases.in:6:'
}

@test "show refuses a case that is not there, and a second file" {
  lines_of '1 3/S#T' >cases.in
  run -2 rollmaze show cases.in --case 2
  equals "$output" 'rollmaze: there is no case 2: cases.in holds 1'
  run -2 rollmaze show cases.in cases.in
  contains "$output" "unexpected word 'cases.in'"
}

@test "show --svg animates the wheel along the route, and refers to nothing outside" {
  run -0 rollmaze show --svg route.svg < <(lines_of '1 6/S....T')
  equals "$output" ''
  equals "$(svg_query route.svg 'svg.find(".//{*}polyline").get("points").split()')" \
    "['50,50', '150,50', '250,50', '350,50', '450,50', '550,50']"
  # The badge for green, whose letter has the code 103, shows at rest, on turning, and at the end.
  equals "$(svg_query route.svg 'svg.find(".//{*}use[@href=\"#s103\"]/{*}animate").get("values")')" \
    '1;1;1;0;0;0;0;1;1;1'
  equals "$(svg_query route.svg '{e.get("href", "#")[0] for e in svg.iter()}')" "{'#'}"
}

@test "show --svg names the marks and the steps in words" {
  lines_of '4 2/rwc#/ymbg/gbmyrc' | rollmaze show --svg - >route.svg
  equals "$(svg_query route.svg 'texts[0]')" 'Traveling Cube, 4 wide and 2 high, order gbmyrc: 7 steps'
  equals "$(svg_query route.svg '{"1g", "2b", "3m", "4y", "5r", "6c"} <= set(texts)')" True
}

@test "show --svg leaves an old picture alone after bad input, and says when it cannot write" {
  echo old >route.svg
  run -2 rollmaze show --svg route.svg < <(lines_of '1 3/S#')
  equals "$(<route.svg)" old
  run -3 rollmaze show --svg missing/route.svg < <(lines_of '1 3/S#T')
  contains "$output" 'cannot write missing/route.svg'
}

# show_rows PUZZLE ROWS [OPTION...], with / for each line break.
show_rows() { tr / '\n' <<<"$2" | rollmaze show --puzzle "$1" "${@:3}"; }

@test "show names every kind of square, and ends a leg where a key is picked up" {
  run -0 show_rows keys '1 4/a0A1'
  contains "$output" '(a)>[0]>(A)>[1]'
  contains "$output" 'Key: [0] start   [1] exit   (a) key   (A) door'
  contains "$output" 'Step 1 to key a at row 1, column 1'
}

@test "show gives the header's numbers, ends that are corners, and the number of a jump" {
  run -0 show_rows monkey '1/3 2/0 1 0/1 1 0'
  contains "${lines[0]}" '3 wide and 2 high, K = 1: 1 step'
  contains "${lines[1]}" '[S]'
  contains "${lines[2]}" "\\"
  contains "${lines[3]}" '[G]1'
  contains "$output" '1  3 (ESE) to row 2, column 3'
}

@test "show gives each cost, the total, and an answer that differs from it" {
  run -0 show_rows twirling '2 2/4 4/4 4/5 3 9 1/0 0' --moves FR
  contains "${lines[0]}" 'cost = 5 3 9 1: 2 steps, total cost 8'
  contains "$output" '  cost  5 3'
  run -0 show_rows wall-breaker '1 3/010'
  contains "${lines[0]}" ': 2 steps, answer 3'
  contains "$output" '[S]>X1X'
}

@test "show draws both squares of a walker that has two" {
  local block='3 6/######/#XEEO#/######/0 0'
  run -0 show_rows bloxorz "$block"
  contains "$output" "[X] >(E)1 >(E)1'>[O]2"
  show_rows bloxorz "$block" --svg route.svg
  contains "$(svg_query route.svg 'svg.find(".//*[@id=\"second\"]/{*}animateTransform").get("values")')" \
    '150 150;350 150;450 150'
}

@test "show --moves exits 0 only for a legal route that finishes" {
  run -0 show_rows monocycle '1 6/S....T/0 0' --moves 'L L L FFFFF'
  contains "$output" 'The route is legal, and it finishes.'
  run -1 show_rows monocycle '1 6/S....T/0 0' --moves ''
  contains "$output" 'does not finish: it stops away from the goal.'
  run -1 show_rows monocycle '1 2/ST/0 0' --moves RF
  contains "$output" 'Its end breaks the rule "green must be on the ground at the end".'
}

@test "show --moves marks the first illegal move, and gives the reason" {
  run -1 show_rows keys '1 4/a0A1' --moves EE
  contains "$output" '(a) [0] !A! [1]'
  contains "$output" $'Step 1 is illegal: E from row 1, column 2.\nIt breaks the rule "a door needs its key".'
  run -1 show_rows keys '1 4/0.#1' --moves EEE
  contains "$output" 'It runs into row 1, column 3 (wall).'
  run -1 show_rows keys '1 4/0.#1' --moves N
  contains "$output" 'It leaves the grid.'
  run -1 show_rows marbles '4 5/#####/#R#B#/#O###/#####' --moves NNNNNNNNNNS
  contains "$output" $'Step 11 is illegal: S from row 2, column 2.\nA route may cost at most 10.'
  run -1 show_rows keys '1 4/a0A1' --moves EE --svg route.svg
  contains "$(svg_query route.svg 'svg.find(".//*[@id=\"fault\"]").get("transform")')" 'translate(250 50)'
}

@test "show --moves lists the moves when it meets a letter that is none" {
  run -2 show_rows monocycle '1 2/ST/0 0' --moves RX
  contains "$output" "step 2 is 'X', but the moves of monocycle are F (forward), L (left), R (right)"
}

@test "show says how far a legal route gets when none finishes" {
  run -0 show_rows keys '1 7/a.0.B.1'
  contains "$output" '(a)< 0 <[0]  .  ~B~  ~  [1]'
  contains "$output" 'Out of reach: exit [1].'
  contains "$output" 'In the way: the rule "a door needs its key".'
  run -0 show_rows cube '4 2/rwc#/ymbg/gbmryc/0 0'
  contains "$output" 'Step 3 to magenta'
  contains "$output" 'Out of reach: red [r], cyan [c], yellow [y].'
}
