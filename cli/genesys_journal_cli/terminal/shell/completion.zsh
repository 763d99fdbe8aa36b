
# Tab for GeneSys Journal, from: gj completion zsh
_genesys_journal() {
    local row line="${words[1,CURRENT-1]} $QIPREFIX$PREFIX" program=${(Q)words[1]}
    local -a rows fields whole open whole_shown open_shown
    rows=("${(@f)$(GJ_LINE=$line ${program/#\~/$HOME} --complete zsh 2>/dev/null)}")
    if [[ $rows[1] == files ]]; then
        compset -P '--[a-z]#='
        _files
        return
    fi
    for row in "${(@)rows[2,-1]}"; do
        fields=("${(@ps:\t:)row}")
        printf -v row '%-18s  %s' "$fields[2]" "$fields[3]"
        if (( fields[1] )); then
            whole+=("$fields[2]") whole_shown+=("${row[1,COLUMNS-1]}")
        else
            open+=("$fields[2]") open_shown+=("${row[1,COLUMNS-1]}")
        fi
    done
    compadd -U -V gj -l -d whole_shown -a whole
    compadd -U -V gj -l -d open_shown -S '' -a open
    [[ $rows[1] == menu ]] && compstate[insert]=menu
    (( $#whole + $#open ))
}
(( $+functions[compdef] )) || { autoload -Uz compinit && compinit }
compdef _genesys_journal gj genesys-journal
