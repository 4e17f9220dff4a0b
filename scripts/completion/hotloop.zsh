#compdef hotloop hotloop-mpi
# The program lists what may come next. Where it lists nothing that fits, files are offered.
local previous=${words[CURRENT - 1]}
local -a question candidates
compset -P 1 '--*=' && previous=${IPREFIX%=}
((CURRENT == 2)) || question=("${words[2]}" "$previous")

candidates=(${(f)"$(${(Q)~words[1]} --complete "${question[@]}" 2>/dev/null)"})
[[ $PREFIX == -* ]] || candidates=(${candidates:#-*})
(($#candidates)) && compset -P '*,'
compadd -a candidates || _files
