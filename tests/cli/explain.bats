#!/usr/bin/env bats
# A wrong answer is put down to a mistake, if one fits. tests/slow/explain.bats tries many more.

load common
load sweep

# finding PUZZLE INPUT PROGRAM...: the program fails on the input, in which / ends a line.
finding() {
  tr / '\n' <<<"$2" >case.in
  run -1 rollmaze diff "$1" --input case.in --shrink-time 0 --time-limit 20 --out out "${@:3}"
}

# patrol_with FUNCTION ENTRY: my.c is the tutorial's puzzle, with a mistake of its own.
patrol_with() {
  sed -e "s/^ROLLMAZE_PUZZLE(/$1\n&/" -e "s/^    .step = step,/& .mistakes = {$2},/" \
    "$ROOT/examples/patrol.c" >my.c
}

@test "a misread rule is named with its evidence, its route and the rule that the route breaks" {
  finding cube '3 4/kbg/rww/kym/cw#/mgbrcy/0 0' -- python3 "$ROOT/tests/solutions/misread/cube.py" any_order
  sentence='It answers as if the colours could be entered in any order'
  cases=$(report '.failures[0].mistake_cases')
  ((cases >= 16))
  equals "$(report '.failures[0].mistake')" "$sentence"
  contains "$output" 'This one shows how far a legal route gets'
  for text in "$output" "$(cat out/failure-1/mistake.txt)"; do
    contains "$text" "$sentence ($cases of $cases cases)."
    contains "$text" '!c!'
    contains "$text" $'Step 2 is illegal: W from row 4, column 2.\nIt breaks the rule "the colours go in order".'
  done
  grep -q 'the colours go in order' out/failure-1/mistake.svg
}

@test "a mistake that forbids a move names the step that it misses" {
  finding monocycle '2 1/T/S/0 0' -- "$BUILD_DIR/faulty/monocycle" target_is_not_crossed
  contains "$output" $'the goal could not be crossed (200 of 200 cases).\nIt misses step 1 of the best route: F'
}

@test "a mistake in the costs gives both costs of its route" {
  finding monocycle '2 1/T/S/0 0' -- "$BUILD_DIR/faulty/monocycle" about_turn_in_one_second
  contains "$output" 'It counts 9 for this route, which really costs 13.'
}

@test "a mistake in the state says where it parts from the rules" {
  finding monocycle '2 1/T/S/0 0' -- "$BUILD_DIR/faulty/monocycle" starts_facing_south
  contains "$output" 'At the start it has "green on the ground, facing south", but the rules give "green on the ground, facing north".'
}

# On this case it answers just as a program that never crosses the target does.
@test "a queue that is too short gets no guess" {
  sed 's/tail - head == 1024/tail - head == 2/' "$ROOT/tests/solutions/faulty/monocycle.c" |
    cc -I"$ROOT/tests/solutions/faulty" -x c -o short -
  finding monocycle '2 1/T/S/0 0' -- ./short ring_of_1024
  contains "$output" 'destination not reachable'
  [[ $output != *'as if'* && ! -e out/failure-1/mistake.txt ]]
  equals "$(report '.failures[0] | [has("mistake"), .mistake]')" '[true,null]'
}

@test "nor does a program that never finds a route" {
  sed 's/return node.time;/return UNREACHABLE;/' "$ROOT/tests/solutions/faulty/monocycle.c" |
    cc -I"$ROOT/tests/solutions/faulty" -x c -o never -
  finding monocycle '2 1/T/S/0 0' -- ./never
  equals "$(report '.failures[0] | [.verdict, .mistake]')" '["WA",null]'
}

@test "a merge keeps the mistake and its files" {
  run -1 rollmaze diff monocycle --count 20 --shard 1/1 --shrink-time 0 --out 1 -- \
    "$BUILD_DIR/faulty/monocycle" must_end_facing_north
  run -1 rollmaze merge 1 --out out
  equals "$(report '.failures[0].mistake')" 'It answers as if the rider had to end facing north'
  cmp {1,out}/failure-1/mistake.txt
}

@test "a puzzle file gets derived mistakes, and its own, whose text stays text" {
  patrol_with 'static int counts_all(rm_walker *w, int move) { int run = w->carried[RUN], cost = step(w, move); if (!w->carried[RUN]) w->carried[RUN] = run; return cost; }' \
    '{"k counted <all> obstacles\\033[2J", counts_all}'
  sed 's/seen\[20\]\[20\] = {{true}}/seen[20][20][22] = {}/; s/ || seen\[row\]\[column\]//
    s/run > k/& || seen[row][column][run]/; s/seen\[row\]\[column\] =/seen[row][column][run] =/
    s/from.run + 1 : 0/from.run + 1 : RESET/; s/run > k/run > k + EXTRA/' "$ROOT/examples/patrol_mine.cpp" >mine.cpp
  c++ -DRESET=from.run -DEXTRA=0 -o never_resets mine.cpp
  c++ -DRESET=0 -DEXTRA=1 -o one_more mine.cpp

  finding my.c '1/1 5/1/0 1 0 1 0' -- ./never_resets
  equals "$(report '.failures[0].mistake')" $'It answers as if k counted <all> obstacles\033[2J'
  contains "$output" 'k counted <all> obstacles'
  [[ $output != *$'\033'* ]]
  rm -r out
  finding my.c '1/1 4/1/0 1 1 0' -- ./one_more
  equals "$(report '.failures[0].mistake')" 'It answers as if k were one more'
  contains "$output" 'It breaks the rule "at most k obstacles in a row".'
}

@test "a puzzle's own mistake that fails on the examples is refused" {
  patrol_with 'static int dear(rm_walker *w, int move) { return -7 * step(w, move); }' '{"it paid", dear}'
  run -2 rollmaze puzzles my.c
  contains "$output" "my.c:$(grep -n .mistakes my.c | cut -d : -f 1):"
  contains "$output" "under 'it paid', .step of the puzzle 'patrol' returns -7"
}
