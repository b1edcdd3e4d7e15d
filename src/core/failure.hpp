// Readers and the baker unwind with Failure; public functions turn it into an Error. The simulation never throws.
#pragma once

#include <crumple/result.hpp>

#include <new>
#include <stdexcept>

namespace crumple {

struct Failure : std::runtime_error {
    using std::runtime_error::runtime_error;
};

template <class T>
T or_fail(Result<T> result) {
    if (!result) throw Failure(result.error().message);
    return *std::move(result);
}

inline void or_fail(const Status& status) {
    if (!status) throw Failure(status.error().message);
}

// Runs `work`, reporting anything it throws as "<subject>: <cause>".
template <class Work>
auto catch_failure(const std::string& subject, Work&& work) -> Result<decltype(work())> {
    const std::string prefix = subject.empty() ? "" : subject + ": ";
    try {
        return std::forward<Work>(work)();
    } catch (const std::bad_alloc&) {
        return Error{prefix + "out of memory"};
    } catch (const std::exception& failure) {
        return Error{prefix + failure.what()};
    }
}

} // namespace crumple
