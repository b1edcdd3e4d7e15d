# shellcheck shell=bash
# Makes the current folder look like a built checkout, with the files that the manual supposes a reader to have, and
# defines what shortened.toml calls. SOURCE is the project, BUILD a finished build, and ENVIRONMENT its compiler's.
set -euo pipefail
here=$(dirname -- "${BASH_SOURCE[0]}")
log=$PWD/step.log

mkdir -p .toolchain bin build models
ln -s "$SOURCE"/{apps,handling,scenes,scripts} .
ln -s "$ENVIRONMENT" .toolchain/env
ln -s "$BUILD" build/release
ln -s "$BUILD/bin/crumple" run
ln -s "$BUILD/bin/crumple" bin/crumple
cp "$BUILD/share/crumple/cars/sedan.glb" my_car.glb
cp "$BUILD/share/crumple/cars/hatchback.glb" models
cp "$here"/files/* .

export HOME=$PWD PATH=$PWD/bin:$PATH ALSOFT_DRIVERS=null
unset DISPLAY WAYLAND_DISPLAY XDG_RUNTIME_DIR CRUMPLE_PASSWORD
# Mesa takes every call and fills no pixels, which would take it 10 to 30 s a picture. tests/render checks pictures.
export GALLIUM_NOOP=1

started=()
trap 'kill "${started[@]}" 2>/dev/null || true; wait' EXIT

begin_step() {
    TIMEFORMAT="$1: %1U s + %1S s"
    echo "$1:" >"$log"
}

load_profiles() {
    printf 'part_profiles = "%s"\n[[car]]\n' "$1" >with_profiles.toml
    ./run sim with_profiles.toml --duration 0.1 --no-images --out loaded
}

# has_tests [CTEST OPTION...]: ctest takes these, and finds tests. It keeps its logs away from the suite that is running.
has_tests() {
    mkdir -p listing
    echo "subdirs([[$BUILD]])" >listing/CTestTestfile.cmake
    ctest --test-dir listing --show-only "$@" | grep 'Total Tests: [1-9]'
}

# until_window COMMAND...: the sandbox names its window once it has loaded all that its arguments ask for.
until_window() {
    if ! command -v Xvfb || ! command -v xdotool; then
        { "$@" 2>&1 || true; } | grep 'there is no display'
        return
    fi
    if [[ -z ${screen:-} ]]; then
        mkfifo screen.number
        Xvfb -displayfd 3 -nolisten tcp -noreset -screen 0 320x240x24 3>screen.number &
        started+=($!)
        read -r screen <screen.number
    fi
    DISPLAY=:$screen "$@" &
    local sandbox=$!
    until DISPLAY=:$screen xdotool search --name '^Crumple: ' 2>/dev/null; do
        kill -0 "$sandbox"
        sleep 0.2
    done
    kill -KILL "$sandbox"
    wait "$sandbox" || true
}

# serving COMMAND...: leaves a server running, and sets `port` to its own.
serving() {
    mkfifo server.output
    "$@" >server.output &
    started+=($!)
    exec 4<server.output
    read -r port <&4
    [[ $port == 'Listening on '* ]]
    port=${port##*:}
}
