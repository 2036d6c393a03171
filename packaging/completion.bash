# shellcheck shell=bash
# Completion for shoal and shoal-cli. Subcommands, options, choices and scenarios come from the programs' --help.

_shoal_offer() {
    local word
    for word in "${@:2}"; do
        if [[ $word == "$1"* ]]; then COMPREPLY+=("$word"); fi
    done
}

_shoal() {
    local program=${1/#\~/$HOME} current=$2 previous=$3 help cli words=()
    COMPREPLY=()
    if [[ $program != *-cli ]]; then
        help=$("$program" --help 2>/dev/null)
        cli=$program-cli
    elif ((COMP_CWORD > 1)); then
        help=$("$program" "${COMP_WORDS[1]}" --help 2>/dev/null)
        cli=$program
    else
        mapfile -t words < <("$program" --help 2>/dev/null | sed -n 's/^  \([a-z][a-z]*\) .*/\1/p')
        _shoal_offer "$current" "${words[@]}" --help --version
        return
    fi

    local takes=
    if [[ $previous =~ ^--[a-z-]+$ ]]; then takes=$(sed -n "s/^  $previous \([^ ][^ ]*\).*/\1/p" <<<"$help"); fi
    if [[ $takes == *KEY=* ]]; then
        mapfile -t words < <("$cli" params 2>/dev/null | grep -oE '^[a-z_]+\.[A-Za-z_.<>]+' | grep -vE '^(place|schedule)\.' |
            sed -E 's/^species\.[^.]+\.(.*)/species.fish.\1\nspecies.dolphin.\1\nspecies.manatee.\1/')
        _shoal_offer "$current" "${words[@]/%/=}"
        compopt -o nospace 2>/dev/null
    elif [[ $takes == *'|'* ]]; then
        IFS='|' read -ra words <<<"$takes"
        _shoal_offer "$current" "${words[@]}"
    elif [[ -n $takes ]]; then
        return # the shell offers files
    elif [[ $current == -* ]]; then
        mapfile -t words < <(sed -nE 's/^  (-[a-z], ?)?(--[a-z-]+).*/\2/p' <<<"$help")
        _shoal_offer "$current" "${words[@]}"
    elif [[ $help == *SCENARIO* ]]; then
        read -ra words < <("$cli" run --help 2>/dev/null | sed -n 's/.* saved run, or \(.*\)\.$/\1/p' | sed 's/,//g; s/ or / /')
        _shoal_offer "$current" "${words[@]}"
        mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -d -- "$current"; compgen -f -- "$current" | grep -iE '\.(toml|shoal)$')
        compopt -o filenames 2>/dev/null
    fi
    return 0
}

complete -o default -F _shoal shoal shoal-cli
