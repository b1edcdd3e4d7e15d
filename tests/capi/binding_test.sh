# shellcheck shell=bash
# The shared library's symbols, and the C# binding under Mono.
# shellcheck source=tests/scripts/support.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/../scripts/support.sh"
binding=$source_root/bindings/csharp

need() {
    command -v "$1" >/dev/null && return
    echo "SKIPPED: there is no $1; install Debian's $2."
    exit 77
}

generate() {
    need python3 python3
    python3 -B "$binding/generate.py" "$@"
}

# run_csharp PROGRAM ARGUMENT...
run_csharp() {
    mcs -warnaserror -out:program.exe "$binding"/*.cs "$binding"/Generated/*.cs "$source_root/tests/capi/$1.cs" >&2
    LD_LIBRARY_PATH=$BUILD/lib mono program.exe "${@:2}"
}

need_mono() {
    need mcs mono-mcs
    need mono mono-runtime
}

test_the_library_exports_the_headers_functions_and_nothing_else() {
    need python3 python3
    generate --symbols | sort >declared
    "$NM" --dynamic --defined-only --just-symbols "$BUILD/lib/libcrumple_c.so" | sort >exported
    expect diff declared exported
}

test_csharp_is_in_step_with_the_headers() {
    generate --check
}

test_csharp_has_the_sizes_offsets_and_enumerators_of_c() {
    need_mono
    need python3 python3
    generate --layout >layout.c
    "$CC" -std=c99 -pedantic-errors -Wall -Wextra -Werror -I "$source_root/include" layout.c -o layout
    ./layout | sort >c.txt
    run_csharp Layout | sort >csharp.txt
    expect grep -qx 'CrumplePose 28' c.txt
    expect diff c.txt csharp.txt
}

test_csharp_crashes_saves_and_replicates_under_mono() {
    need_mono
    local car=$BUILD/share/crumple/cars/sedan.crumple hash
    hash=$(run_csharp Crash "$car")
    "$BUILD/bin/c_hashes" "$car" >c.txt
    expect grep -q "lattice  state $hash " c.txt
}

test_csharp_runs_the_manuals_sample() {
    need_mono
    cp "$BUILD/share/crumple/cars/sedan.crumple" .
    run_csharp Manual >events.txt
    expect grep -qx PartDetached events.txt
}

"$@"
