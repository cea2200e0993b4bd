#!/usr/bin/env bats
# Failures that are not the input's fault: output, files and memory.

load common

CASES=$ROOT/corpus/cases

@test "a full disk is reported, whatever was writing" {
  printf '1 2\nST \n0 0\n' >untidy
  cp "$CASES/cube.in" in
  for words in "solve in" "solve --json in" "validate untidy" "gen cube" "show in" engines --help \
    "solve --help" "diff cube --count 5"; do
    run -3 sh -c "rollmaze $words >/dev/full"
    contains "$output" "No space left on device"
  done
  run -3 rollmaze show in --svg /dev/full
  contains "$output" "No space left on device"
}

@test "a file that cannot be written whole is not left in part" {
  echo old >route.svg
  run -3 sh -c "ulimit -f 1; rollmaze show '$CASES/cube.in' --svg route.svg"
  contains "$output" "File too large"
  equals "$(cat route.svg*)" old
}

@test "an output is never an input, under any name" {
  cp "$CASES/cube.in" in
  ln in hard && ln -s in soft
  printf 'type octile\nheight 1\nwidth 2\nmap\n..\n' | tee small.map >same.map
  for words in "show in --svg "{in,./in,hard,soft} "show --svg soft <in" "show soft >>hard" \
    "solve in >>in" "validate <in >>soft" "diff cube --input in >>in" \
    {gen,diff}" monocycle --map small.map >>small.map"; do
    run -2 sh -c "rollmaze $words"
    contains "$output" "the same file as the input"
  done
  cmp in "$CASES/cube.in"
  cmp small.map same.map
}

@test "a closed pipe ends the command quietly, even on endless input" {
  { yes "1 2 ST" 2>/dev/null || true; } | { rollmaze solve -j2 2>said || echo $? >status; } | head -1
  equals "$(cat status said)" 3
  { rollmaze gen cube --count 1000000000 2>said || echo $? >gen-status; } | head -1
  equals "$(cat gen-status said)" 3
}

@test "a closed standard output is reported" {
  run -3 sh -c "rollmaze solve '$CASES/cube.in' >&-"
  contains "$output" "cannot write the output"
}

@test "a folder, or a file that is missing, is named" {
  mkdir folder
  for words in solve validate show "diff cube --input" "gen cube --map"; do
    read -ra command <<<"$words"
    run -2 rollmaze "${command[@]}" folder
    contains "$output" "folder: Is a directory"
    run -2 rollmaze "${command[@]}" absent
    contains "$output" "absent: No such file or directory"
  done
}

@test "a file that may not be read is named" {
  touch secret && chmod 0 secret
  unprivileged=()
  [ "$(id -u)" != 0 ] || unprivileged=(setpriv --bounding-set "-dac_override,-dac_read_search")
  "${unprivileged[@]}" true || skip "root cannot give up its rights here"
  run -2 "${unprivileged[@]}" rollmaze solve secret
  contains "$output" "cannot read secret: Permission denied"
}

@test "a read that fails is the environment's failure" {
  run -3 sh -c "rollmaze solve <&-"
  contains "$output" "cannot read <stdin>"
}

# starve CHECK ARGUMENT...: fails each allocation in turn. The command must say so, or else do
# without and end as usual. CHECK then judges what it left, given its exit status.
starve() {
  local check=$1 usual=0 status turn
  shift
  rollmaze "$@" >whole 2>/dev/null || usual=$?
  for ((turn = 1; ; turn++)); do
    rm -rf starved folder
    status=0
    FAIL_ALLOCATION=$turn "$BUILD_DIR/tests/starved-rollmaze" "$@" >out 2>said || status=$?
    [ -e starved ] || break
    if [ "$status" = 3 ]; then grep -qi memory said; else [ "$status" = "$usual" ]; fi &&
      "$check" "$status" && continue
    echo "allocation $turn of $*: status $status" && cat said && return 1
  done
  rm -rf folder
  [ "$turn" -gt 2 ]
}

output_is_right() {
  if [ "$1" = 3 ]; then cmp -n "$(wc -c <out)" out whole; else cmp out whole; fi
}

report_is_whole() {
  [[ $1 = 3 && ! -e folder/report.json ]] || [ "$(tail -n 1 folder/report.json)" = "}" ]
}

@test "solve survives the failure of each allocation" {
  rollmaze gen cube --family scatter --size 100x100 --count 2 >large
  starve output_is_right solve --json --path "$CASES/monocycle.in" large
  starve output_is_right solve --engine reference "$CASES/cube.in"
  rollmaze gen monocycle --family open --size 400x400 --count 16 >batches
  starve output_is_right solve -j2 batches
}

@test "validate, gen and show survive the failure of each allocation" {
  printf 'type octile\nheight 3\nwidth 4\nmap\n....\n.@..\n....\n' >small.map
  starve output_is_right validate --puzzle cube "$CASES/monocycle.in"
  starve output_is_right gen cube --count 40 --solvable
  starve output_is_right gen monocycle --map small.map
  starve output_is_right show "$CASES/cube.in"
  starve output_is_right show "$CASES/monocycle.in" --svg -
  printf '1 7\na.0.B.1\n' >locked
  starve output_is_right show --puzzle keys locked --svg -
  starve output_is_right show --puzzle keys locked --moves WWEEEE
}

# bats test_tags=slow
@test "diff, shrink and merge survive the failure of each allocation" {
  starve report_is_whole diff cube --count 3 -j1 --out folder
  printf '1 2\nST\n0 0\n' >in
  starve report_is_whole shrink in --out folder -- echo wrong
  for shard in 1 2; do
    run -1 rollmaze diff monocycle --count 2 --shard $shard/2 --out $shard -- echo wrong
  done
  starve report_is_whole merge 1 2 --out folder
}
