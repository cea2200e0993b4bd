#!/usr/bin/env bats
# A suite that was made with no solutions fails every faulty one, and passes the right one.

load ../cli/common

# check FOLDER PUZZLE
check() {
  run -0 rollmaze suite "$2" --out tests
  # The mistakes that no file exposes are indented. No move or rule may be among them.
  equals "$(grep '^  It answers as if there were no' <<<"$output")" ''
  local inputs=(tests/*.in)
  ((${#inputs[@]} <= 40))
  for input in "${inputs[@]}"; do rollmaze validate --puzzle "$2" "$input"; done
  "$ROOT/tests/solutions/faulty/examine" tests "$BUILD_DIR/$1/$2" >caught || { cat caught && false; }
  (($(wc -l <caught) >= 10))
}

# tests/cli/suite.bats has the monocycle.
@test "the suite of the cube fails every fault" { check faulty cube; }
@test "the suite of wall-breaker fails every fault" { check catalogue wall-breaker; }
@test "the suite of monkey fails every fault" { check catalogue monkey; }
@test "the suite of keys fails every fault" { check catalogue keys; }
@test "the suite of marbles fails every fault" { check catalogue marbles; }
@test "the suite of bloxorz fails every fault" { check catalogue bloxorz; }
@test "the suite of robot fails every fault" { check catalogue robot; }
@test "the suite of twirling fails every fault" { check catalogue twirling; }
@test "the suite of fire fails every fault" { check catalogue fire; }

@test "the suite of the tutorial's puzzle fails the tutorial's solution" {
  rollmaze suite "$ROOT/examples/patrol.c" --out tests
  c++ -o mine "$ROOT/examples/patrol_mine.cpp"
  for input in tests/*.in; do ./mine <"$input"; done >mine.out
  cat tests/*.ans >right.out
  equals "$(wc -l <mine.out)" "$(wc -l <right.out)"
  run -1 cmp mine.out right.out
}
