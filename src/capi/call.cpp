#include "capi/call.hpp"

#include <cstdio>
#include <mutex>

namespace crumple::capi {
namespace {

// Fixed in size, so that running out of memory can be reported too.
thread_local std::array<char, 2048> last_error{};
thread_local bool is_logging = false;

struct Log {
    CrumpleLogCallback callback = nullptr;
    void* user = nullptr;
};

std::mutex log_mutex;
Log current_log;

void write_log(CrumpleLogLevel level, const char* message) {
    // A callback whose own call fails must not be called for that in turn.
    if (is_logging) return;
    std::unique_lock lock(log_mutex);
    const Log sink = current_log;
    lock.unlock();
    if (sink.callback == nullptr) return;
    is_logging = true;
    sink.callback(sink.user, level, message);
    is_logging = false;
}

CrumpleResult report(CrumpleResult code, const char* function, const char* cause) {
    decltype(last_error) message{};
    std::snprintf(message.data(), message.size(), "%s: %s", function, cause);
    last_error = message;
    write_log(CRUMPLE_LOG_LEVEL_ERROR, message.data());
    last_error = message;
    return code;
}

} // namespace

void refuse(CrumpleResult code, std::string_view subject, std::string_view fault) {
    std::string message(subject);
    if (!fault.empty()) message.append(" ").append(fault);
    throw Refusal(code, message);
}

void refuse_without(const char* component) {
    refuse(CRUMPLE_RESULT_UNSUPPORTED, "this library was built without", component);
}

void log(CrumpleLogLevel level, const std::string& message) {
    write_log(level, message.c_str());
}

CrumpleResult report_exception(const char* function) noexcept {
    try {
        throw;
    } catch (const Refusal& refusal) {
        return report(refusal.code, function, refusal.what());
    } catch (const std::bad_alloc&) {
        return report(CRUMPLE_RESULT_OUT_OF_MEMORY, function, "out of memory");
    } catch (const std::exception& failure) {
        return report(CRUMPLE_RESULT_INTERNAL, function, failure.what());
    } catch (...) {
        return report(CRUMPLE_RESULT_INTERNAL, function, "an unknown exception was thrown");
    }
}

void accept(const Status& status) {
    if (!status) refuse(CRUMPLE_RESULT_REFUSED, status.error().message);
}

void check_range(std::int64_t value, std::int64_t least, std::int64_t greatest, const char* name) {
    if (value >= least && value <= greatest) return;
    const std::string range = least > greatest
                                  ? "there are none"
                                  : "must be from " + std::to_string(least) + " to " + std::to_string(greatest);
    refuse(CRUMPLE_RESULT_OUT_OF_RANGE, name, "is " + std::to_string(value) + ", but " + range);
}

bool wants_items(const void* items, std::int32_t capacity, std::int32_t* count, std::int32_t size) {
    std::int32_t& given = required(count, "count");
    check_range(capacity, 0, INT32_MAX, "capacity");
    if (items == nullptr && capacity > 0) refuse(CRUMPLE_RESULT_NULL_POINTER, "the list is null, but has a capacity");
    given = size;
    if (items != nullptr && size > capacity)
        refuse(CRUMPLE_RESULT_TOO_SMALL, "the list needs room for", std::to_string(size));
    return items != nullptr;
}

std::filesystem::path path_from(const char* path) {
    const std::string_view text = &required(path, "path");
    return std::u8string(text.begin(), text.end());
}

} // namespace crumple::capi

using namespace crumple::capi;

CrumpleResult crumple_library_info(CrumpleLibraryInfo* info) {
    return guarded(__func__, [&] {
        required(info, "info") = {CRUMPLE_API_VERSION, CRUMPLE_WITH_JOLT, CRUMPLE_WITH_BAKER, CRUMPLE_WITH_NET};
    });
}

const char* crumple_last_error() {
    return last_error.data();
}

CrumpleResult crumple_set_log(CrumpleLogCallback callback, void* user) {
    return guarded(__func__, [&] {
        const std::scoped_lock lock(log_mutex);
        current_log = {callback, user};
    });
}
