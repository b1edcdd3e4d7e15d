#!/usr/bin/env bash
# Plays the tool that it is named after, for setup_test.sh.
set -euo pipefail
name=${0##*/}
echo "$name $*" >>"$CALLS"
sleep "${DELAY:-0}"

case $name in
    micromamba | mamba | conda)
        while [[ $1 != --prefix ]]; do shift; done
        mkdir -p "$2/bin" "$2/conda-meta"
        [[ ${FAILING:-} != "$name" ]] || exit 1
        for tool in cmake ninja ctest; do cp "$0" "$2/bin/$tool"; done
        ;;
    cmake)
        [[ ${FAILING:-} != "$name" ]] || exit 1
        mkdir -p "build/$2/bin"
        touch "build/$2/build.ninja"
        ;;
    ninja)
        [[ ${FAILING:-} != "$name" ]] || exit 1
        echo '[0/2] Re-checking globbed directories...'
        if [[ -e $2/bin/crumple ]]; then
            echo 'ninja: no work to do.'
        else
            echo '[1/1] Linking crumple'
            cp "$0" "$2/bin/crumple"
        fi
        ;;
    crumple)
        printf '%s|' "$PWD" "$@"
        cat
        exit "${STATUS:-0}"
        ;;
esac
