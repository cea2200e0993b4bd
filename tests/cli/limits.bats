#!/usr/bin/env bats
# Hostile input, and the limits on memory in docs/formats.md.

load common

# Sanitizers and emulators need far more memory than the program does.
is_native() { [ -z "${SANITIZE:-}${EMULATOR:-}" ]; }

# capped COMMAND...: under 256 MiB. The time-out only tells a refusal from a hang.
capped() (
  if is_native; then ulimit -v $((256 * 1024)); fi
  timeout 60 "$@"
)

# refused 'SHELL COMMAND THAT WRITES THE INPUT' CAUSE
refused() {
  run -2 capped sh -c "{ $1; } 2>/dev/null | rollmaze solve"
  contains "$output" "$2"
  run -1 capped sh -c "{ $1; } 2>/dev/null | rollmaze validate >listing"
  contains "$(<listing)" "$2"
}

peak_kib() {
  command time -f %M -o peak "$@" >/dev/null
  cat peak
}

@test "a huge header is refused" {
  refused "echo 1000000 1000000" "1:1: case 1: a side of 1000000 is too large"
  refused "echo 3 $(printf '9%.0s' {1..100})" "1:3: case 1: a side of 1000000000 or more"
  refused "echo $(printf '9%.0s' {1..100})" "a number of 100 digits"
}

@test "an endless line is refused" {
  refused "tr '\0' 9 </dev/zero" "a number of over 4096 digits"
  refused "echo 4096 4096; tr '\0' w </dev/zero" "row 1 is too long"
  refused "echo 3 3; yes . | tr '\n' ' '" "row 1 is too long"
  refused "tr '\0' x </dev/zero" "characters of titles"
}

@test "endless blanks and titles are refused" {
  refused "tr '\0' ' ' </dev/zero" "blanks and line breaks in a row"
  refused "echo 3 3; yes ''" "blanks and line breaks in a row"
  refused "printf 3; tr '\0' '\t' </dev/zero" "blanks and line breaks in a row"
  refused "yes Sample Input" "characters of titles"
}

@test "binary input is refused" {
  refused "cat /dev/zero" "binary"
  refused "gzip <'$ROOT/corpus/cases/cube.in'" "control character"
}

@test "endless text after the closing line is left unread" {
  run -0 capped sh -c "{ echo 1 2 ST 0 0; yes ''; } 2>/dev/null | rollmaze solve"
  contains "$output" "the rest was not read"
}

@test "solve -j1 takes under 16 MiB, however many cases there are" {
  is_native || skip "not a plain build"
  rollmaze gen cube --family scatter --size 30x30 --count 1000 | sed '$d' >thousand
  few=$(for _ in {1..10}; do cat thousand; done | peak_kib rollmaze solve -j1)
  many=$(for _ in {1..100}; do cat thousand; done | peak_kib rollmaze solve -j1)
  [ "$many" -lt $((16 * 1024)) ]
  [ "$many" -lt $((few + 1024)) ]
}

@test "the largest case takes under 256 MiB" {
  is_native || skip "not a plain build"
  for puzzle in cube monocycle; do
    rollmaze gen "$puzzle" --family unreachable --size 4096x4096 --count 1 >in
    [ "$(peak_kib rollmaze solve in)" -lt $((256 * 1024)) ]
  done
  [ "$(peak_kib rollmaze solve --engine table in)" -lt $((256 * 1024)) ]
}
