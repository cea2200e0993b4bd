# shellcheck shell=bash
# Loaded by every test file: puts the built command on PATH and gives each test a scratch folder.

bats_require_minimum_version 1.5.0

ROOT=$(cd "$BATS_TEST_DIRNAME/../.." && pwd)
BUILD_DIR=${BUILD_DIR:-$ROOT/build}
PATH=$BUILD_DIR:$PATH

# Puzzle files are built into a cache, which must not be the user's own.
export XDG_CACHE_HOME=$BATS_SUITE_TMPDIR/cache

setup() {
  cd "$BATS_TEST_TMPDIR" || return
}

# equals ACTUAL EXPECTED
equals() {
  [[ $1 == "$2" ]] || { printf 'expected: %s\n  actual: %s\n' "$2" "$1"; return 1; }
}

# contains TEXT PART
contains() {
  [[ $1 == *"$2"* ]] || { printf 'expected: %s\n      in: %s\n' "$2" "$1"; return 1; }
}
