
# Tab for GeneSys Journal, from: gj completion bash
_genesys_journal() {
    local kind row
    COMPREPLY=()
    {
        IFS= read -r kind
        while IFS= read -r row; do COMPREPLY+=("${row%$'\r'}"); done
    } <<< "$(GJ_LINE=${COMP_LINE:0:COMP_POINT} GJ_WORD=$2 "${1/#\~/$HOME}" --complete bash 2>/dev/null)"
    case $kind in
        files*) compopt +o nospace 2>/dev/null ;;
        *) compopt +o default 2>/dev/null ;;
    esac
    return 0
}
complete -o default -o nospace -F _genesys_journal gj genesys-journal
