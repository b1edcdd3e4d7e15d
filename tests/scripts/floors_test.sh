#!/usr/bin/env bash
# shellcheck source=tests/scripts/support.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/support.sh"

check=$source_root/scripts/check-floors

# add FILE [INCLUDE]
add() {
    mkdir -p "${1%/*}"
    echo "${2:+#include $2}" >>"$1"
}

add_sound_project() {
    local file
    for file in src/{core,lattice,drive,world}/inner.hpp include/crumple/{math,world,model_file,tools/rig}.hpp bench/{benchmark,inner}.hpp; do
        add "$file"
    done
    add include/crumple/unlisted.hpp '<crumple/world.hpp>'
    add include/crumple/also_unlisted.hpp '<crumple/unlisted.hpp>'
    add src/world/a.cpp '<crumple/also_unlisted.hpp>'
    add src/world/a.cpp '"lattice/inner.hpp"'
    add src/core/a.cpp '<crumple/math.hpp>'
    add src/parts/a.cpp '"lattice/inner.hpp"'
    add src/jolt/a.cpp '<Jolt/Jolt.h>'
    add bench/a.cpp '"world/inner.hpp"'
    add apps/cli/own.hpp '<crumple/model_file.hpp>'
    add apps/cli/a.cpp '"own.hpp"'
    add apps/cli/a.cpp '<crumple/tools/rig.hpp>'
    add apps/cli/a.cpp '"benchmark.hpp"'
}

# expect_fault FILE INCLUDE
expect_fault() {
    add "$1" "$2"
    expect_failure "$1:1: includes ${2:1:-1}" "$check" .
    rm "$1"
}

test_floors_allow_includes_that_run_down() {
    add_sound_project
    expect "$check" .
}

test_floors_refuse_includes_that_run_up_or_across() {
    add_sound_project
    expect_fault src/core/b.cpp '"world/inner.hpp"'
    expect_fault src/core/b.cpp '<world/inner.hpp>'
    expect_fault src/drive/b.cpp '"lattice/inner.hpp"'
    expect_fault src/drive/b.cpp '"../lattice/inner.hpp"'
    expect_fault src/parts/b.cpp '"drive/inner.hpp"'
    expect_fault src/world/b.cpp '<crumple/model_file.hpp>'
    expect_fault src/world/b.cpp '<Jolt/Jolt.h>'
    expect_fault src/lattice/b.cpp '<crumple/also_unlisted.hpp>'
    expect_fault src/unknown/b.cpp '<vector>'
    expect_fault include/crumple/car_model.hpp '<crumple/world.hpp>'
    expect_fault include/crumple/b.hpp '"core/inner.hpp"'
    expect_fault include/crumple/b.hpp '<crumple/tools/rig.hpp>'
    expect_fault examples/b.cpp '<crumple/tools/rig.hpp>'
    expect_fault apps/cli/b.cpp '"core/inner.hpp"'
    expect_fault apps/cli/b.cpp '"../../bench/inner.hpp"'
    expect_fault apps/sandbox/b.cpp '"benchmark.hpp"'
}

"$1"
