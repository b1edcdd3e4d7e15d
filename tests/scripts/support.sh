# shellcheck shell=bash
# Runs each test in a scratch folder, which is removed afterwards.
set -euo pipefail

# shellcheck disable=SC2034 # used by the scripts that source this one
source_root=$(cd -- "$(dirname -- "${BASH_SOURCE[0]}")/../.." && pwd)
scratch=$(cd -P -- "$(mktemp -d)" && pwd)
server=
trap '[[ -z $server ]] || kill "$server"; rm -rf -- "$scratch"' EXIT
cd "$scratch"

expect() {
    "$@" && return
    echo "line ${BASH_LINENO[0]}: expected: $*" >&2
    exit 1
}

# expect_failure WORDS COMMAND...: the command fails, and says these words.
expect_failure() {
    local words=$1 output
    shift
    ! output=$("$@" 2>&1) && [[ $output == *"$words"* ]] && return
    echo "line ${BASH_LINENO[0]}: expected $* to fail with \"$words\"; it said: $output" >&2
    exit 1
}
