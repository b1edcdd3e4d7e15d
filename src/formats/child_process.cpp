#include "formats/child_process.hpp"

#include "formats/limits.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <memory>

namespace crumple::formats {
namespace {

using Strings = std::vector<std::string>;
using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

enum class Outcome : std::uint64_t { returned, threw };

rlim_t address_space_bytes() {
    const File figures(std::fopen("/proc/self/statm", "re"), std::fclose);
    char text[32] = {};
    if (!figures || std::fgets(text, sizeof(text), figures.get()) == nullptr) return RLIM_INFINITY / 2;
    return std::strtoull(text, nullptr, 10) * sysconf(_SC_PAGESIZE);
}

void lower_limit(int resource, rlim_t most) {
    rlimit limit{};
    getrlimit(resource, &limit);
    limit.rlim_cur = std::min(limit.rlim_cur, most);
    setrlimit(resource, &limit);
}

// A crash here is the parent's to report: the host's handlers must not run, and nothing is printed.
void confine_child(rlim_t parent_bytes) {
    for (const int signal : {SIGSEGV, SIGBUS, SIGABRT, SIGFPE, SIGILL, SIGXCPU, SIGALRM, SIGINT, SIGTERM})
        std::signal(signal, SIG_DFL);
    dup2(open("/dev/null", O_WRONLY | O_CLOEXEC), STDERR_FILENO);
    lower_limit(RLIMIT_CORE, 0);
    lower_limit(RLIMIT_CPU, limits::parser_time_s);
    // A lock that another thread held at the fork stays held, and waiting for it uses no processor time.
    constexpr unsigned busiest_machine_slowdown = 5;
    alarm(busiest_machine_slowdown * limits::parser_time_s);
    lower_limit(RLIMIT_AS, parent_bytes + limits::parser_memory_bytes);
}

void write_reply(std::FILE* file, Outcome outcome, const Strings& strings) {
    const auto put = [&](std::uint64_t number) { std::fwrite(&number, sizeof(number), 1, file); };
    put(static_cast<std::uint64_t>(outcome));
    put(strings.size());
    for (const std::string& text : strings) {
        put(text.size());
        std::fwrite(text.data(), 1, text.size(), file);
    }
    std::fflush(file);
}

Strings read_reply(std::FILE* file) {
    const auto require = [](bool whole) {
        if (!whole) throw Failure("it is damaged, and the parser stopped on it; export it again, as glTF if you can");
    };
    const auto get = [&] {
        std::uint64_t number = 0;
        require(std::fread(&number, sizeof(number), 1, file) == 1);
        return number;
    };
    require(std::fseek(file, 0, SEEK_SET) == 0);
    const auto outcome = static_cast<Outcome>(get());
    Strings strings(get());
    for (std::string& text : strings) {
        text.resize(get());
        require(std::fread(text.data(), 1, text.size(), file) == text.size());
    }
    if (outcome == Outcome::threw) throw Failure(strings.at(0));
    return strings;
}

} // namespace

Strings run_in_child_process(const std::function<Strings()>& work) {
    // A file, unlike a pipe, cannot be held open by a child that another thread forks meanwhile.
    const File reply(fdopen(memfd_create("crumple-import", MFD_CLOEXEC), "w+"), std::fclose);
    const rlim_t parent_bytes = reply ? address_space_bytes() : 0;
    const pid_t child = reply ? fork() : -1;
    if (child < 0) throw Failure(std::string("no process could be started to parse it: ") + std::strerror(errno));
    if (child == 0) {
        confine_child(parent_bytes);
        try {
            const Result<Strings> result = catch_failure("", work);
            if (result) write_reply(reply.get(), Outcome::returned, *result);
            if (!result) write_reply(reply.get(), Outcome::threw, {result.error().message});
        } catch (...) {
            _exit(EXIT_FAILURE); // never unwind into the caller's code
        }
        _exit(EXIT_SUCCESS);
    }
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) continue;
    if (WIFSIGNALED(status) && (WTERMSIG(status) == SIGXCPU || WTERMSIG(status) == SIGALRM)) {
        throw Failure("parsing it went over the limit of " + std::to_string(limits::parser_time_s) + " s");
    }
    return read_reply(reply.get());
}

} // namespace crumple::formats
