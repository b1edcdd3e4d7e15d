// A car's damage: its sections, and the file that holds them all.
#include "core/hash.hpp"
#include "world/hand_hits.hpp"
#include "world/repairs.hpp"
#include "world/saves/systems.hpp"

#include <crumple/saves.hpp>

namespace crumple {
namespace {

constexpr Envelope damage_envelope{"CRUMPDMG", "save of a car's damage", damage_file_version};

const SectionFormat& format_of(Section section) {
    static constexpr std::array<const SectionFormat*, section_count> formats = {
        &shape_section, &dents_section,     &swaps_section, &parts_section,
        &glass_section, &mechanics_section, &paint_section};
    return *formats[static_cast<std::size_t>(section)];
}

// A section's first byte.
enum class Form : std::uint8_t { as_new, exact, compact };

SectionChange read_checked(WorldState& world, Car& car, Section section, std::span<const std::uint8_t> bytes,
                           std::uint32_t version) {
    Archive archive(bytes, version);
    archive.require(static_cast<int>(section) < section_count, "a section is unknown");
    Form form = Form::as_new;
    archive.choice(form, Form::compact);
    SectionChange change = format_of(section).read(form == Form::as_new ? nullptr : &archive, world, car,
                                                   form == Form::exact ? Precision::exact : Precision::compact);
    archive.require_end();
    return change;
}

std::vector<SectionChange> read_damage(WorldState& world, Car& car, std::span<const std::uint8_t> file) {
    Archive archive = damage_envelope.open(file);
    std::uint64_t fingerprint = 0;
    std::string name;
    archive(fingerprint, name);
    if (fingerprint != fingerprint_of(*car.kind)) {
        constexpr std::size_t longest_name = 80;
        throw Failure("the damage is for another car, \"" + name.substr(0, longest_name) +
                      "\", or for another bake of it");
    }
    std::vector<SectionChange> changes;
    changes.reserve(section_count);
    for (int section = 0; section < section_count; ++section) {
        Bytes bytes;
        archive(bytes);
        changes.push_back(read_checked(world, car, static_cast<Section>(section), bytes, archive.version()));
    }
    archive.require_end();
    return changes;
}

// What has come off this car, or is about to happen to it, is no part of the saved one's story.
void forget_past(WorldState& world, Car& car) {
    for (const System* system : {&hand_hit_system, &repair_system, &part_system}) {
        if (system->reset_car != nullptr) system->reset_car(world, car);
    }
    mechanics_section.read(nullptr, world, car, Precision::exact)();
    car.recent_impacts = {};
    car.last_hit_by = {};
}

struct KindFingerprint {
    explicit KindFingerprint(const CarKind& kind) : value(car_fingerprint(*kind.model)) {}

    std::uint64_t value;
};

} // namespace

std::uint64_t car_fingerprint(const CarModel& model) {
    Hasher hasher;
    hasher.add(model.lattice.size);
    for (const LatticeNode& node : model.lattice.nodes) hasher.add(Vec4(node.position_m, node.mass_kg));
    hasher.add_all(model.lattice.links);
    hasher.add(model.atlas_size);
    for (const CarMesh& mesh : model.meshes) {
        hasher.add(std::array{mesh.part, mesh.pane, mesh.lamp, mesh.wheel});
        hasher.add_all(mesh.surface.positions);
        hasher.add_all(mesh.surface.indices);
        hasher.add_all(mesh.atlas_uvs);
    }
    for (const Part& part : model.parts) {
        hasher.add(part.kind);
        hasher.add(part.mass_kg);
        for (const Joint& joint : part.joints) hasher.add(Vec4(joint.position_m, static_cast<int>(joint.kind)));
    }
    for (const Pane& pane : model.panes) hasher.add(pane.centre_m);
    for (const Lamp& lamp : model.lamps) hasher.add(lamp.centre_m);
    for (const Wheel& wheel : model.wheels) hasher.add(Vec4(wheel.centre_m, wheel.radius_m));
    for (const SwapPanel& panel : model.swap_panels) hasher.add(panel.centre_m);
    return hasher.digest();
}

std::uint64_t fingerprint_of(const CarKind& kind) {
    return kind.derived<KindFingerprint>().value;
}

Bytes write_section(const Car& car, Section section, Precision precision) {
    const SectionFormat& format = format_of(section);
    if (format.is_as_new(car)) return {static_cast<std::uint8_t>(Form::as_new)};
    Bytes bytes{static_cast<std::uint8_t>(precision == Precision::exact ? Form::exact : Form::compact)};
    Archive archive(bytes);
    format.write(archive, car, precision);
    return bytes;
}

Result<SectionChange> read_section(WorldState& world, Car& car, Section section, std::span<const std::uint8_t> bytes) {
    return catch_failure("", [&] { return read_checked(world, car, section, bytes, damage_file_version); });
}

Result<Bytes> encode_damage(const World& world, CarId car) {
    const Car* found = WorldState::of(world).find(car);
    if (found == nullptr) return stale_car_error();
    return catch_failure("", [&] {
        Bytes file(Envelope::header_bytes);
        Archive archive(file);
        std::uint64_t fingerprint = fingerprint_of(*found->kind);
        std::string name = found->kind->model->name;
        archive(fingerprint, name);
        for (int section = 0; section < section_count; ++section) {
            Bytes bytes = write_section(*found, static_cast<Section>(section), Precision::exact);
            archive(bytes);
        }
        damage_envelope.seal(file);
        return file;
    });
}

Status restore_damage(World& world, CarId car, std::span<const std::uint8_t> bytes) {
    WorldState& state = WorldState::of(world);
    Car* found = state.find(car);
    if (found == nullptr) return stale_car_error();
    const auto changes = catch_failure("", [&] { return read_damage(state, *found, bytes); });
    if (!changes) return changes.error();
    if (!found->live) found->state = state.host.state(found->body);
    forget_past(state, *found);
    for (const SectionChange& change : *changes) change();
    return {};
}

Status save_damage(const std::filesystem::path& path, const World& world, CarId car) {
    const Result<Bytes> bytes = encode_damage(world, car);
    return bytes ? write_file(path, *bytes) : Error{"cannot save " + path.string() + ": " + bytes.error().message};
}

Status load_damage(const std::filesystem::path& path, World& world, CarId car) {
    const Result<Bytes> bytes = read_file(path, save_limit_bytes);
    if (!bytes) return bytes.error();
    const Status restored = restore_damage(world, car, *bytes);
    return restored ? restored : Error{path.string() + ": " + restored.error().message};
}

} // namespace crumple
