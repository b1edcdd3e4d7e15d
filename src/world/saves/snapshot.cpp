// A whole world. It is read into a second one, which takes the first's place only when all of it has passed.
#include "world/saves/snapshot.hpp"

#include "ground/saved.hpp"
#include "world/paint_state.hpp"
#include "world/saves/systems.hpp"

#include <crumple/car_file.hpp>
#include <crumple/saves.hpp>

#include <algorithm>

namespace crumple {
namespace {

constexpr Envelope envelope{"CRUMPSNP", "snapshot of a world", snapshot_file_version};

// Finds the model of each saved car. Models that differ only in looks share a fingerprint, so the order matters.
class Kinds {
public:
    Kinds(const WorldState& world, std::span<const SharedCarModel> models) : world_(world), models_(models) {}

    std::shared_ptr<const CarKind> find(CarId id, std::uint64_t fingerprint, const std::string& name) {
        const auto fits = [&](const auto& kind) { return kind && fingerprint_of(*kind) == fingerprint; };
        if (const Car* same = world_.find(id); same != nullptr && fits(same->kind)) return same->kind;
        if (known_.empty()) gather();
        const auto named = [&](const auto& kind) { return fits(kind) && kind->model->name == name; };
        auto found = std::ranges::find_if(known_, named);
        if (found == known_.end()) found = std::ranges::find_if(known_, fits);
        if (found != known_.end()) return *found;
        constexpr std::size_t longest_name = 80;
        throw Failure("it has a car, \"" + name.substr(0, longest_name) +
                      "\", whose model is neither in this world nor among those given");
    }

private:
    void gather() {
        for (const auto& kind : world_.kinds) known_.push_back(kind.lock());
        for (const SharedCarModel& model : models_) {
            if (!model || std::ranges::any_of(known_, [&](const auto& kind) { return kind && kind->model == model; }))
                continue;
            or_fail(validate_car(*model));
            known_.push_back(std::make_shared<const CarKind>(model));
        }
    }

