#!/usr/bin/env bash
# Takes Crumple as a game would. CMakeLists.txt sets BUILD to a finished build, and names its tools.
# shellcheck source=tests/scripts/support.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/../scripts/support.sh"

export CCACHE_BASEDIR=$scratch CMAKE_GENERATOR=Ninja
unset CXXFLAGS LDFLAGS
cp -r "$source_root/tests/packages/consumer" .
sedan=$BUILD/share/crumple/cars/sedan.crumple
runtime=$BUILD/lib/libcrumple_runtime.so

# without PACKAGE...: sets `hidden` to the CMake options that make these packages seem absent.
without() {
    hidden=("${@/#/-DCMAKE_DISABLE_FIND_PACKAGE_}")
    hidden=(--no-warn-unused-cli "${hidden[@]/%/=ON}")
}
tool_packages=(assimp CLI11 draco fmt GTest libjpeg-turbo meshoptimizer nlohmann_json PNG SDL3 tomlplusplus WebP)

lacks() {
    ! grep "$@"
}

check_installed_tool() {
    ln -s "$prefix/bin/crumple" linked-crumple
    env -i ./linked-crumple crash sedan --test wall --speed 40 --out crash
    expect grep -q state_hash crash/report.json
    expect test -s crash/crash.png
    expect test -s "$prefix/share/crumple/scenes/proving_ground.toml"
    # Nothing leads back to the machine that built it.
    env -i ldd "$prefix/bin/crumple" "$prefix"/lib/*.so >loaded
    expect lacks -F -e 'not found' -e "$CMAKE_PREFIX_PATH/" loaded
    expect lacks -rF -e "$CMAKE_PREFIX_PATH/" -e "$source_root/" "$prefix"/lib/{cmake,pkgconfig}
}

check_licences() {
    local licences=$prefix/share/doc/crumple/licences library name
    for library in "$prefix"/lib/crumple/*; do
        expect grep -qF " ${library##*/}" "$licences/README.md"
    done
    for name in cli11 glm jolt-physics libhwy libstdcxx $(grep -oP '^\| \[\K[^]]+' "$licences/README.md"); do
        expect test -n "$(find "$licences/$name" -type f -size +0)"
    done
}

check_find_package() {
    local configure=(cmake -S consumer "-DCMAKE_PREFIX_PATH=$prefix")
    without "${tool_packages[@]}"
    "${configure[@]}" -B game "${hidden[@]}"
    cmake --build game
    crashed=$(game/game "$prefix/share/crumple/cars/sedan.crumple")
    expect_failure 'it needs assimp' "${configure[@]}" -B game -DCOMPONENTS=baker
    expect_failure 'no component "wings"' "${configure[@]}" -B game -DCOMPONENTS=wings
    "${configure[@]}" -B game '-DCOMPONENTS=runtime;runtime_shared' -DCMAKE_DISABLE_FIND_PACKAGE_Jolt=ON

    "${configure[@]}" -B editor '-DCOMPONENTS=baker;renderer;scene;net;tool'
    cmake --build editor --target editor
    editor/editor "$prefix/share/crumple/cars/van.glb" van.png
    expect test -s van.png
}

