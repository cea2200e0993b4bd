# shellcheck shell=bash disable=SC2034,SC2154 # variables are shared with the other files
# What is timed. A program is an index into `names`, `commands` and `kinds` (engine, program or
# floor), and into `rivals` if it is compared with an older revision. Program 0 is the baseline.

builds=() build_names=()

# add_program KIND NAME COMMAND
add_program() { kinds+=("$1") names+=("$2") commands+=("$3"); }

# Prints NAME, a tab and the options of `solve`, for each way to run a build of rollmaze.
list_methods() {
  local processors jobs
  processors=$(nproc)
  printf 'auto\t-j1\n'
  for ((jobs = 2; jobs < 2 * processors && jobs <= 256; jobs *= 2)); do
    ((jobs < processors)) || jobs=$processors
    printf 'auto -j%d\t-j%d\n' "$jobs" "$jobs"
  done
  "$1" engines | awk -v puzzle="$PUZZLE" '
    $1 == puzzle && $2 != "auto" { engine[++count] = $2; isa[count] = $3; builds[$2]++ }
    END {
      for (i = 1; i <= count; i++)
        if (builds[engine[i]] == 1) printf "%s\t-j1 --engine %s\n", engine[i], engine[i]
        else printf "%s/%s\t-j1 --engine %s --isa %s\n", engine[i], isa[i], engine[i], isa[i]
    }'
}

# add_method NAME OPTIONS
add_method() {
  local i
  for i in "${!builds[@]}"; do
    ((i == 0)) || rivals[${#names[@]}]=$((${#names[@]} - 1))
    add_program engine "$1${build_names[i]}" "${builds[i]@Q} solve --puzzle $PUZZLE $2"
  done
}

# Two revisions are compared on the engines that both have.
list_programs() {
  local name options own
  names=() commands=() kinds=() rivals=()
  while IFS=$'\t' read -r name options; do
    if matches "$name" auto "${engine_patterns[@]}"; then add_method "$name" "$options"; fi
  done < <(list_methods "${builds[-1]}" | grep -Fx -f <(list_methods "${builds[0]}"))
  for own in "${own_programs[@]}"; do add_program program "${own%%=*}" "${own#*=}"; done
  add_program floor 'reading alone' cat
}

# build_tree FOLDER BUILD_FOLDER LABEL
build_tree() {
  tell "building $3"
  if ! MAKEFLAGS='' make -s -j"$(nproc)" -C "$1" BUILD="$2" "$2/rollmaze" >"$work/log" 2>&1; then
    cat "$work/log" >&2
    fail "$BAD_USAGE" "$3 does not build"
  fi
  builds+=("$1/$2/rollmaze") build_names+=(" @ $3")
}

# build_commit REPOSITORY REVISION
build_commit() {
  local commit tree=$work/revision-${#builds[@]}
  commit=$(git -C "$1" rev-parse --quiet --verify --end-of-options "$2^{commit}") ||
    fail "$BAD_USAGE" "there is no revision '$2' in $1"
  mkdir "$tree"
  git -C "$1" archive "$commit" | tar -x -C "$tree"
  build_tree "$tree" build "${commit:0:7}"
}

# Both sides are built here, by the same compiler with the same flags.
build_revisions() {
  local repository revision
  if ((${#revisions[@]} == 0)); then
    builds=("$ROLLMAZE") build_names=('')
    return
  fi
  need git make tar
  repository=$(git rev-parse --show-toplevel 2>/dev/null || true)
  [[ -f $repository/src/rollmaze.h ]] || repository=$TOP
  [[ -e $repository/.git ]] || fail "$BAD_USAGE" "--revision needs a git clone of rollmaze"
  for revision in "${revisions[@]}"; do build_commit "$repository" "$revision"; done
  ((${#revisions[@]} == 2)) || build_tree "$repository" build/bench-tree 'working tree'
}
