# Bash completion for lexdrift. The commands, options and choices come from the program's help, and
# the slices from the run.
# shellcheck shell=bash

# A word of the line as the shell would pass it on. Nothing in it is run.
_lexdrift_unquote() {
  local word=$1
  [[ $word == \~/* ]] && word=${HOME@Q}${word#\~}
  xargs printf %s <<<"$word" 2>/dev/null
}

# Offers those lines of the input that start with the word. Unlike compgen, it expands nothing.
_lexdrift_offer() {
  local line start quote=
  [[ ${COMP_WORDS[COMP_CWORD]} == [\"\']* ]] && quote=${COMP_WORDS[COMP_CWORD]:0:1}
  start=$(_lexdrift_unquote "$quote$1$quote")
  while IFS= read -r line; do
    [[ $line == "$start"* ]] || continue
    if [[ ! $quote ]]; then
      printf -v line %q "$line"
    elif [[ $line == *[\"\'\\\$\`!]* ]]; then
      continue # it would not stay as it is between quotes
    fi
    COMPREPLY+=("$line")
  done
}

# The slices of the first folder on the line, without the quotes of TSV.
_lexdrift_slices() {
  local word run
  for word in "${COMP_WORDS[@]:2}"; do
    run=$(_lexdrift_unquote "$word")
    [[ -f $run/lexdrift.h5 ]] || continue
    "$1" info "$run" --tsv 2>/dev/null | cut -f 1 | sed -E '1d; s/^"(.*)"$/\1/; s/""/"/g'
    return
  done
}

_lexdrift() {
  local program word=$2 option=$3 help value
  program=$(_lexdrift_unquote "$1")
  COMPREPLY=()

  if ((COMP_CWORD == 1)) || [[ $option == help && $COMP_CWORD == 2 ]]; then
    local names='[a-z]+'
    [[ $word == -* ]] && names='--[a-z-]+'
    _lexdrift_offer "$word" < <("$program" --help | sed -nE "s/^  ($names)  .*/\1/p")
    return
  fi
  help=$("$program" help "${COMP_WORDS[1]}" 2>/dev/null) || return

  # Bash makes three words of --option=value.
  [[ $option == = ]] && option=${COMP_WORDS[COMP_CWORD - 2]}
  if [[ $option =~ ^--[a-z-]+$ ]]; then
    value=$(sed -nE "s/^  $option ([^ ]+).*/\1/p" <<<"$help")
  fi

  case ${value:-} in
    '')
      if [[ $word == -* ]]; then
        _lexdrift_offer "$word" < <(sed -nE 's/^  (--[a-z-]+).*/\1/p' <<<"$help" && echo --help)
      elif [[ $help != *"Usage: lexdrift ${COMP_WORDS[1]} DIR"* ]]; then
        compopt -o default
      elif ((COMP_CWORD == 2)) || [[ ${COMP_WORDS[2]} == -* ]]; then
        compopt -o dirnames
      fi
      ;;
    *'|'*) _lexdrift_offer "$word" < <(tr '|' '\n' <<<"$value" | grep '^[a-z]') ;;
    DIR | FOLDER) compopt -o dirnames ;;
    FILE* | PATH* | TABLE) compopt -o default ;;
    SLICE*) _lexdrift_offer "$word" < <(_lexdrift_slices "$program") ;;
  esac
}

complete -F _lexdrift lexdrift
