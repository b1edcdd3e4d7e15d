// libFuzzer's way in. It leaves options that start with two dashes to us:
//   --target=NAME   which to run
//   --seeds=FOLDER  writes the target's seeds there first
//   --seconds=N     stops after so much processor time, since libFuzzer's own limits go by the clock on the wall
#include "core/failure.hpp"
#include "fuzz/targets/target.hpp"

#include <sys/time.h>

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <ctime>

// NOLINTBEGIN(readability-identifier-naming)
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t most);

namespace {

using namespace crumple;

constexpr int longest_input_s = 60;

const test::FuzzTarget* target = nullptr;
double limit_s = 0;
unsigned long long runs = 0;
unsigned long long accepted = 0;

std::string option(std::span<char*> arguments, std::string_view start) {
    for (const std::string_view argument : arguments) {
        if (argument.starts_with(start)) return std::string(argument.substr(start.size()));
    }
    return {};
}

double processor_s() {
    return static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
}

void report() {
    std::fprintf(stderr, "%s: %llu runs, %llu accepted, %.0f s of processor time\n", std::string(target->name).c_str(),
                 runs, accepted, processor_s());
}

} // namespace

extern "C" int LLVMFuzzerInitialize(int* count, char*** words) {
    const std::span arguments(*words, *count);
    const auto* const found =
        std::ranges::find(test::fuzz_targets, option(arguments, "--target="), &test::FuzzTarget::name);
    if (found == test::fuzz_targets.end()) {
        std::fputs("name a target with --target=NAME, or use scripts/fuzz\n", stderr);
        std::exit(2);
    }
    target = *found;
    limit_s = std::strtod(option(arguments, "--seconds=").c_str(), nullptr);
    if (const std::string folder = option(arguments, "--seeds="); !folder.empty()) {
        int number = 0;
        for (const Bytes& seed : target->seeds())
            or_fail(write_file(folder + "/seed-" + std::to_string(number++), seed));
    }
    // libFuzzer then keeps the input, and shows where it was stuck.
    std::signal(SIGVTALRM, [](int) { std::abort(); });
    std::atexit(report);
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const itimerval watchdog{.it_value = {longest_input_s, 0}};
    setitimer(ITIMER_VIRTUAL, &watchdog, nullptr);
    ++runs;
    const bool is_accepted = target->run({data, size});
    accepted += is_accepted ? 1 : 0;
    // Refused inputs would soon crowd out the others, so in the first half of the time none joins the corpus.
    return is_accepted || processor_s() >= limit_s / 2 ? 0 : -1;
}

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t most, unsigned seed) {
    // Within a run, libFuzzer would take an exit for a fault.
    if (limit_s > 0 && processor_s() >= limit_s) std::exit(0);
    Random random(seed);
    if (random.below(2) == 0) return LLVMFuzzerMutate(data, size, most);
    Bytes input(data, data + size);
    target->change_number(input, random);
    input.resize(std::min(input.size(), most));
    std::ranges::copy(input, data);
    return input.size();
}
// NOLINTEND(readability-identifier-naming)
