// The public structs that more than one folder saves.
#pragma once

#include "core/archive.hpp"

#include <crumple/host.hpp>

namespace crumple {

// Nothing that belongs to a car is farther from it than this.
inline constexpr float farthest_on_car_m = 1000;

void transfer(Archive& archive, BodyState& state);
void transfer(Archive& archive, MassProperties& mass);
void transfer(Archive& archive, TriangleMesh& mesh);
// Only meshes are checked here. A host checks the rest when it builds one.
void transfer(Archive& archive, Shape& shape);

// Makes a reader's variant hold what the writer's did.
template <class... Kinds>
void transfer_kind(Archive& archive, std::variant<Kinds...>& value) {
    auto kind = static_cast<std::uint8_t>(value.index());
    archive.choice(kind, static_cast<std::uint8_t>(sizeof...(Kinds) - 1));
    int index = 0;
    if (archive.is_reading()) ((index++ == kind ? void(value.template emplace<Kinds>()) : void()), ...);
}

// A list of values that are one byte each, and valid whatever it is.
template <class Byte>
    requires(sizeof(Byte) == 1)
void transfer_bytes(Archive& archive, std::vector<Byte>& values) {
    values.resize(archive.count(values.size()));
    archive.bytes(values.data(), values.size());
}

} // namespace crumple
