# The program lists what may come next, and fish adds files.
function __hotloop_candidates
    set -l words (commandline -opc)
    set -l current (commandline -ct)
    set -l flag (string match -rg -- '^(--[^=]+)=' $current; or printf '%s\n' $words[-1])
    set -l kept (string match -r -- '^.*[=,]' $current)
    set -l question
    set -q words[2]; and set question $words[2] $flag
    for word in ($words[1] --complete $question 2>/dev/null)
        if string match -q -- '-*' $current; or not string match -q -- '-*' $word
            printf '%s\n' "$kept$word"
        end
    end
end

for program in hotloop hotloop-mpi
    complete -c $program -a '(__hotloop_candidates)'
end
