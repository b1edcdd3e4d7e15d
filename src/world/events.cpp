#include <crumple/events.hpp>

#include <array>

namespace crumple {

std::string_view name_of(EventType type) {
    constexpr auto names = std::to_array<std::string_view>({"impact",
                                                            "steering_bent",
                                                            "tyre_punctured",
                                                            "wheel_jammed",
                                                            "wheel_lost",
                                                            "radiator_leaking",
                                                            "engine_overheating",
                                                            "engine_died",
                                                            "lamp_broken",
                                                            "scrape",
                                                            "latch_opened",
                                                            "latch_closed",
                                                            "joint_broken",
                                                            "part_detached",
                                                            "part_removed",
                                                            "glass_cracked",
                                                            "glass_broken",
                                                            "panel_swapped",
                                                            "zone_hit",
                                                            "zone_threshold",
                                                            "repaired",
                                                            "crater"});
    static_assert(names.size() == static_cast<std::size_t>(EventType::crater) + 1);
    return names[static_cast<std::size_t>(type)];
}

} // namespace crumple