check_c_api() {
    mkdir c
    cp "$source_root"/tests/platforms/*.[ch] c
    cat >c/CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.25)
project(game LANGUAGES C)
find_package(crumple REQUIRED COMPONENTS c)
add_executable(game c_hashes.c guest_crash.c)
target_link_libraries(game PRIVATE crumple::c)
END
    without glm hwy Jolt "${tool_packages[@]}"
    cmake -S c -B c/build "-DCMAKE_PREFIX_PATH=$prefix" "${hidden[@]}"
    cmake --build c/build
    c/build/game "$sedan" >installed
    "$BUILD/bin/c_hashes" "$sedan" >built
    expect diff built installed
    expect test -n "$(find "$prefix/share/crumple/bindings" -name '*.cs')"
}

# link_with_pkg_config FILE PACKAGE...
link_with_pkg_config() {
    local name=$1 flags
    shift
    export PKG_CONFIG_PATH=$prefix/lib/pkgconfig:$CMAKE_PREFIX_PATH/lib/pkgconfig:$CMAKE_PREFIX_PATH/share/pkgconfig
    flags=$(pkg-config --cflags --libs "$@")
    # xargs undoes the quoting of spaces.
    xargs "$CXX" -std=c++20 "$name" -o linked <<<"$flags"
}

test_the_archive_works_elsewhere() {
    cpack --config "$BUILD/CPackConfig.cmake" -B archive
    prefix="$scratch/somewhere else"
    mkdir "$prefix"
    tar -xf archive/crumple-*.tar.gz -C "$prefix" --strip-components 1
    rm -r archive

    check_installed_tool
    check_licences
    check_find_package
    check_c_api
    link_with_pkg_config consumer/game.cpp crumple-jolt
    expect test "$(./linked "$sedan")" == "$crashed"
    link_with_pkg_config game/CMakeFiles/game.dir/game.cpp.o crumple-runtime-shared crumple-jolt
    expect test "$(LD_LIBRARY_PATH=$prefix/lib ./linked "$sedan")" == "$crashed"
    link_with_pkg_config editor/CMakeFiles/editor.dir/editor.cpp.o crumple-baker crumple-renderer
}

test_fetch_content_uses_the_games_own_jolt() {
    # A repository of the files as they are now, committed or not.
    git init --quiet --initial-branch main repository
    cp -r "$source_root"/{CMakeLists.txt,apps,bench,cmake,include,src,tests} repository
    git -C repository add --all
    git -C repository -c user.name=Test -c user.email=test@example.com -c commit.gpgsign=false commit --quiet -m Snapshot

    without "${tool_packages[@]}"
    # Unoptimised, which is quicker to compile. It is no unity build, so a missing include shows here.
    cmake -S consumer -B game "-DCRUMPLE_URL=file://$scratch/repository" -DCRUMPLE_PRECOMPILED_HEADERS=ON "${hidden[@]}"
    cmake --build game --parallel "$(nproc)"
    expect grep -q '^crashed' <(game/game "$sedan")
    expect test -z "$(find game/_deps/crumple-build -type f -perm -u+x)"
}

test_the_runtime_needs_only_glm_and_highway() {
    without Jolt "${tool_packages[@]}"
    cmake -S "$source_root" -B runtime -DCRUMPLE_RUNTIME_ONLY=ON "${hidden[@]}"
    expect lacks -iE 'EGL|GLES|imgui' runtime/CMakeCache.txt
}

test_the_shared_runtime_is_small_and_gives_the_same_bits() {
    "$STRIP" -o stripped.so "$runtime"
    expect test "$(stat --format %s stripped.so)" -lt 2000000
    "$BUILD/bin/crash_hashes" "$sedan" >static
    "$BUILD/bin/crash_hashes_shared" "$sedan" >shared
    expect diff static shared
}

test_the_shared_runtime_exports_exactly_the_public_symbols() {
    local headers=("$source_root"/include/crumple/*.hpp)
    "$NM" --dynamic --defined-only --just-symbols "$runtime" | sort -u >exported
    "$NM" --dynamic --defined-only --just-symbols --demangle "$runtime" >readable
    expect grep -q '^crumple::World::step()' readable
    expect lacks -v '^crumple::' readable
    # Every name in an exported signature is in the public headers, and none passes the world's inner state.
    cat "${headers[@]}" | grep -oE '\w+' | sort -u >public_names
    expect lacks -vxFf public_names <(grep -oP 'crumple::\K[\w:]+' readable | tr -s : '\n' | sort -u)
    expect lacks -E 'crumple::(WorldState|Car)\b' readable

    # The programs see only public headers, so whatever they take from the runtime must be exported.
    "$NM" --defined-only --just-symbols "$runtime" | sort -u >defined
    find "$BUILD"/{apps,tests/platforms} -name '*.o' -exec "$NM" --undefined-only --just-symbols {} + | sort -u >wanted
    expect lacks -vxFf exported <(comm -12 defined wanted | grep '^_ZNK\?7crumple')
}

"$1"
