#!/usr/bin/env bash
# Holds README.md and docs to the product. CMakeLists.txt sets BUILD and ENVIRONMENT.
# shellcheck source=tests/scripts/support.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/../scripts/support.sh"

if ! python3 -c 'import tomllib' 2>/dev/null; then
    echo "SKIPPED: there is no Python 3.11 or later; install Debian's python3."
    exit 77
fi

check() {
    python3 -B "$source_root/tests/docs/check.py" "$@"
}

test_every_sample_is_run_and_every_reference_exists() {
    check text "$source_root"
}

test_every_command_runs() {
    check commands "$source_root"
}

# expect_fault CHECK WORDS LINE...: a manual of these lines fails the check, which says these words.
expect_fault() {
    printf '%s\n' "${@:3}" >README.md
    expect_failure "$2" check "$1" .
}

# shellcheck disable=SC2016 # the backticks are Markdown's
test_a_wrong_page_is_refused() {
    mkdir -p docs tests/docs
    touch tests/docs/shortened.toml
    printf 'void f() {\n    first(1); // one\n    hidden();\n    second(2);\n}\n' >tests/sample.cpp
    printf '%s\n' '# A page' '[Up](#a-page) `first()`' '```cpp' 'first( 1 );' '// Later:' 'second(2);' '```' >README.md
    expect check text .

    expect_fault text 'nothing runs this block' '```' 'text' '```'
    expect_fault text 'nothing runs this block' '~~~toml' 'key = 1' '~~~'
    expect_fault text 'nothing runs this block' '```sh' 'true'
    expect_fault text 'nothing runs this block' '' '    ./run bench'
    expect_fault text 'has this code' '```cpp' 'first(1);' 'second(2);' '```'
    expect_fault text 'has this code' '```cpp' 'second(2);' '' 'first(1);' '```'
    expect_fault text 'leads nowhere' '[Up](#no-page)'
    expect_fault text 'has no command fly' '`./run fly`'
    expect_fault text 'has no --wings' '`crumple crash sedan --wings`'
    expect_fault text 'has no third' '`third()`'
    expect_fault commands 'README.md:3' '```sh' './run --version' './run crash' './run --version' '```'
    expect_fault commands 'wings' '```toml scene' 'wings = 2' '```'
    touch docs/lost.md
    expect_fault text 'no page links to this one' ''
}

"$1"
