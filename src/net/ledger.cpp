#include "net/ledger.hpp"

#include "world/dents_state.hpp"

namespace crumple::net {
namespace {

constexpr std::size_t kept_events = 4096;
constexpr double ground_interval_s = 0.1;

void refresh_car(Car& car, Ledger::CarEntry& entry) {
    const std::shared_ptr<const DentedMeshes> dents = car.dents ? car.dents->meshes : nullptr;
    for (std::size_t index = 0; index < facet_count; ++index) {
        const auto facet = static_cast<Facet>(index);
        SharedBytes& known = entry.facets[index];
        if (known && facet == Facet::shape && entry.shape_revision == car.shape_revision && !car.live) continue;
        if (known && facet == Facet::dents && entry.dents == dents) continue;
        Bytes bytes = write_facet(car, facet);
        if (!known || *known != bytes) known = std::make_shared<const Bytes>(std::move(bytes));
    }
    entry.shape_revision = car.shape_revision;
    entry.dents = dents;
}

} // namespace

Ledger::Ledger(WorldState& of_world) : world(of_world), heard_tick_(of_world.tick) {
    paint_of(world).journal.emplace();
}

Ledger::~Ledger() {
    paint_of(world).journal.reset();
}

void Ledger::list_cars() {
    std::erase_if(cars, [&](const auto& known) {
        return world.find(known.first) == nullptr || locals.cars.contains(known.first);
    });
    for (const auto& car : world.cars) {
        if (std::ssize(cars) < most_replicated_cars && !locals.cars.contains(car->id)) cars.try_emplace(car->id);
    }
}

void Ledger::listen(double now_s) {
    list_cars();
    // Restoring a snapshot leaves a world with no journal.
    std::optional<std::vector<PaintChange>>& journal = paint_of(world).journal;
    for (const PaintChange& change : journal ? *journal : journal.emplace()) {
        if (const auto known = cars.find(change.car); known != cars.end()) known->second.paint.note(change);
    }
    journal->clear();
    for (auto& [id, entry] : cars) entry.paint.follow(*world.find(id));

    if (std::exchange(heard_tick_, world.tick) == world.tick) return;
    // A crater has no car, and a peer that digs it raises the event itself.
    for (Event event : world.events) {
        if (!cars.contains(event.car)) continue;
        if (!is_of_level(event.other_body)) event.other_body = {};
        events.push_back({event, now_s});
    }
    for (; events.size() > kept_events; ++first_event) events.pop_front();
}

void Ledger::refresh(double now_s) {
    for (auto& [id, entry] : cars) refresh_car(*world.find(id), entry);
    if (ground_listed_s_ && now_s - *ground_listed_s_ < ground_interval_s) return;
    ground_listed_s_ = now_s;
    if (list_ground(world, locals, ground)) ++ground_version;
}

} // namespace crumple::net
