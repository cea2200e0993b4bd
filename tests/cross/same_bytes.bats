#!/usr/bin/env bats
# Run by `make test-aarch64`: `rollmaze` is the emulated build, and $NATIVE this machine's.

load ../cli/common

# same WORD...
same() {
  "$NATIVE" "$@" >native
  rollmaze "$@" | cmp native -
}

@test "the emulated build is for aarch64, with the portable back end alone" {
  contains "$(readelf -h "$BUILD_DIR/../rollmaze")" AArch64
  equals "$(rollmaze engines | cut -d ' ' -f 3 | sort -u)" portable
}

@test "gen gives the same bytes for every family, and solve the same answers" {
  families=$(rollmaze gen --help | sed -n '/^Families/,/^$/s/^  \([a-z0-9-]*\) .*/\1/p')
  contains "$families" mix
  printf 'type octile\nheight 4\nwidth 6\nmap\n......\n..@...\n.T....\n......\n' >small.map
  for puzzle in cube monocycle; do
    for family in $families; do
      [[ $family != own ]] || continue # only a puzzle file has boards of its own
      options=(--family "$family" --seed 18446744073709551615 --count 100)
      [[ $family != map ]] || options+=(--map small.map)
      same gen "$puzzle" "${options[@]}"
      mv native cases.in
      same solve cases.in
    done
  done
}

@test "every puzzle gets the same cases and the same answers" {
  for puzzle in $(rollmaze puzzles | cut -d ' ' -f 1); do
    "$NATIVE" gen "$puzzle" --count 12 --out "$puzzle-native"
    rollmaze gen "$puzzle" --count 12 --out "$puzzle"
    diff -r "$puzzle-native" "$puzzle"
  done
}

@test "show draws the same pictures" {
  "$NATIVE" gen cube --solvable --size 8x8 --count 1 >case.in
  same show case.in
  same show case.in --svg -
}
