// Writes values as bytes or reads them back, so that one function states a format for both. A reader trusts nothing:
// it throws Failure, and never allocates more than a small multiple of what it was given.
#pragma once

#include "core/failure.hpp"

#include <crumple/files.hpp>
#include <crumple/ids.hpp>
#include <crumple/math.hpp>

#include <array>
#include <concepts>

namespace crumple {

// A struct joins in through an overload `void transfer(Archive&, Struct&)` in its own namespace. A writer changes
// nothing.
class Archive {
public:
    explicit Archive(Bytes& out) : out_(&out) {}
    Archive(std::span<const std::uint8_t> in, std::uint32_t version) : rest_(in), version_(version) {}

    bool is_reading() const { return out_ == nullptr; }
    // Of the format that is being read.
    std::uint32_t version() const { return version_; }
    // What a reader has not yet come to.
    std::span<const std::uint8_t> rest() const { return rest_; }
    // These hold only a reader.
    void require(bool holds, const char* otherwise) const;
    void require_end() const { require(rest_.empty(), "bytes follow the end"); }

    // Numbers must be finite.
    template <class... Values>
    void operator()(Values&... values) {
        (one(values), ...);
    }

    void bytes(void* data, std::size_t count);
    // From `least` to `most`, either of which may be infinite.
    void within(float& value, float least, float most);
    void within(int& value, int least, int most);
    // No coordinate may be larger than `most`.
    void within(Vec3& value, float most);
    template <class Enum>
    void choice(Enum& value, Enum last) {
        auto number = static_cast<std::uint8_t>(value);
        one(number);
        require(number <= static_cast<std::uint8_t>(last), "a choice is unknown");
        if (is_reading()) value = static_cast<Enum>(number);
    }
    // Writes `value`, or returns what was written.
    bool flag(bool value);
    // The same for the length of a list, each entry of which takes at least `entry_bytes`.
    std::size_t count(std::size_t value, std::size_t entry_bytes = 1);
    // The reader must know the same value already.
    void expect(std::uint64_t value, const char* otherwise);

    template <class List, class Each>
    void list(List& entries, const Each& each) {
        const std::size_t size = count(entries.size());
        if (!is_reading()) {
            for (auto& entry : entries) each(entry);
            return;
        }
        entries.clear();
        while (entries.size() < size) each(entries.emplace_back());
    }
    // Its length is known to both sides, and is only checked.
    template <class List>
    void fixed(List& entries) {
        expect(entries.size(), "a list has the wrong length");
        for (auto& entry : entries) one(entry);
    }
    void fixed(std::vector<bool>& flags);
    // Either none or `size` points, within `most` of the origin along each axis.
    void points(std::vector<Vec3>& values, std::size_t size, float most);

private:
    void one(bool& value) {
        if (flag(value) != value) value = !value;
    }
    void one(float& value);
    void one(double& value);
    void one(Vec2& value) { (*this)(value.x, value.y); }
    void one(Vec3& value) { (*this)(value.x, value.y, value.z); }
    void one(Mat3& value) { (*this)(value[0], value[1], value[2]); }
    void one(Quat& value); // of unit length
    void one(Pose& value);
    void one(Bounds& value); // may be empty
    void one(std::string& text);
    void one(Bytes& values);
    template <class Tag>
    void one(Id<Tag>& id) {
        one(id.value);
    }
    template <class T, std::size_t Size>
    void one(std::array<T, Size>& values) {
        for (T& value : values) one(value);
    }
    template <class T>
    void one(std::vector<T>& values) {
        list(values, [&](T& value) { one(value); });
    }
    template <class T>
    void one(std::optional<T>& value) {
        if (!flag(value.has_value())) {
            value.reset();
            return;
        }
        if (!value) value.emplace();
        one(*value);
    }
    template <class T>
    void one(T& value) {
        if constexpr (std::integral<T>) {
            bytes(&value, sizeof value);
        } else {
            transfer(*this, value);
        }
    }

    Bytes* out_ = nullptr;
    std::span<const std::uint8_t> rest_;
    std::uint32_t version_ = 0;
};

// For handing a writer what is const.
template <class T>
T& for_writing(const T& value) {
    return const_cast<T&>(value); // NOLINT(cppcoreguidelines-pro-type-const-cast)
}

// What surrounds the content of a file: a signature, a version, a size and a checksum.
struct Envelope {
    std::string_view signature; // eight letters
    std::string_view name;      // as in "this is not a ..."
    std::uint32_t version = 1;

    static constexpr std::size_t header_bytes = 24;

    // `file` begins with `header_bytes` of room.
    void seal(Bytes& file) const;
    // A reader of the content. Throws Failure for another kind of file, a newer one or a damaged one.
    Archive open(std::span<const std::uint8_t> file) const;
};

} // namespace crumple
