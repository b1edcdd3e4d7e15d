# shellcheck shell=bash
# Functions that ./run, ./test and .ci/run share. They report on standard error. See docs/building.md.

root=$(CDPATH='' cd -P -- "$(dirname -- "${BASH_SOURCE[0]}")/.." && pwd)
cache=${XDG_CACHE_HOME:-${HOME:-$root/.toolchain}/.cache}/crumple

toolchain=$root/.toolchain
# conda's compiler cannot work from a path that has spaces, commas or the like.
if [[ $toolchain == *[!A-Za-z0-9_./+-]* ]]; then
    toolchain=$cache/toolchain-$(cksum <<<"$root" | cut -d ' ' -f 1)
fi
environment=${CRUMPLE_ENVIRONMENT:-$toolchain/env}
[[ $environment == /* ]] || environment=$PWD/$environment
environment=${environment%/}
# Beside an environment that these scripts made, and may therefore replace. Empty until the environment is complete.
stamp=$environment.stamp
environment_file=$root/environment.yml
environment_variable=CRUMPLE_ENVIRONMENT

say() {
    printf 'crumple: %s\n' "$*" >&2
}

fail() {
    say "$@"
    exit 1
}

has() {
    command -v "$1" >/dev/null
}

# require_processor SYSTEM CPUINFO
require_processor() {
    [[ $1 == 'Linux x86_64' ]] || fail "these scripts need Linux on x86-64, and this is $1."
    grep -qw -m 1 avx2 "$2" ||
        fail "this processor lacks AVX2, which Jolt Physics needs. In a virtual machine, pass the host's processor through."
}

# lock FILE: holds it until the calling shell ends or takes another lock.
lock() {
    { mkdir -p -- "${1%/*}" && exec 9>>"$1"; } 2>/dev/null || fail "cannot write to ${1%/*}; check its permissions."
    flock -n 9 && return
    say "waiting for another set-up or build to finish"
    flock 9
}

# download URL FILE
download() {
    if has curl; then
        curl --fail --silent --show-error --location --connect-timeout 30 --retry 2 --output "$2" "$1"
    elif has wget; then
        wget --quiet --timeout 30 --tries 3 --output-document "$2" "$1"
    else
        fail "neither curl nor wget is installed. Install one of them, or micromamba, mamba or conda."
    fi
}

download_micromamba() {
    local url=${CRUMPLE_MICROMAMBA_URL:-https://github.com/mamba-org/micromamba-releases/releases/latest/download}
    local draft=$toolchain/micromamba.download expected actual
    url=$url/micromamba-linux-64
    say "downloading $url"
    mkdir -p -- "$toolchain" || fail "cannot write to $toolchain; check its permissions."
    if ! download "$url" "$draft" || ! download "$url.sha256" "$draft.sha256"; then
        rm -f -- "$draft" "$draft.sha256"
        fail "cannot download micromamba. Check the network, or install micromamba, mamba or conda yourself."
    fi
    expected=$(head -c 64 "$draft.sha256" | tr A-F a-f)
    actual=$(sha256sum <"$draft" | head -c 64)
    rm -f -- "$draft.sha256"
    if [[ $expected != "$actual" ]]; then
        rm -f -- "$draft"
        fail "the downloaded micromamba does not match its checksum. Try again, or install micromamba yourself."
    fi
    chmod +x "$draft" && mv -- "$draft" "$toolchain/micromamba"
}

# Sets `installer` to the command that creates an environment.
choose_installer() {
    local name
    for name in micromamba mamba conda; do
        has "$name" || continue
        installer=("$name" env create)
        return
    done
    [[ -x $toolchain/micromamba ]] || download_micromamba
    installer=("$toolchain/micromamba" env create --root-prefix "$toolchain/mamba")
}

# An environment holds its own path, so one that has moved is stale too.
wanted_stamp() {
    printf '%s\n%s' "$environment" "$(<"$environment_file")"
}

environment_is_ready() {
    [[ -d $environment/conda-meta ]] || return 1
    # One that the user made and named is taken as it is.
    [[ -n ${!environment_variable:-} && ! -e $stamp ]] && return 0
    [[ -e $stamp && $(<"$stamp") == "$(wanted_stamp)" ]]
}

create_environment() (
    lock "$environment.lock"
    environment_is_ready && return
    [[ $environment != *[[:space:],]* ]] ||
        fail "the compiler cannot work from \"$environment\". Set $environment_variable to a path without spaces or commas."
    if [[ -n ${!environment_variable:-} && ! -e $stamp && -n $(ls -A -- "$environment" 2>/dev/null) ]]; then
        fail "$environment is not a conda environment. Set $environment_variable to one, or to a new folder."
    fi
    choose_installer
    say "installing the compiler and libraries in $environment with ${installer[0]##*/} (about 2 GB)"
    : >"$stamp"
    rm -rf -- "$environment"
    local log=$environment.log
    if ! CONDA_ALWAYS_YES=true MAMBA_ALWAYS_YES=true \
        "${installer[@]}" --prefix "$environment" --file "$environment_file" </dev/null >"$log" 2>&1 9>&-; then
        tail -n 20 "$log" >&2
        fail "the environment could not be created. Check the network and the free disk space, and run this again. See $log."
    fi
    wanted_stamp >"$stamp"
)

