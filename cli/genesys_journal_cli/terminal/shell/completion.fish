# Tab for GeneSys Journal, from: gj completion fish
function __genesys_journal
    set -l program (commandline -opc)[1]
    set program (string replace -r '^~' $HOME -- $program)
    type -q -- $program; or return
    set -lx GJ_LINE (commandline -pc | string collect)
    set -l rows ($program --complete fish 2>/dev/null)
    if test "$rows[1]" = files
        complete -C "__genesys_journal_files "(commandline -ct)
    else
        string join \n -- $rows[2..]
    end
end
complete -c gj -c genesys-journal -f -k -a '(__genesys_journal)'
