#!/usr/bin/env bats
# shellcheck disable=SC2154 # `run --separate-stderr` sets $stderr

load common

@test "every engine and instruction set prints the regression answers" {
  local methods=0
  while read -r puzzle engine isa; do
    [ -e "$ROOT/corpus/cases/$puzzle.in" ] || continue
    rollmaze solve --engine "$engine" --isa "$isa" "$ROOT/corpus/cases/$puzzle.in" >out
    cmp out "$ROOT/corpus/cases/$puzzle.ans"
    methods=$((methods + 1))
  done < <(rollmaze engines)
  [ "$methods" -ge 6 ]
}

@test "each file is recognised and numbered by itself, and - is standard input" {
  cases=$ROOT/corpus/cases
  rollmaze solve "$cases/monocycle.in" - "$cases/monocycle.in" <"$cases/cube.in" >out
  cat "$cases/monocycle.ans" "$cases/cube.ans" "$cases/monocycle.ans" | cmp - out
}

@test "--puzzle overrides what the file looks like" {
  run -2 rollmaze solve --puzzle cube <<<$'2 1\nST\n0 0'
  contains "$output" "<stdin>:2:1: case 1: 'S' is not a square of the cube"
}

@test "threads keep the order, from a file and from a pipe" {
  rollmaze gen monocycle --family scatter --size 2x2..12x12 --count 20000 >in
  rollmaze solve -j1 --engine table in >expected
  rollmaze solve -j4 in | cmp - expected
  sed 's/$/\r/' in | rollmaze solve -j3 | cmp - expected
}

@test "answers before a bad case are printed whole, and none after it" {
  rollmaze gen monocycle --family scatter --size 3x3 --count 7000 >good
  { sed '$d' good && printf '1 3\nST\n' && cat good; } >in
  rollmaze solve --engine table good >expected
  for jobs in 1 3; do
    run -2 --separate-stderr sh -c "rollmaze solve -j$jobs in >out"
    equals "$stderr" "in:28002:3: case 7001: row 1 is too short, with 2 squares; expected 3"
    cmp out expected
  done
}

@test "--path adds the route, and --json gives one object a line" {
  printf '1 6\nS....T\n1 3\nS#T\n0 0\n' >in
  run -0 rollmaze solve --path in
  equals "$output" $'Case #1\nminimum time = 6 sec\nRFFFFF\n\nCase #2\ndestination not reachable'
  run -0 rollmaze solve --json --path in
  equals "${lines[0]}" '{"file":"in","case":1,"steps":6,"path":"RFFFFF"}'
  equals "${lines[1]}" '{"file":"in","case":2,"steps":null,"path":null}'
  run -0 rollmaze solve --json <in
  equals "${lines[0]}" '{"file":"-","case":1,"steps":6}'
}

@test "a file name stays text, in JSON and in messages" {
  name=$'a "b"\\\n\e[31m.in'
  printf '1 2\nST\n0 0\n' >"$name"
  equals "$(rollmaze solve --json "$name" | jq -r .file)" "$name"
  cp "$name" $'caf\xe9'
  equals "$(rollmaze solve --json $'caf\xe9' | jq -a .file)" '"caf\ufffd"'
  echo 7 >"$name"
  run -2 rollmaze solve "$name"
  contains "$output" 'a "b"\\x0a\x1b[31m.in:1:1: '
}

@test "a case is answered when the next header comes, while the pipe stays open" {
  coproc rollmaze solve
  printf '4 2\nrwc#\nymbg\ngbmyrc\n4 2\n' >&"${COPROC[1]}"
  read -r -t 20 answer <&"${COPROC[0]}"
  kill "$COPROC_PID"
  equals "$answer" 7
}

@test "a case typed at a terminal is answered at once" {
  python3 - <<'PYTHON'
import os, pty, select, subprocess

keyboard, terminal = pty.openpty()
solver = subprocess.Popen(["rollmaze", "solve"], stdin=terminal, stdout=subprocess.PIPE)
os.write(keyboard, b"4 2\nrwc#\nymbg\ngbmyrc\n")
assert select.select([solver.stdout], [], [], 20)[0]
assert solver.stdout.readline() == b"7\n"
os.write(keyboard, b"0 0\n")
assert solver.wait(20) == 0
PYTHON
}

@test "the reference says what is too large for it" {
  rollmaze gen cube --family open --size 257x256 --count 1 >in
  run -2 rollmaze solve --engine reference in
  contains "$output" "in: case 1: the reference engine takes up to 65536 squares"
}

@test "bad usage names the word at fault" {
  run -2 rollmaze solve --engine turbo
  contains "$output" "no engine 'turbo'"
  run -2 rollmaze solve --isa mmx
  contains "$output" "no instruction set 'mmx'"
  run -2 rollmaze solve -j0
  contains "$output" "--jobs takes a whole number from 1 to 256, not '0'"
  run -2 rollmaze solve --puzzle
  contains "$output" "--puzzle needs a value"
  run -2 rollmaze solve --fast
  contains "$output" "unknown option '--fast'"
  run -2 rollmaze unsolve
  contains "$output" "unknown command 'unsolve'"
}

@test "every subcommand has help with examples" {
  for command in solve gen validate cases diff shrink show merge engines; do
    contains "$(rollmaze --help)" "  $command "
    contains "$(rollmaze "$command" --help)" $'Examples:\n  '
  done
  [[ $(rollmaze --version) =~ ^rollmaze\ [0-9]+\.[0-9]+\.[0-9]+$ ]]
}