# Creates the environment if need be, and puts its tools first in this shell.
enter_environment() {
    require_processor "$(uname -sm)" /proc/cpuinfo
    environment_is_ready || create_environment || exit
    export CONDA_PREFIX=$environment PATH=$environment/bin:$PATH
    export CCACHE_DIR=${CCACHE_DIR:-$cache/ccache} CCACHE_BASEDIR=$root CCACHE_NOHASHDIR=1 CCACHE_DEPEND=1
    export CCACHE_COMPILERCHECK='%compiler% --version'
    export CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime
    mkdir -p -- "$CCACHE_DIR" 2>/dev/null || export CCACHE_DISABLE=1
}

configure() {
    local preset=$1 folder=$root/build/$1 identity log options=()
    identity=$(printf '%s\n' "$root" "$environment" "$(cat -- "$stamp" 2>/dev/null)")
    [[ $preset != web* ]] || identity+=$EMSCRIPTEN
    # Objects from another place or another set of libraries cannot be reused.
    [[ ! -e $folder/built-with || $(<"$folder/built-with") == "$identity" ]] || rm -rf -- "$folder"
    [[ -e $folder/build.ninja && $folder/built-with -nt $root/CMakePresets.json ]] && return
    [[ -e $folder/build.ninja ]] || options=(-DCRUMPLE_PRECOMPILED_HEADERS=ON -DCMAKE_UNITY_BUILD=ON)
    say "configuring build/$preset"
    if ! log=$(cd "$root" && cmake --preset "$preset" "${options[@]}" 2>&1 </dev/null); then
        printf '%s\n' "$log" >&2
        fail "CMake failed. If the cause above is a missing tool or library, delete $environment and run this again."
    fi
    printf '%s' "$identity" >"$folder/built-with"
}

# Passes on Ninja's output, without what it says when there is nothing to do. A terminal shows one line of progress.
show_progress() {
    local line clear=
    while IFS= read -r line; do
        case $line in
            *'Re-checking globbed directories'* | 'ninja: no work to do.' | 'ninja: Entering directory'*) continue ;;
        esac
        if [[ -t 2 && $line == '['[0-9]* ]]; then
            printf '%s%.78s' "$clear" "$line"
            clear=$'\r\e[K'
        else
            printf '%s%s\n' "$clear" "$line"
            clear=
        fi
    done >&2
    printf '%s' "$clear" >&2
}

# build PRESET [TARGET...]
build() (
    set -o pipefail
    local preset=$1
    shift
    lock "$root/build/$preset.lock"
    configure "$preset"
    ninja -C "$root/build/$preset" -j "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" "$@" </dev/null 2>&1 | show_progress ||
        fail "the build failed. Fix the error above; if you changed nothing, delete $root/build and run this again."
)

# run_tests PRESET [CTEST OPTION...]
run_tests() {
    local preset=$1
    shift
    ctest --test-dir "$root/build/$preset" --parallel "$(nproc)" --output-on-failure --no-tests=error --timeout 600 "$@"
}
