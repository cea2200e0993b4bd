# shellcheck shell=bash
# Shared by the tests of diff, shrink and merge.

export RIGHT=$ROOT/tests/solutions/right
export QUIRKS=$BATS_SUITE_TMPDIR/quirks

# Files of tests run side by side, so the program appears whole or not at all.
setup_file() {
  [ -e "$QUIRKS" ] && return
  cc -O2 -o "$BATS_FILE_TMPDIR/quirks" "$ROOT/tests/solutions/odd/quirks.c"
  ln "$BATS_FILE_TMPDIR/quirks" "$QUIRKS" || [ -e "$QUIRKS" ]
}

# report FILTER [FOLDER]: a value from a report, on one line.
report() {
  jq -cr "$1" "${2:-out}/report.json"
}

# sweep STATUS [OPTION...] -- QUIRK...: sweeps the program with those quirks, into `out`.
sweep() {
  local expected=$1 options=()
  shift
  while [ "$1" != -- ]; do
    options+=("$1")
    shift
  done
  shift
  run "-$expected" --separate-stderr rollmaze diff monocycle --out out "${options[@]}" -- "$QUIRKS" "$@"
}

# once STATUS [OPTION...] PROGRAM: tries a program on the smallest case there is, into `out`.
# Turning east and riding five squares, to and fro, takes 1 + 5 + 4 * 2 seconds.
once() {
  printf '1 2\nST\n0 0\n' >one.in
  printf 'Case #1\nminimum time = 14 sec\n' >one.ans
  rm -rf out
  run "-$1" --separate-stderr rollmaze diff monocycle --input one.in --out out --shrink-time 0.05 "${@:2}"
}

# await COMMAND...: until it succeeds, for half a minute at most.
await() {
  for _ in {1..1500}; do
    if "$@"; then return; fi
    sleep 0.02
  done
  return 1
}

# The numbers of the cases in a file that the quirks strike, as a JSON list.
odd_cases() {
  awk '/^[0-9]/ && ++number && $1 == 2 && $2 >= 3 { print number }' "$1" | jq -cs .
}
