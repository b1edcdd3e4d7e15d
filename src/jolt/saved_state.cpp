#include "jolt/saved_state.hpp"

#include "core/archive.hpp"

#include <Jolt/Physics/StateRecorder.h>

#include <cstring>

namespace crumple::jolt {
namespace {

constexpr JPH::EStateRecorderState system_parts = JPH::EStateRecorderState::Global | JPH::EStateRecorderState::Contacts;

class Stream final : public JPH::StateRecorder {
public:
    explicit Stream(std::span<const std::uint8_t> in = {}) : rest_(in) {}

    void WriteBytes(const void* data, std::size_t count) override {
        const auto* first = static_cast<const std::uint8_t*>(data);
        written.insert(written.end(), first, first + count);
    }
    void ReadBytes(void* data, std::size_t count) override {
        failed_ = failed_ || count > rest_.size();
        std::memset(data, 0, count);
        if (failed_) return;
        std::memcpy(data, rest_.data(), count);
        rest_ = rest_.subspan(count);
    }
    bool IsEOF() const override { return failed_; }
    bool IsFailed() const override { return failed_; }

    Bytes written;

private:
    std::span<const std::uint8_t> rest_;
    bool failed_ = false;
};

void skip_numbers(Archive& archive, int count, float most) {
    float number = 0;
    for (int index = 0; index < count; ++index) archive.within(number, -most, most);
}

constexpr float largest = 1e12F;

} // namespace

Bytes state_of(const JPH::Body& body) {
    Stream stream;
    body.SaveState(stream);
    return std::move(stream.written);
}

Bytes state_of(const JPH::PhysicsSystem& system) {
    Stream stream;
    system.SaveState(stream, system_parts);
    return std::move(stream.written);
}

void check_body_state(std::span<const std::uint8_t> state, bool is_static) {
    Archive archive(state, 1);
    Pose pose;
    archive(pose);
    if (!is_static) {
        constexpr int sleep_test_numbers = 13; // three spheres and a timer
        skip_numbers(archive, 6, 1e5F);
        skip_numbers(archive, 6 + sleep_test_numbers, largest);
        archive.flag(false);
    }
    archive.require_end();
}

void check_system_state(std::span<const std::uint8_t> state, std::size_t body_limit) {
    Archive archive(state, 1);
    std::uint8_t parts = 0;
    float last_step_s = 0;
    archive(parts);
    archive.require(parts == static_cast<std::uint8_t>(system_parts), "the host's state has other parts");
    archive.within(last_step_s, 0, 1);
    skip_numbers(archive, 3, 1e4F);

    std::array<std::uint32_t, 2> pair{};
    std::array<std::uint32_t, 4> manifold{};
    // These follow the sizes that Physics gives Jolt's caches.
    std::size_t manifolds = 0;
    const std::size_t pairs = archive.count(0);
    for (std::size_t index = 0; index < pairs; ++index) {
        archive(pair);
        skip_numbers(archive, 6, largest);
        for (std::size_t left = archive.count(0); left > 0; --left, ++manifolds) {
            std::uint16_t points = 0;
            archive(manifold, points);
            archive.require(points >= 1 && points <= 4, "a contact has the wrong number of points");
            skip_numbers(archive, 3 + 9 * points, largest);
        }
    }
    for (std::size_t left = archive.count(0); left > 0; --left, ++manifolds) archive(manifold);
    archive.require_end();
    if (pairs > 2 * body_limit || manifolds > body_limit)
        throw Failure("the host has no room for the saved contacts: raise JoltHostDef::body_limit");
}

void restore_state(JPH::Body& body, std::span<const std::uint8_t> state) {
    Stream stream(state);
    body.RestoreState(stream);
}

void restore_state(JPH::PhysicsSystem& system, std::span<const std::uint8_t> state) {
    Stream stream(state);
    system.RestoreState(stream);
}

} // namespace crumple::jolt
