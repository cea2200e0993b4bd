#!/usr/bin/env bats
# shellcheck disable=SC2154 # `run --separate-stderr` sets $stderr

load common

@test "an exact file is valid" {
  run -0 --separate-stderr rollmaze validate "$ROOT"/corpus/cases/*.in
  equals "$output" ""
  contains "$stderr" "cube.in: valid, 7 cases"
}

@test "each violation is listed, also after a case that cannot be read" {
  printf '1 2\nSS\n1 2\nST \n' >in
  run -1 --separate-stderr rollmaze validate in "$ROOT/corpus/cases/cube.in"
  equals "${#lines[@]}" 3
  contains "${lines[0]}" "in:2:2: case 1: a second 'S'"
  equals "${lines[1]}" "in:4:3: case 2: blanks at the end of the line"
  contains "${lines[2]}" "in:5:1: no closing '0 0'"
  contains "$stderr" "in: invalid, 3 violations"
}

@test "--icpc exits 42 for a valid file and 43 for any other" {
  run -42 rollmaze validate --icpc --puzzle cube <"$ROOT/corpus/cases/cube.in"
  run -43 rollmaze validate --icpc --puzzle monocycle <"$ROOT/corpus/cases/cube.in"
  run -43 rollmaze validate --icpc --puzzle cube </dev/null
}
