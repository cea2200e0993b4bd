# shellcheck shell=bash
# Shared by the tests of the sandbox.

# The right output for `once`, as a literal of most languages.
export ANSWER='"Case #1\nminimum time = 14 sec"'

# This asks bubblewrap itself, so that a fault in rollmaze cannot pass for a reason to skip.
# bwrap_works COMMAND...: the command starts it, perhaps as another user.
bwrap_works() { "$@" bwrap --unshare-all --ro-bind / / --proc /proc true 2>/dev/null; }
needs_bwrap() { bwrap_works "$@" || skip "bwrap cannot run here"; }

setup() {
  needs_bwrap env
  cd "$BATS_TEST_TMPDIR" || return
}

write() { printf '%s\n' "${@:2}" >"$1"; }
verdict() { report '.failures[0].verdict'; }
