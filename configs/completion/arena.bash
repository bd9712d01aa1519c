# shellcheck shell=bash
# Bash completion for arena. Commands, options and their choices are read from --help.

# The first word of each entry in the help's list of commands.
_arena_commands() {
  awk '/^[^ ]/ { listing = $0 == "Commands:" } listing && /^  [a-z]/ { print $1 }' <<<"$1"
}

# Each long option, followed by the name of its value if it takes one.
_arena_options() {
  sed -nE 's/^ +(-[a-z], *)?(--[a-z-]+)( [^ ]+)?.*/\2\3/p' <<<"$1"
}

_arena() {
  local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]}
  local command=("${COMP_WORDS[0]/#\~\//$HOME/}") word help choices
  COMPREPLY=()
  help=$("${command[@]}" --help 2>/dev/null) || return 0
  for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
    _arena_commands "$help" | grep -qxF -- "$word" || break
    command+=("$word")
    help=$("${command[@]}" --help 2>/dev/null)
  done

  if [[ $current == -* ]]; then
    choices=$(_arena_options "$help" | cut -d' ' -f1)
  elif [[ $previous == --* ]]; then
    choices=$(_arena_options "$help" | awk -v option="$previous" '$1 == option && gsub(/\|/, " ", $2) { print $2 }')
  else
    choices=$(_arena_commands "$help")
  fi
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$current")
}

# Where nothing is offered, bash completes a file name.
complete -o default -F _arena arena
