#include "core/archive.hpp"

#include "core/hash.hpp"

#include <bit>
#include <cmath>

namespace crumple {
namespace {

static_assert(std::endian::native == std::endian::little, "numbers are copied as they lie in memory");

constexpr std::size_t most_content_bytes = (std::size_t{1} << 30U) - Envelope::header_bytes;
constexpr float farthest_m = 1e8F;

[[noreturn]] void fail_as_damaged(const std::string& cause) {
    throw Failure("the data is damaged (" + cause + ")");
}

std::uint64_t checksum_of(std::span<const std::uint8_t> content) {
    Hasher hasher;
    hasher.add_all(content);
    return hasher.digest();
}

} // namespace

void Archive::require(bool holds, const char* otherwise) const {
    if (!holds && is_reading()) fail_as_damaged(otherwise);
}

void Archive::bytes(void* data, std::size_t count) {
    if (count == 0) return;
    if (!is_reading()) {
        const auto* first = static_cast<const std::uint8_t*>(data);
        out_->insert(out_->end(), first, first + count);
        return;
    }
    require(count <= rest_.size(), "it ends in the middle of a value");
    std::memcpy(data, rest_.data(), count);
    rest_ = rest_.subspan(count);
}

void Archive::within(float& value, float least, float most) {
    bytes(&value, sizeof value);
    require(value >= least && value <= most, "a number is out of range");
}

void Archive::within(int& value, int least, int most) {
    bytes(&value, sizeof value);
    require(value >= least && value <= most, "an index or a count is out of range");
}

void Archive::within(Vec3& value, float most) {
    for (int axis = 0; axis < 3; ++axis) within(value[axis], -most, most);
}

bool Archive::flag(bool value) {
    std::uint8_t byte = value ? 1 : 0;
    one(byte);
    require(byte <= 1, "a flag is neither 0 nor 1");
    return byte == 1;
}

std::size_t Archive::count(std::size_t value, std::size_t entry_bytes) {
    auto number = static_cast<std::uint32_t>(value);
    one(number);
    require(number <= rest_.size() / entry_bytes, "a list is longer than the data");
    return number;
}

void Archive::expect(std::uint64_t value, const char* otherwise) {
    std::uint64_t written = value;
    one(written);
    require(written == value, otherwise);
}

void Archive::fixed(std::vector<bool>& flags) {
    expect(flags.size(), "a list has the wrong length");
    for (auto&& each : flags) each = flag(each);
}

void Archive::points(std::vector<Vec3>& values, std::size_t size, float most) {
    const std::size_t written = count(values.size(), sizeof(Vec3));
    require(written == 0 || written == size, "a shape has the wrong number of points");
    values.resize(written);
    for (Vec3& value : values) within(value, most);
}

void Archive::one(float& value) {
    // Products of three such numbers are still finite.
    constexpr float largest = 1e12F;
    bytes(&value, sizeof value);
    require(std::abs(value) <= largest, "a number is not finite, or is absurdly large");
}

void Archive::one(double& value) {
    bytes(&value, sizeof value);
    require(std::isfinite(value), "a number is not finite");
}

void Archive::one(Quat& value) {
    (*this)(value.x, value.y, value.z, value.w);
    require(std::abs(glm::dot(value, value) - 1) < 0.05F, "a rotation is not of unit length");
}

void Archive::one(Pose& value) {
    within(value.position_m, farthest_m);
    one(value.rotation);
}

void Archive::one(Bounds& value) {
    within(value.low, infinity);
    within(value.high, infinity);
}

void Archive::one(std::string& text) {
    text.resize(count(text.size()));
    bytes(text.data(), text.size());
}

void Archive::one(Bytes& values) {
    values.resize(count(values.size()));
    bytes(values.data(), values.size());
}

void Envelope::seal(Bytes& file) const {
    const std::span content = std::span(file).subspan(header_bytes);
    if (content.size() > most_content_bytes)
        throw Failure("the " + std::string(name) + " would pass the limit of 1 GiB");
    Bytes header(signature.begin(), signature.end());
    std::uint32_t written_version = version;
    auto size = static_cast<std::uint32_t>(content.size());
    std::uint64_t checksum = checksum_of(content);
    Archive writer(header);
    writer(written_version, size, checksum);
    std::ranges::copy(header, file.begin());
}

Archive Envelope::open(std::span<const std::uint8_t> file) const {
    if (!std::ranges::equal(file.first(std::min(file.size(), signature.size())), signature))
        throw Failure("this is not a " + std::string(name));
    if (file.size() < header_bytes) fail_as_damaged("it is cut short within its header");
    std::uint32_t written_version = 0;
    std::uint32_t size = 0;
    std::uint64_t checksum = 0;
    Archive(file.subspan(signature.size()), version)(written_version, size, checksum);
    if (written_version > version) {
        throw Failure("the " + std::string(name) + " has format version " + std::to_string(written_version) +
                      ", which is newer than the version " + std::to_string(version) +
                      " that this Crumple reads; update Crumple");
    }
    if (written_version == 0) fail_as_damaged("it has no version");
    const std::span content = file.subspan(header_bytes);
    if (content.size() != size) fail_as_damaged(content.size() < size ? "it is cut short" : "bytes follow the end");
    if (checksum_of(content) != checksum) fail_as_damaged("its checksum does not match");
    return {content, written_version};
}

} // namespace crumple
