# shellcheck shell=bash
# Completes sector0's subcommands and options from its own help, and file names otherwise.

_sector0() {
    local word=$2 choices=
    if ((COMP_CWORD == 1)); then
        choices="$("$1" --help | sed -n 's/^  \([a-z0-9]*\) .*/\1/p') --help --version"
    elif [[ $word == -* ]]; then
        choices="--help $("$1" "${COMP_WORDS[1]}" -h 2>/dev/null | grep -oE -- '--[a-z][a-z-]*')"
    fi
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word" | sort -u)
}

complete -o default -F _sector0 sector0
