#include "support/program.hpp"

#include "core/failure.hpp"

#include <crumple/files.hpp>

#include <sys/wait.h>
#include <unistd.h>

namespace crumple::test {

Ran run_program(std::vector<std::string> command, const std::filesystem::path& folder) {
    const ScratchFolder streams;
    std::vector<char*> pointers;
    pointers.reserve(command.size() + 1);
    for (std::string& word : command) pointers.push_back(word.data());
    pointers.push_back(nullptr);
    std::fflush(nullptr);
    const pid_t child = fork();
    if (child == 0) {
        if (std::freopen((streams / "out").c_str(), "w", stdout) != nullptr &&
            std::freopen((streams / "errors").c_str(), "w", stderr) != nullptr && chdir(folder.c_str()) == 0) {
            execvp(pointers[0], pointers.data());
        }
        _exit(127);
    }
    int status = 0;
    waitpid(child, &status, 0);
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, file_content(streams / "out"),
            file_content(streams / "errors")};
}

Ran run_crumple(std::vector<std::string> arguments, const std::filesystem::path& folder) {
    arguments.insert(arguments.begin(), (build_folder() / "bin" / "crumple").string());
    return run_program(std::move(arguments), folder);
}

std::string file_content(const std::filesystem::path& path) {
    const Bytes bytes = or_fail(read_file(path, 1U << 30U));
    return {bytes.begin(), bytes.end()};
}

} // namespace crumple::test
