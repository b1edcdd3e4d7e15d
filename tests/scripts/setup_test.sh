#!/usr/bin/env bash
# ./run and ./test in a copy of the scripts, with stand-ins for micromamba, CMake and Ninja that log their calls.
# shellcheck source=tests/scripts/support.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/support.sh"

python=$(python3 -c 'import sys; print(sys.executable)' 2>/dev/null || true)
project=$scratch/project
url=

# A machine that has only these tools.
mkdir bin release "$project"
for tool in bash cat chmod cksum cp curl cut dirname flock grep head ls mkdir mv nproc readlink rm sha256sum sleep tail \
    touch tr uname wget; do
    ln -s "$(type -P "$tool" || echo absent)" "bin/$tool"
done
cp -r "$source_root"/{run,test,scripts,environment.yml,CMakePresets.json} "$project"
touch -d yesterday "$project/CMakePresets.json"
cp "$source_root/tests/scripts/stand_in.sh" release/micromamba-linux-64
chmod +x release/micromamba-linux-64

on_machine() {
    env -i PATH="$scratch/bin" HOME="$scratch/home" CALLS="$scratch/calls" CRUMPLE_MICROMAMBA_URL="${url:-file:///absent}" "$@"
}

install_as() {
    cp release/micromamba-linux-64 "bin/$1"
}

calls_of() {
    grep -c "^$1 " calls || true
}

serve_release() {
    [[ -n $python && (-e bin/curl || -e bin/wget) ]] || exit 77
    mkfifo announcement
    "$python" -u -m http.server 0 --bind 127.0.0.1 --directory release >announcement 2>requests &
    server=$!
    exec 8<announcement
    local line
    read -r line <&8
    [[ $line =~ port\ ([0-9]+) ]]
    url=http://127.0.0.1:${BASH_REMATCH[1]}
}

test_run_passes_on_arguments_directory_input_and_status() {
    install_as micromamba
    mv "$project" "$scratch/my project"
    mkdir 'some where'
    cd 'some where' || exit
    local status=0 output
    output=$(on_machine STATUS=7 '../my project/run' 'a b' '' <<<typed 2>progress) || status=$?
    expect [ "$output" = "$PWD|a b||typed" ]
    expect [ "$status" = 7 ]
    expect grep -q 'Linking' progress
}

test_run_is_silent_and_installs_nothing_when_nothing_changed() {
    install_as conda
    on_machine "$project/run" </dev/null
    expect [ "$(on_machine "$project/run" </dev/null 2>&1)" = "$PWD|" ]
    expect [ "$(calls_of conda) $(calls_of cmake)" = '1 1' ]
    echo '  - another' >>"$project/environment.yml"
    on_machine "$project/test" -R Some
    expect [ "$(calls_of conda) $(calls_of cmake)" = '2 2' ]
    expect grep -q '^ctest .* -R Some$' calls
}

test_two_runs_at_once_set_up_once() {
    install_as mamba
    on_machine DELAY=0.2 "$project/run" </dev/null &
    expect on_machine DELAY=0.2 "$project/run" </dev/null
    expect wait $!
    expect [ "$(calls_of mamba) $(calls_of cmake)" = '1 1' ]
}

test_a_failed_step_says_what_to_do_and_is_tried_again() {
    install_as micromamba
    expect_failure 'Check the network' on_machine FAILING=micromamba "$project/run"
    expect_failure 'CMake failed' on_machine FAILING=cmake "$project/run"
    expect_failure 'the build failed' on_machine FAILING=ninja "$project/run"
    expect on_machine "$project/run" </dev/null
    expect [ "$(calls_of micromamba) $(calls_of cmake)" = '2 2' ]
}

test_a_folder_of_the_users_is_never_replaced() {
    install_as micromamba
    mkdir mine && touch mine/notes
    expect_failure 'not a conda environment' on_machine CRUMPLE_ENVIRONMENT=mine "$project/run"
    on_machine micromamba env create --prefix mine
    expect on_machine CRUMPLE_ENVIRONMENT=mine "$project/run" </dev/null
    expect on_machine CRUMPLE_ENVIRONMENT=mine "$project/run" </dev/null
    expect [ -e mine/notes ]
    expect [ "$(calls_of micromamba) $(calls_of cmake)" = '1 1' ]
}

test_micromamba_is_downloaded_verified_and_kept() {
    serve_release
    sha256sum release/micromamba-linux-64 | head -c 64 >release/micromamba-linux-64.sha256
    expect on_machine "$project/run" </dev/null
    expect cmp release/micromamba-linux-64 "$project/.toolchain/micromamba"
    rm -r "$project/.toolchain/env"
    expect on_machine "$project/run" </dev/null
    expect [ "$(grep -c GET requests) $(calls_of micromamba)" = '2 2' ]
    [[ -e bin/wget ]] || return 0
    rm -r bin/curl "$project/.toolchain"
    expect on_machine "$project/run" </dev/null
}

test_a_bad_download_is_never_run() {
    serve_release
    expect_failure 'cannot download micromamba' on_machine "$project/run"
    sha256sum <<<other >release/micromamba-linux-64.sha256
    expect_failure 'does not match its checksum' on_machine "$project/run"
    expect [ ! -e calls ]
    expect [ -z "$(find "$project/.toolchain" -name 'micromamba*')" ]
}

test_an_unfit_processor_gets_a_message() {
    # shellcheck source=scripts/setup.sh
    source "$project/scripts/setup.sh"
    echo 'flags : sse4_2 avx' >cpuinfo
    expect_failure 'lacks AVX2' require_processor 'Linux x86_64' cpuinfo
    echo 'flags : sse4_2 avx avx2 bmi2' >cpuinfo
    expect require_processor 'Linux x86_64' cpuinfo
    expect_failure 'x86-64' require_processor 'Darwin arm64' cpuinfo
}

"$1"
