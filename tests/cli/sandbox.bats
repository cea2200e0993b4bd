#!/usr/bin/env bats
# What --sandbox keeps from a program, and what it must leave as it is.
# shellcheck disable=SC2154 # `run` sets $stderr
# shellcheck disable=SC2016 # single quotes hold other languages

load common
load sweep
load sandbox

PROBER=$BATS_SUITE_TMPDIR/prober

setup_file() {
  cc -o "$PROBER" "$ROOT/tests/solutions/odd/prober.c"
}

# stops WHAT WORD: the prober can do it outside the sandbox, and cannot inside.
stops() {
  once 1 --shrink-time 0 -j1 -- "$PROBER" "$@"
  contains "$output" "$1 $2 worked"
  once 0 --sandbox -j1 -- "$PROBER" "$@"
}

@test "a program gets no file, variable, descriptor or process of the user's" {
  echo private >secret
  stops read "$PWD/secret"
  stops read secret
  stops read "/proc/$$/cmdline"
  stops read /proc/1/cmdline
  stops write "$PWD/made"
  TOKEN=private stops variable TOKEN
  stops descriptor 7 7<secret
  once 0 --sandbox -- "$PROBER" read /etc/passwd read /dev/tty write /made write /dev/made \
    write /usr/made unshare user
}

@test "a program cannot reach a listener on this machine" {
  python3 -c 'import socket, time
listener = socket.create_server(("127.0.0.1", 0))
print(listener.getsockname()[1], flush=True)
time.sleep(60)' >port 3>&- &
  listener=$!
  await test -s port
  stops connect "$(cat port)"
  kill "$listener"
}

@test "a run sees neither another job's files nor those of the run before" {
  mkdir temporary
  TMPDIR=$PWD/temporary once 0 --sandbox -j2 -- sh -c \
    'set -- "$0"/*/*; [ $# = 1 ] && [ -d "$1" ] && echo '"$ANSWER" "$PWD/temporary"
  equals "$(ls -A temporary)" ""
  printf '1 2\nST\n1 2\nST\n1 2\nST\n0 0\n' >three.in
  run -0 rollmaze diff monocycle --input three.in --batch 1 -j1 --sandbox -- "$PROBER" \
    find-then-write here find-then-write /tmp/there find-then-write /dev/shm/shared
}

@test "scratch space and processes are bounded, and no process is left" {
  once 1 --sandbox --shrink-time 0 -- "$PROBER" fill 8
  once 0 --sandbox -- "$PROBER" fill 70
  once 0 --sandbox -- "$PROBER" files 5000
  once 1 --sandbox --shrink-time 0 -- "$PROBER" fork 20
  contains "$output" "fork 20 worked"
  many=$((4 * (64 + $(getconf _NPROCESSORS_ONLN)) + 1))
  run rollmaze diff monocycle --input one.in --sandbox --shrink-time 0 -- "$PROBER" fork "$many"
  [[ $status -le 1 && $output != *worked* ]]
  once 1 --sandbox --shrink-time 0 --time-limit 10 -- "$PROBER" fork-and-wait $((many / 3))
  equals "$(verdict)" RTE
  contains "$output" "it had more than $((many / 4)) processes"
  run -1 pgrep -f "^$PROBER"
}

@test "signals, exit statuses, limits and a missing program are as without the sandbox" {
  for ending in 'kill -SEGV $$' 'exit 139' 'echo 1 >out.txt' 'cat /dev/stdin >/dev/stdout' \
    'ulimit -s' 'exec sleep 9'; do
    once 1 --time-limit 0.1 --shrink-time 0 -j1 -- sh -c "$ending"
    usual=$(report '.failures[0] | [.verdict, .detail]')
    once 1 --time-limit 0.1 --shrink-time 0 -j1 --sandbox -- sh -c "$ending"
    equals "$(report '.failures[0] | [.verdict, .detail]')" "$usual"
  done
  once 1 --sandbox --shrink-time 0 --memory-limit 16 -- tail /dev/zero
  equals "$(verdict)" MLE
  once 3 -- ./absent
  usual=$stderr
  once 3 --sandbox -- ./absent
  equals "$stderr" "$usual"
}

@test "a build gets the source's headers, and no other file" {
  mkdir class
  write class/answer.h '#include "text.h"'
  write class/text.h "#define ANSWER $ANSWER"
  cp class/text.h class/bob.c
  cp class/text.h private.h
  ln -s ../private.h class/alias.h
  main='int puts(const char *); int main(void) { puts(ANSWER); }'
  write class/ann.c '#include "answer.h"' "$main"
  once 0 --sandbox class/ann.c
  for name in bob.c ../private.h "$PWD/private.h" alias.h; do
    write class/ann.c "#include \"$name\"" "$main"
    cc -fsyntax-only class/ann.c
    once 2 --sandbox class/ann.c
    contains "$stderr" $'\nclass/ann.c:1:'
  done
}

@test "a module beside a source is hidden unless the user shows its folder" {
  write bob.py "print($ANSWER)"
  write ann.py 'import bob'
  PYTHON=/usr/bin/python3 once 1 --sandbox --shrink-time 0 ann.py
  contains "$output" "No module named 'bob'"
  PYTHON=/usr/bin/python3 ROLLMAZE_SANDBOX_PATHS=. once 0 --sandbox ann.py
}

@test "a tool in a home folder works, and the rest of that folder is hidden" {
  mkdir -p home/.tool/{bin,lib} home/bin
  write home/.tool/bin/real '#!/bin/sh' 'cat "$(dirname "$(readlink -f "$0")")/../lib/answer"' \
    "cat $PWD/home/.tool/credentials $PWD/home/bin/notes $PWD/home/diary 2>/dev/null || true"
  chmod +x home/.tool/bin/real
  ln -s ../.tool/bin/real home/bin/tool
  printf 'Case #1\nminimum time = 14 sec\n' >home/.tool/lib/answer
  echo private | tee home/.tool/credentials home/bin/notes >home/diary
  HOME=$PWD/home PATH=$PWD/home/bin:$PATH once 1 --shrink-time 0 -- tool
  HOME=$PWD/home PATH=$PWD/home/bin:$PATH once 0 --sandbox -- tool
}

@test "the report records the sandbox, and its commands keep it" {
  run -1 rollmaze diff monocycle --count 1 --out out --shrink-time 0 --sandbox -- echo wrong
  equals "$(report .program.sandbox)" true
  contains "$(report '.failures[0].reproduce')" " --sandbox -- echo wrong"
  run -2 rollmaze diff monocycle --count 1 --out out -- echo wrong
  contains "$output" "differs in its program"
  once 1 -- echo wrong
  equals "$(report '.program | has("sandbox")')" false
  run -0 rollmaze shrink one.in --sandbox -- "$PROBER" read "$PWD/one.in"
  run -2 rollmaze diff cube --sandbox
  contains "$output" "--sandbox needs a program"
}

@test "where the sandbox cannot work, nothing runs and the error says why" {
  mkdir tools
  refuses() {
    run -3 env PATH="$PWD/tools" "$BUILD_DIR/rollmaze" diff cube --sandbox -- "$PROBER" write "$PWD/ran"
    contains "$output" "cannot use the sandbox: $1"
    [ ! -e ran ]
  }
  refuses "bwrap is not installed"
  write tools/bwrap '#!/bin/sh' 'echo "bwrap: No permissions to create new namespace" >&2; exit 1'
  chmod +x tools/bwrap
  refuses "this system does not allow user namespaces; bwrap: No permissions"
}
