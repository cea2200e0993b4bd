#!/usr/bin/env bats
# The README and the manual say what is so.

load common

# blocks LANGUAGE: the README's code blocks in that language.
blocks() {
  awk -v opening="\`\`\`$1" '/^```/ { inside = $0 == opening; next } inside' "$ROOT/README.md"
}

@test "the README's commands run, with the exit status that it gives" {
  ln -s "$ROOT/examples" examples
  mapfile -t commands < <(blocks sh)
  [ "${#commands[@]}" -ge 6 ]
  for command in "${commands[@]}"; do
    if [[ $command == *"exits 1" ]]; then run -1 sh -c "$command"; else run -0 sh -c "$command"; fi
  done
  equals "$(wc -l <cases.ans)" 100
  equals "$(jq -r '.failures[0].verdict' rollmaze-out/1/report.json)" WA
}

@test "the README's C example is the installed one, and solves its case" {
  blocks c >routes.c
  cmp routes.c "$ROOT/examples/routes.c"
  [ -z "${SANITIZE:-}${EMULATOR:-}" ] || skip "the library is not a plain build"
  cc -I"$ROOT/src" routes.c "$BUILD_DIR/librollmaze.a" -o routes
  [[ $(./routes) =~ ^7\ [NESW]{7}$ ]]
}

@test "every link in the README and the manual leads to a file" {
  for page in "$ROOT/README.md" "$ROOT"/docs/*.md; do
    while read -r link; do
      [ -e "${page%/*}/$link" ] || { echo "$page: $link" && false; }
    done < <(grep -oP '\]\(\K(?!https?:)[^)#]+' "$page")
  done
}