    const WorldState& world_;
    std::span<const SharedCarModel> models_;
    std::vector<std::shared_ptr<const CarKind>> known_;
};

void transfer_event(Archive& archive, Event& event) {
    archive.bytes(&event.type, sizeof event.type);
    archive.require(event.type <= EventType::crater, "an event is of an unknown type");
    archive(event.time_s, event.car, event.index, event.point_m, event.other_car, event.other_body, event.normal,
            event.closing_speed_mps, event.energy_j, event.striker, event.part, event.slide_speed_mps, event.zone,
            event.slabs, event.curb_pieces, event.is_old);
}

void transfer_def(Archive& archive, const WorldDef& def) {
    WorldDef saved = def;
    archive(saved.tick_s, saved.seed);
    archive.choice(saved.detail, DetailTier::high);
    if (saved.tick_s != def.tick_s || saved.seed != def.seed || saved.detail != def.detail)
        throw Failure("the snapshot is of a world with another tick, seed or detail tier");
}

void transfer_body_kinds(Archive& archive, WorldState& world) {
    std::vector<std::pair<BodyId, BodyKind>> kinds(world.body_kinds.begin(), world.body_kinds.end());
    archive.list(kinds, [&](std::pair<BodyId, BodyKind>& entry) {
        archive(entry.first);
        archive.choice(entry.second, BodyKind::vehicle);
    });
    if (archive.is_reading()) world.body_kinds.insert(kinds.begin(), kinds.end());
}

void write_cars(Archive& archive, WorldState& world, Depth depth) {
    archive.count(world.cars.size());
    for (const auto& car : world.cars) {
        std::uint64_t fingerprint = fingerprint_of(*car->kind);
        archive(car->id, car->body, fingerprint, for_writing(car->kind->model->name));
        transfer_car(archive, world, *car, depth);
    }
}

void note_kind(WorldState& world, const std::shared_ptr<const CarKind>& kind) {
    if (std::ranges::none_of(world.kinds, [&](const auto& known) { return known.lock() == kind; }))
        world.kinds.push_back(kind);
}

void read_cars(Archive& archive, WorldState& world, Kinds& kinds) {
    for (std::size_t left = archive.count(0); left > 0; --left) {
        CarId id;
        BodyId body;
        std::uint64_t fingerprint = 0;
        std::string name;
        archive(id, body, fingerprint, name);
        archive.require(id.value <= world.last_car_id && id > (world.cars.empty() ? CarId() : world.cars.back()->id) &&
                            body && !world.cars_by_body.contains(body),
                        "its cars' ids are wrong");
        const std::shared_ptr<const CarKind> kind = kinds.find(id, fingerprint, name);
        Car& car = *world.cars.emplace_back(std::make_unique<Car>(id, body, kind, CarDef{kind->model}));
        world.cars_by_body[body] = &car;
        note_kind(world, kind);
        transfer_car(archive, world, car, Depth::whole);
    }
}

// A spare is as new, so its model, body and place are all that there is to it.
void transfer_pool(Archive& archive, WorldState& world, Kinds* kinds) {
    const std::size_t count = archive.count(world.pool.size());
    for (std::size_t index = 0; index < count; ++index) {
        const Car* spare = kinds == nullptr ? world.pool[index].get() : nullptr;
        BodyId body = spare != nullptr ? spare->body : BodyId();
        BodyState place = spare != nullptr ? spare->state : BodyState();
        std::uint64_t fingerprint = spare != nullptr ? fingerprint_of(*spare->kind) : 0;
        std::string name = spare != nullptr ? spare->kind->model->name : "";
        archive(body, place, fingerprint, name);
        if (kinds == nullptr) continue;
        archive.require(body && !world.cars_by_body.contains(body), "its spare cars' ids are wrong");
        const std::shared_ptr<const CarKind> kind = kinds->find({}, fingerprint, name);
        Car& car = *world.pool.emplace_back(std::make_unique<Car>(CarId(), body, kind, CarDef{kind->model, place}));
        car.gear.vehicle().fit_once(car.mass);
        world.cars_by_body[body] = &car;
        note_kind(world, kind);
    }
    world.cars.reserve(world.cars.size() + world.pool.size());
}

// `kinds` is null for a writer.
void transfer_world(Archive& archive, WorldState& world, Kinds* kinds, Depth depth) {
    transfer_def(archive, world.def);
    archive(world.tick, world.last_car_id);
    archive.require(world.tick < std::uint64_t{1} << 38U, "its time is out of range");
    // Wheels point to the surfaces that they are on, and cars count their paint against the world's pool.
    if (depth == Depth::whole) ground::Saved::transfer_ground(archive, world.ground);
    transfer_world_paint(archive, world);
    if (kinds != nullptr) {
        read_cars(archive, world, *kinds);
    } else {
        write_cars(archive, world, depth);
    }
    transfer_pool(archive, world, kinds);
    transfer_body_kinds(archive, world);
    transfer_world_parts(archive, world);
    transfer_world_dents(archive, world, depth);
    archive.list(world.waiting_events, [&](Event& event) { transfer_event(archive, event); });
    if (depth == Depth::outline) return;
    archive(world.unspent_s);
    archive.require(std::abs(world.unspent_s) <= 1, "its time is out of range");
    for (const auto& car : world.cars) {
        transfer_controls(archive, *car);
        transfer_loads(archive, *car);
    }
    transfer_hand_hits(archive, world);
    transfer_terrain(archive, world);
    transfer_debris(archive, world);
}

void take_place(WorldState& world, WorldState& read) {
    if (world.paint && world.paint->settings.patterns)
        paint_of(read).settings.patterns = world.paint->settings.patterns;
    world.tick = read.tick;
    world.time_s = static_cast<double>(read.tick) * world.def.tick_s;
    world.unspent_s = read.unspent_s;
    world.last_car_id = read.last_car_id;
    world.events.clear();
    world.contacts.clear();
    world.hits.clear();
    std::swap(world.cars, read.cars);
    std::swap(world.pool, read.pool);
    std::swap(world.cars_by_body, read.cars_by_body);
    std::swap(world.kinds, read.kinds);
    std::swap(world.ground, read.ground);
    std::swap(world.body_kinds, read.body_kinds);
    std::swap(world.waiting_events, read.waiting_events);
    std::swap(world.hand_hits, read.hand_hits);
    std::swap(world.parts, read.parts);
    std::swap(world.paint, read.paint);
    std::swap(world.dents, read.dents);
    std::swap(world.debris, read.debris);
    std::swap(world.terrain, read.terrain);
}

} // namespace

void write_outline(const WorldState& world, Bytes& bytes) {
    constexpr float everywhere_m = 1e9F;
    bytes.clear();
    Archive archive(bytes);
    transfer_world(archive, for_writing(world), nullptr, Depth::outline);
    for (const std::size_t count : ground::Saved::outline_of(world.ground)) archive.count(count);
    std::vector<BodyId> bodies;
    world.host.find_bodies({Vec3(-everywhere_m), Vec3(everywhere_m)}, bodies);
    for (BodyId body : bodies) {
        BodyState state = world.host.state(body);
        archive.bytes(&state, sizeof state);
        archive(body);
        archive.flag(world.host.is_asleep(body));
    }
}

Result<Bytes> encode_snapshot(const World& world, const HostSaves& host) {
    return catch_failure("", [&] {
        Bytes bodies = or_fail(host.save_bodies());
        Bytes file(Envelope::header_bytes);
        Archive archive(file);
        transfer_world(archive, for_writing(WorldState::of(world)), nullptr, Depth::whole);
        archive(bodies);
        envelope.seal(file);
        return file;
    });
}

Status restore_snapshot(World& world, HostSaves& host, std::span<const std::uint8_t> bytes,
                        std::span<const SharedCarModel> models) {
    WorldState& state = WorldState::of(world);
    WorldState read(state.host, state.def);
    const Result<Bytes> bodies = catch_failure("", [&] {
        Archive archive = envelope.open(bytes);
        Kinds kinds(state, models);
        transfer_world(archive, read, &kinds, Depth::whole);
        Bytes rest;
        archive(rest);
        archive.require_end();
        return rest;
    });
    if (!bodies) return bodies.error();
    if (Status restored = host.restore_bodies(*bodies); !restored) return restored;
    take_place(state, read);
    return {};
}

Status save_snapshot(const std::filesystem::path& path, const World& world, const HostSaves& host) {
    const Result<Bytes> bytes = encode_snapshot(world, host);
    return bytes ? write_file(path, *bytes) : Error{"cannot save " + path.string() + ": " + bytes.error().message};
}

Status load_snapshot(const std::filesystem::path& path, World& world, HostSaves& host,
                     std::span<const SharedCarModel> models) {
    const Result<Bytes> bytes = read_file(path, save_limit_bytes);
    if (!bytes) return bytes.error();
    const Status restored = restore_snapshot(world, host, *bytes, models);
    return restored ? restored : Error{path.string() + ": " + restored.error().message};
}

} // namespace crumple
