# shellcheck shell=bash
# The program lists what may come next. Where it lists nothing that fits, files are offered.
_hotloop() {
  local current=$2 previous=$3 question=() word
  # Bash makes three words of --flag=value.
  [[ $previous != = ]] || previous=${COMP_WORDS[COMP_CWORD - 2]}
  [[ $current != = ]] || current=
  ((COMP_CWORD == 1)) || question=("${COMP_WORDS[1]}" "$previous")

  local last=${current##*,}
  COMPREPLY=()
  while IFS= read -r word; do
    [[ $word != -* || $current == -* ]] || continue
    [[ $word != "$last"* ]] || COMPREPLY+=("${current%"$last"}$word")
  done < <("${1/#\~\//$HOME/}" --complete "${question[@]}" 2>/dev/null)
}
complete -o default -F _hotloop hotloop hotloop-mpi
