// The border itself. Inside it a failed check unwinds with Refusal; `guarded` turns whatever is thrown into a result.
#pragma once

#include <crumple/crumple.h>
#include <crumple/files.hpp>
#include <crumple/result.hpp>

#include <stdexcept>

namespace crumple::capi {

struct Refusal : std::runtime_error {
    Refusal(CrumpleResult result, const std::string& message) : std::runtime_error(message), code(result) {}

    CrumpleResult code;
};

[[noreturn]] void refuse(CrumpleResult code, std::string_view subject, std::string_view fault = {});
void log(CrumpleLogLevel level, const std::string& message);
// Call it in a catch block.
CrumpleResult report_exception(const char* function) noexcept;

template <class Work>
CrumpleResult guarded(const char* function, const Work& work) noexcept {
    try {
        work();
        return CRUMPLE_RESULT_OK;
    } catch (...) {
        return report_exception(function);
    }
}

void accept(const Status& status);

template <class T>
T accept(Result<T> result) {
    if (!result) refuse(CRUMPLE_RESULT_REFUSED, result.error().message);
    return *std::move(result);
}

// A call names its outputs with this before it changes anything.
template <class T>
T& required(T* pointer, const char* name) {
    if (pointer == nullptr) refuse(CRUMPLE_RESULT_NULL_POINTER, name, "is null");
    return *pointer;
}

void check_range(std::int64_t value, std::int64_t least, std::int64_t greatest, const char* name);

template <class Enum>
Enum choice(std::int32_t value, Enum last, const char* name) {
    check_range(value, 0, static_cast<std::int64_t>(last), name);
    return static_cast<Enum>(value);
}

template <class List>
const auto& element(const List& list, std::int32_t index, const char* name) {
    check_range(index, 0, std::ssize(list) - 1, name);
    return list[index];
}

template <class List>
std::int32_t count_of(const List& list) {
    check_range(std::ssize(list), 0, INT32_MAX, "the size of the result");
    return static_cast<std::int32_t>(list.size());
}

template <class T>
std::span<const T> list_from(const T* items, std::int32_t count, const char* name) {
    if (count < 0) refuse(CRUMPLE_RESULT_OUT_OF_RANGE, name, "has a negative count");
    if (count > 0) required(items, name);
    return {items, static_cast<std::size_t>(count)};
}

// Writes the count, and says whether the caller wants the items too.
bool wants_items(const void* items, std::int32_t capacity, std::int32_t* count, std::int32_t size);

// `item_at` takes an index.
template <class T, class ItemAt>
void give_items(T* items, std::int32_t capacity, std::int32_t* count, std::int32_t size, const ItemAt& item_at) {
    if (!wants_items(items, capacity, count, size)) return;
    for (std::int32_t index = 0; index < size; ++index) items[index] = item_at(index);
}

template <class T, class List, class Convert>
void give_list(T* items, std::int32_t capacity, std::int32_t* count, const List& list, const Convert& convert) {
    give_items(items, capacity, count, count_of(list), [&](std::int32_t index) { return convert(list[index]); });
}

inline CrumpleBytes bytes_of(std::span<const std::uint8_t> bytes) {
    return {bytes.data(), count_of(bytes)};
}

// From UTF-8, on Windows too.
std::filesystem::path path_from(const char* path);

[[noreturn]] void refuse_without(const char* component);

} // namespace crumple::capi
