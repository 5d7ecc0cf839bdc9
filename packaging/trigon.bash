# Completion for bash. It reads the words from --help; where it has none, bash offers files.
_trigon() {
    local word=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} words=
    if [ "$COMP_CWORD" = 1 ]; then
        words=$(trigon --help | sed -n 's/^  \([a-z]\{1,\}\)  .*/\1/p')
    elif [ "$previous" = --template ]; then
        words=$(trigon new --help | sed -n '/^Templates:/,$s/^  \([^ ]\{1,\}\)  .*/\1/p')
    elif [[ $word == -* ]]; then
        words=$(trigon "${COMP_WORDS[1]}" --help 2>/dev/null | grep -o -e '--[a-z][a-z0-9-]*' | sort -u)
    fi
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}
complete -o default -F _trigon trigon
