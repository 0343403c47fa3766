# shellcheck shell=bash
# Commands, options and lessons come from the program itself, so this cannot fall behind it.
_lockscope() {
    local word=${COMP_WORDS[COMP_CWORD]} commands command=() candidates
    commands=$("$1" --help | sed -n '/^Subcommands:/,$s/^  \([a-z-]\+\) .*/\1/p')
    ((COMP_CWORD > 1)) && grep -qxF -- "${COMP_WORDS[1]}" <<<"$commands" && command=("${COMP_WORDS[1]}")
    if [[ ${COMP_LINE:0:COMP_POINT} =~ lesson:([a-z-]*)$ ]]; then
        word=${BASH_REMATCH[1]}
        candidates=$("$1" lessons | cut -d ' ' -f 1)
    elif [[ $word == -* ]]; then
        candidates=$("$1" "${command[@]}" --help | grep -oE '^  (-.,)?--[a-z-]+' | grep -oE -- '--[a-z-]+')
    elif ((COMP_CWORD == 1)); then
        candidates=$commands
    fi
    mapfile -t COMPREPLY < <(compgen -W "${candidates:-}" -- "$word")
}
complete -o default -F _lockscope lockscope
