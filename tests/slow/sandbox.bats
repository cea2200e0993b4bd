#!/usr/bin/env bats
# Every language in the sandbox, the builds that follow a finding, and users other than root.

load ../cli/common
load ../cli/sweep
load ../cli/sandbox

@test "a right solution in each language passes in the sandbox, whatever the umask" {
  umask 077
  write right.cpp '#include <cstdio>' "int main() { std::puts($ANSWER); }"
  write right.py "print($ANSWER)"
  for source in right.cpp right.py; do once 0 --sandbox --time-limit 20 "$source"; done
  for source in "$RIGHT"/monocycle*; do
    run -0 rollmaze diff monocycle --first 1 --count 30 --batch 30 -j1 --time-limit 20 --sandbox "$source"
  done
}

@test "the builds that look for a cause are sandboxed, and so are their runs" {
  echo private >secret.h
  write a.c '#include <stdio.h>' '#include <stdlib.h>' "#if __has_include(\"$PWD/secret.h\")" \
    '#error it sees the secret' '#endif' 'int main(void) {' \
    "  if (fopen(\"$PWD/secret.h\", \"r\")) return puts($ANSWER) < 0;" \
    '  volatile int *volatile nowhere = NULL;' '  return *nowhere;' '}'
  once 1 --sandbox a.c
  contains "$(cat out/failure-1/sanitizer.txt)" "a.c:9"
  [[ $output != *"older language standard"* ]]
  write b.c '#include <stdio.h>' "int main(void) { if (__STDC_VERSION__ < 201112) puts($ANSWER); }"
  once 1 --sandbox --shrink-time 0 b.c
  contains "$output" "older language standard, C99"
}

@test "nothing is left after rollmaze is killed" {
  mkdir temporary
  cp "$(command -v sleep)" sleeper
  TMPDIR=$PWD/temporary rollmaze diff cube --sandbox --time-limit 30 -- ./sleeper 30 3>&- &
  await pgrep -f "^$PWD/sleeper"
  kill -KILL $!
  is_clean() { ! pgrep -f "^$PWD/sleeper" && [ -z "$(ls -A temporary)" ]; }
  await is_clean
}

# Root's sandbox changes user, and anyone else's makes a user namespace.
@test "the sandbox's tests pass for an ordinary user too" {
  [ "$(id -u)" = 0 ] || return 0 # they have been run as one
  as_nobody=(setpriv --reuid 65534 --regid 65534 --clear-groups)
  needs_bwrap "${as_nobody[@]}"
  copy=$(mktemp -d)
  mkdir -p "$copy"/{build,tests/solutions}
  cp "$BUILD_DIR/rollmaze" "$copy/build"
  cp -r "$ROOT/tests/cli" "$copy/tests"
  cp -r "$ROOT/tests/solutions/odd" "$copy/tests/solutions"
  chmod -R a+rX "$copy"
  run "${as_nobody[@]}" env -i -C "$copy" PATH=/usr/bin:/bin bats tests/cli/sandbox.bats
  rm -r "$copy"
  echo "$output"
  [[ $status = 0 && $output != *"# skip"* ]]
}
