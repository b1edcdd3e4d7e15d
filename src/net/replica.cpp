#include "net/replica.hpp"

#include "net/paint_log.hpp"
#include "world/debris.hpp"
#include "world/saves/sections.hpp"

#include <crumple/saves.hpp>
#include <crumple/terrain.hpp>

namespace crumple::net {
namespace {

constexpr std::size_t longest_name = 40;
constexpr std::size_t most_waiting_events = 8192;

// It goes into a message for the player.
std::string printable(const std::string& name) {
    std::string text = name.substr(0, longest_name);
    std::ranges::replace_if(text, [](char letter) { return letter < ' ' || letter > '~'; }, '?');
    return text;
}

// How many of the things that the event's index can name the car has. Games index with it unchecked.
std::ptrdiff_t index_limit(const CarModel& model, const Event& event) {
    const EventType type = event.type;
    if (type >= EventType::steering_bent && type <= EventType::wheel_lost) return std::ssize(model.wheels);
    if (type == EventType::lamp_broken) return std::ssize(model.lamps);
    if (type == EventType::glass_cracked || type == EventType::glass_broken) return std::ssize(model.panes);
    if (type == EventType::panel_swapped) return std::ssize(model.swap_panels);
    if (type >= EventType::latch_opened && type <= EventType::joint_broken)
        return event.part >= 0 ? std::ssize(model.parts[event.part].joints) : 0;
    return -1;
}

} // namespace

Replica::Replica(World& world, std::vector<SharedCarModel> models)
    : world_(world),
      models_(std::move(models)),
      ground_(world),
      level_craters_(craters(world).size()),
      followed_s_(world.time_s()) {
    fingerprints_.reserve(models_.size());
    for (const SharedCarModel& model : models_) fingerprints_.push_back(car_fingerprint(*model));
}

Car* Replica::find(CarId on_server) const {
    const auto known = cars_.find(on_server);
    return known != cars_.end() ? WorldState::of(world_).find(known->second.local) : nullptr;
}

CarId Replica::local_id(CarId on_server) const {
    const Car* car = find(on_server);
    return car != nullptr ? car->id : CarId();
}

CarId Replica::server_id(CarId local) const {
    const auto known = std::ranges::find(cars_, local, [](const auto& entry) { return entry.second.local; });
    return local && known != cars_.end() ? known->first : CarId();
}

void Replica::take_level(Archive& archive) {
    Level theirs;
    archive(theirs);
    const Level ours = Level::of(WorldState::of(world_));
    if (theirs.tick_s != ours.tick_s) throw Failure("the server's world has another length of tick");
    if (theirs.detail != ours.detail) throw Failure("the server's world has another tier of detail");
    if (theirs.terrain != ours.terrain) throw Failure("the server has another level: its terrain differs");
    has_level_ = true;
}

void Replica::take_car(Archive& archive) {
    CarId id;
    archive(id);
    const bool is_new = !cars_.contains(id);
    archive.require(id && (!is_new || std::ssize(cars_) < most_replicated_cars), "there are too many cars");
    Place place;
    if (is_new) archive(place);
    CarReplica& replica = cars_[id];
    const std::bitset<facet_count> changed = replica.read(archive);
    if (is_new) {
        const auto setup = decoded<CarSetup>(replica.facets.front());
        SharedCarModel model;
        for (std::size_t index = 0; index < models_.size(); ++index) {
            if (fingerprints_[index] == setup.fingerprint && (!model || models_[index]->name == setup.name))
                model = models_[index];
        }
        if (!model)
            throw Failure("the server has a car, \"" + printable(setup.name) +
                          "\", whose model is missing here or is another bake");
        replica.local = or_fail(world_.add_car({model, place.state}));
    }
    // The game may have removed it.
    if (find(id) != nullptr) replica.apply(world_, changed);
}

void Replica::take_crater(Archive& archive) {
    Crater crater;
    archive(crater.centre_m, crater.radius_m, crater.depth_m, crater.seed);
    const Digging digging = archive.flag(false) ? Digging::replayed : Digging::live;
    if (matched_craters_ < level_craters_ && craters(world_)[matched_craters_] == crater) {
        ++matched_craters_;
        return;
    }
    or_fail(dig_crater(world_, crater, digging));
}

void Replica::take_paint(Archive& archive, Message type) {
    CarId id;
    Bytes map;
    std::vector<PaintStep> steps;
    archive(id);
    if (type == Message::paint_map) {
        archive(map);
    } else {
        archive(steps);
        archive.require(steps.size() <= most_paint_steps, "there are too many marks at once");
    }
    Car* car = find(id);
    if (car == nullptr) return;
    SharedPaintMap& paint = cars_[id].paint;
    if (type == Message::paint_map) paint = or_fail(decode_paint_map(map, paint_map_size(*car)));
    for (const PaintStep& step : steps) paint = take_step(WorldState::of(world_), *car, paint, step);
    if (paint || car->paint) replace_map(WorldState::of(world_), *car, paint);
}

void Replica::take_event(Event event) {
    WorldState& world = WorldState::of(world_);
    Car* car = find(event.car);
    if (car == nullptr || world.waiting_events.size() >= most_waiting_events) return;
    const CarModel& model = *car->kind->model;
    const bool names_part = event.type >= EventType::latch_opened && event.type <= EventType::part_removed;
    if (event.part >= std::ssize(model.parts) || (names_part && event.part < 0))
        throw Failure("the server has named a part that a car lacks");
    if (const auto limit = index_limit(model, event); limit >= 0 && (event.index < 0 || event.index >= limit))
        throw Failure("the server has named something that a car lacks");
    const bool makes_debris = !event.is_old && cars_[event.car].mode != DamageMode::invulnerable;
    if (const Car* other = find(event.other_car)) event.other_body = other->body;
    for (CarId* id : {&event.car, &event.other_car, &event.striker}) *id = local_id(*id);
    if (event.other_car && event.striker == event.other_car) car->last_hit_by = event.other_car;
    event.time_s = world.time_s;
    world.raise(event);
    raised_.push_back(event);
    if (makes_debris) throw_debris(world, *car, event);
}

void Replica::take_message(std::span<const std::uint8_t> bytes) {
    Archive archive(bytes, protocol_version);
    Message type = Message::level;
    archive.choice(type, Message::ready);
    archive.require(has_level_ != (type == Message::level), "a message is out of turn");
    switch (type) {
        case Message::level:
            take_level(archive);
            break;
        case Message::car:
            take_car(archive);
            break;
        case Message::car_gone: {
            CarId id;
            archive(id);
            world_.remove_car(local_id(id));
            cars_.erase(id);
            break;
        }
        case Message::seat:
            archive(seat_);
            break;
        case Message::places: {
            std::vector<Place> places;
            archive(places);
            for (const Place& place : places) take_place(place, std::nullopt);
            break;
        }
        case Message::ground: {
            GroundKey key;
            Bytes item;
            archive(key, item);
            ground_.apply(key, item, [&](CarId id) { return find(id); });
            break;
        }
        case Message::crater:
            take_crater(archive);
            break;
        case Message::paint_map:
        case Message::paint_steps:
            take_paint(archive, type);
            break;
        case Message::events: {
            std::vector<Event> events;
            archive.list(events, [&](Event& event) { transfer_event(archive, event); });
            for (const Event& event : events) take_event(event);
            break;
        }
        case Message::ready:
            ground_.drop_level();
            is_ready_ = true;
            break;
    }
    archive.require_end();
}

// The client's own physics meets what the server's meets, and one crash must not be two events.
void Replica::drop_own_events() {
    constexpr double longest_wait_s = 1;
    WorldState& world = WorldState::of(world_);
    std::erase_if(world.events, [&](const Event& event) {
        const auto is_this = [&](const Event& raised) {
            return raised.type == event.type && raised.car == event.car && raised.point_m == event.point_m;
        };
        return server_id(event.car) && std::ranges::none_of(raised_, is_this);
    });
    std::erase_if(raised_, [&](const Event& raised) { return world.time_s - raised.time_s > longest_wait_s; });
}

// Sparks come at once from the client's own scrapes, and the scratches later from the server's.
void Replica::throw_sparks() {
    WorldState& world = WorldState::of(world_);
    if (!world.paint) return;
    for (const TrackedScrape& tracked : world.paint->scrapes) {
        const Scrape& scrape = tracked.scrape;
        const CarId id = server_id(scrape.car);
        const Car* car = find(id);
        if (car == nullptr || scrape.latest_s < followed_s_ || cars_[id].mode == DamageMode::invulnerable) continue;
        emit_scrapings(world, {scrape.point_m, -scrape.normal, car->velocity_at_mps(scrape.point_m)}, scrape.slide_mps,
                       scrape.severity, car->paint_colour.value_or(car->kind->model->paint_colour));
    }
}

} // namespace crumple::net
