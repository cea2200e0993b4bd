#!/usr/bin/env bats
# What scripts ask of the command: rollmaze cases, puzzles --limits, and engines for one puzzle.

load common

write_rides() { printf '%s\n' '1 6' S....T '1 3' 'S#T' '6 1' T . . . . S '0 0' >rides.in; }

@test "cases counts the cases and their squares" {
  write_rides
  equals "$(rollmaze cases rides.in | xargs)" 'puzzle monocycle cases 3 squares 15'
  run -2 rollmaze cases <<<$'1 3\nS#\n0 0'
  contains "$output" '<stdin>:2:'
}

@test "cases --count copies the first cases, in the format of their puzzle" {
  for puzzle in cube fire robot; do
    rollmaze gen $puzzle --family scatter --size 5x5 --count 4 >four.in
    rollmaze gen $puzzle --family scatter --size 5x5 --count 2 >two.in
    rollmaze cases --puzzle $puzzle --count 2 four.in | cmp - two.in
  done
  equals "$(rollmaze cases --puzzle fire --count 0 </dev/null)" 0
  run -2 rollmaze cases --puzzle robot --count 5 four.in
  contains "$output" 'there is no case 5: four.in holds 4'
}

@test "cases --check takes any spacing, and names the first wrong answer" {
  write_rides
  echo 'Case #1 minimum time = 6 sec Case #2 destination not reachable Case #3 minimum time = 5 sec' >out
  rollmaze cases rides.in --check out
  sed -i 's/= 5/= 4/' out
  run -1 rollmaze cases rides.in --check out
  contains "$output" 'wrong answer to case 3'
  run -1 rollmaze cases rides.in --check /dev/null --path
  run -2 rollmaze cases rides.in --check missing
  run -2 rollmaze cases rides.in --check out --count 1
}

@test "cases --check --path replays each route" {
  write_rides
  # check FIRST_ROUTE LAST_TIME
  check() {
    printf '%s\n' 'Case #1' 'minimum time = 6 sec' "$1" '' 'Case #2' 'destination not reachable' '' \
      'Case #3' "minimum time = $2 sec" FFFFF >out
    rollmaze cases rides.in --check out --path
  }
  check RFFFFF 5
  for route in LLLFFFFF RFFFF FFFFFF R?FFFF ''; do
    run -1 check "$route" 5
    contains "$output" 'case 1 is not followed by a cheapest route'
  done
  run -1 check RFFFFF 4
  contains "$output" 'wrong answer to case 3'
  run -2 rollmaze cases rides.in --path
}

@test "puzzles --limits and engines answer for one puzzle" {
  equals "$(rollmaze puzzles cube --limits | xargs)" 'width 30 height 30'
  equals "$(rollmaze puzzles keys --limits | xargs)" 'width 50 height 50 cases 1'
  equals "$(rollmaze engines keys)" "$(rollmaze engines | grep '^keys ')"
  run -2 rollmaze puzzles --limits
  run -2 rollmaze engines sokoban
}
