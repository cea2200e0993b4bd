# shellcheck shell=bash disable=SC2034 # the other files use what this one sets
# Messages, places and the scratch folder.

readonly FINDING=1 BAD_USAGE=2 BAD_ENVIRONMENT=3

# A source tree, or the installed copy of its bench/ and corpus/.
TOP=$(cd "$LIB/../.." && pwd)
if [[ -f $TOP/Makefile ]]; then
  SELF=bench/${0##*/} CACHE=${ROLLMAZE_CACHE:-$TOP/build}
else
  SELF=${0##*/} CACHE=${ROLLMAZE_CACHE:-${XDG_CACHE_HOME:-${HOME:-.}/.cache}/rollmaze}
fi

export PUZZLE
group= # the process group of whatever is being run

tell() { printf '%s: %s\n' "$SELF" "${1//[[:cntrl:]]/?}" >&2; }

# fail STATUS MESSAGE
fail() {
  tell "$2"
  exit "$1"
}

need() {
  local tool
  for tool; do
    type -P "$tool" >/dev/null || fail $BAD_ENVIRONMENT "$tool is needed, and is not installed"
  done
}

find_rollmaze() {
  local beside=${0%/*}/rollmaze
  if [[ ${ROLLMAZE-} ]]; then
    :
  elif [[ -f $TOP/Makefile ]]; then
    ROLLMAZE=$TOP/build/rollmaze
  elif [[ -x $beside ]]; then
    ROLLMAZE=$beside
  else
    ROLLMAZE=rollmaze
  fi
  type -P "$ROLLMAZE" >/dev/null ||
    fail $BAD_ENVIRONMENT "cannot run $ROLLMAZE: build it with make, or set ROLLMAZE"
}

# The benchmark is of the puzzles that have tuned engines, whose files corpus.sh knows how to cut.
list_puzzles() { "$ROLLMAZE" engines | awk '$2 == "wave" && !seen[$1]++ { print $1 }'; }

# matches WORD PATTERN...
matches() {
  local word=$1 pattern
  for pattern in "${@:2}"; do
    # shellcheck disable=SC2053 # it is a pattern
    [[ $word != $pattern ]] || return 0
  done
  return 1
}

end_group() {
  [[ -z $group ]] || kill -KILL -- "-$group" 2>/dev/null || true
  group=
}

make_work_folder() {
  work=$(mktemp -d) || exit $BAD_ENVIRONMENT
  trap 'end_group; rm -rf "$work"' EXIT
  trap 'exit 129' HUP
  trap 'exit 130' INT
  trap 'exit 143' TERM
  # Whatever fails without a message of ours is the machine's doing, and must not pass for a finding.
  set -o errtrace
  trap 'exit $BAD_ENVIRONMENT' ERR
}
