# shellcheck shell=bash
# Emscripten and Node.js, in an environment of their own because their Clang and Python are not the native build's.
# shellcheck source=scripts/setup.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/setup.sh"

web_environment=$(realpath -ms -- "${CRUMPLE_WEB_ENVIRONMENT:-$toolchain/web}")

# shellcheck disable=SC2030 # these settings are for this subshell alone
install_web_environment() (
    environment=$web_environment
    stamp=$environment.stamp
    environment_file=$root/web/environment.yml
    environment_variable=CRUMPLE_WEB_ENVIRONMENT
    environment_is_ready || create_environment
)

# Puts those tools first in this shell. glm, Highway, CMake and Ninja still come from the native environment.
enter_web_environment() {
    enter_environment
    install_web_environment || exit
    local emscripten=("$web_environment"/lib/emscripten-*)
    export PATH=$web_environment/bin:$PATH EMSCRIPTEN=${emscripten[-1]}
}
