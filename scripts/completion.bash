# shellcheck shell=bash
# Bash completion for rollmaze and rollmaze-bench. It asks the command itself, so it cannot go stale.

# _rollmaze_offer WORDS
_rollmaze_offer() { mapfile -t COMPREPLY < <(compgen -W "$1" -- "$current"); }

# _rollmaze_column N: of the list of puzzles, engines and instruction sets.
_rollmaze_column() { "$rollmaze" engines 2>/dev/null | cut -d ' ' -f "$1" | sort -u; }

# _rollmaze_listed HEADING, from a help text: the first word of each line under it.
_rollmaze_listed() { sed -n "/^$1/,/^\$/s/^  \([a-z][a-z0-9-]*\) .*/\1/p"; }

_rollmaze_complete_value() {
  case $1 in
  --puzzle) _rollmaze_offer "$("$rollmaze" puzzles 2>/dev/null | cut -d ' ' -f 1)" ;;
  --engine) _rollmaze_offer "auto $(_rollmaze_column 2 | grep -vx auto)" ;;
  --format) _rollmaze_offer "plain icpc-legacy icpc-2025" ;;
  --isa) _rollmaze_offer "auto $(_rollmaze_column 3)" ;;
  --family) _rollmaze_offer "$("$rollmaze" gen --help 2>/dev/null | _rollmaze_listed Families)" ;;
  esac
}

# Offering nothing leaves it to bash, which completes the names of files.
_rollmaze() {
  local command=${1/#\~\//$HOME/} current=$2 previous=$3 help
  local rollmaze=${command%-bench}
  COMPREPLY=()
  [[ " ${COMP_WORDS[*]:0:COMP_CWORD} " != *' -- '* ]] || return 0
  # Bash splits --option=value at the sign.
  [[ $previous != = ]] || previous=${COMP_WORDS[COMP_CWORD - 2]}
  [[ $current != = ]] || current=

  if [[ $command == *-bench ]]; then
    help=$("$command" --help 2>/dev/null)
  elif ((COMP_CWORD == 1)); then
    _rollmaze_offer "$("$command" --help 2>/dev/null | _rollmaze_listed Commands) --help --version"
    return 0
  else
    help=$("$command" "${COMP_WORDS[1]}" --help 2>/dev/null)
  fi

  if [[ $current == -* ]]; then
    _rollmaze_offer "$(sed -n 's/^  \(-., \)\{0,1\}\(--[a-z-]*\) .*/\2/p' <<<"$help")"
  elif [[ $COMP_CWORD == 2 && ${help/\[PUZZLE/PUZZLE} == "Usage: rollmaze ${COMP_WORDS[1]} PUZZLE"* ]]; then
    _rollmaze_complete_value --puzzle
  else
    _rollmaze_complete_value "$previous"
  fi
}

complete -o default -F _rollmaze rollmaze rollmaze-bench
