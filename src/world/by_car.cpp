#include "world/by_car.hpp"

#include "world/tick_work.hpp"

#include <algorithm>

namespace crumple {
namespace {

// Cars are in order of address, which differs from run to run, but shows in no answer.
template <class Entry>
void point_at_by_car(const std::vector<Entry>& list, std::vector<const Entry*>& sorted) {
    sorted.clear();
    sorted.reserve(list.capacity());
    for (const Entry& entry : list) sorted.push_back(&entry);
    std::ranges::sort(sorted, [](const Entry* first, const Entry* second) {
        return first->car != second->car ? std::less()(first->car, second->car) : first < second;
    });
}

template <class Entry>
std::span<const Entry* const> share_of_car(const std::vector<const Entry*>& sorted, const Car& car) {
    const auto found =
        std::ranges::equal_range(sorted, &car, {}, [](const Entry* entry) -> const Car* { return entry->car; });
    return {found.begin(), found.end()};
}

} // namespace

void sort_by_car(WorldState& world) {
    point_at_by_car(world.contacts, work_of(world).contacts_by_car);
    point_at_by_car(world.hits, work_of(world).hits_by_car);
}

std::span<const CarContact* const> contacts_of(const WorldState& world, const Car& car) {
    return share_of_car(world.work->contacts_by_car, car);
}

std::span<const Hit* const> hits_of(const WorldState& world, const Car& car) {
    return share_of_car(world.work->hits_by_car, car);
}

} // namespace crumple
