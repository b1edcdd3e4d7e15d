#include "bake/settings/words.hpp"

#include <crumple/bake.hpp>

namespace crumple {

std::string_view name_of(VehicleClass vehicle_class) {
    return bake::class_words.at(static_cast<std::size_t>(vehicle_class));
}
std::string_view name_of(MeshRole role) {
    return bake::role_words.at(static_cast<std::size_t>(role));
}
std::string_view name_of(PartKind kind) {
    return bake::part_words.at(static_cast<std::size_t>(kind));
}
std::string_view name_of(JointKind kind) {
    return bake::joint_words.at(static_cast<std::size_t>(kind));
}
std::string_view name_of(PaneKind kind) {
    return bake::pane_words.at(static_cast<std::size_t>(kind));
}

} // namespace crumple
