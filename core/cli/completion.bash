# Bash completion for ctl. Commands and options come from its help, so they are always current.
_ctl() {
    local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]} choices=
    if ((COMP_CWORD == 1)); then
        choices="$("$1" --help | sed -n 's/^  \([a-z]\+\) .*/\1/p') --help --version"
    elif [[ $word == -* ]]; then
        choices=$("$1" "${COMP_WORDS[1]}" --help 2>/dev/null | grep -o -- '--[a-z][a-z-]*')
    elif [[ $before == --filter ]]; then
        choices=$("$1" plugins | sed -n '/^  filter /,$ s/^[* ] \([^ ]\+\).*/\1/p' | tail -n +2)
    fi
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}
complete -o default -F _ctl ctl
