#include "game/overlays.hpp"

#include "game/words.hpp"

#include <crumple/dent.hpp>
#include <crumple/swap.hpp>

#include <algorithm>

namespace crumple::sandbox {
namespace {

constexpr float wrecked_m = 0.5F;

// Of the swap panel that is nearest to a point of a part.
float panel_damage(const CarModel& model, std::span<const Section> panels, int part, Vec3 undamaged_m) {
    float nearest_m = infinity;
    float damage = 0;
    for (std::size_t panel = 0; panel < panels.size(); ++panel) {
        const float apart_m = glm::distance(model.swap_panels[panel].centre_m, undamaged_m);
        if (model.swap_panels[panel].part != part || apart_m >= nearest_m) continue;
        nearest_m = apart_m;
        damage = panels[panel].damage;
    }
    return damage;
}

void add_box(const Pose& pose, Vec3 size_m, Vec3 colour, std::vector<DebugLine>& lines) {
    const auto corner_m = [&](int corner) {
        return pose.to_world(size_m * (Vec3(corner & 1, corner >> 1 & 1, corner >> 2) - 0.5F));
    };
    for (int corner = 0; corner < 8; ++corner) {
        for (const int step : {1, 2, 4}) {
            if ((corner & step) == 0) lines.push_back({corner_m(corner), corner_m(corner + step), colour, 2});
        }
    }
}

} // namespace

Vec3 damage_colour(float damage) {
    const Vec3 sound(0.3F, 0.85F, 0.45F);
    const Vec3 dented(1, 0.85F, 0.15F);
    const Vec3 wrecked(1, 0.15F, 0.1F);
    constexpr float dented_damage = 0.3F;
    if (damage < dented_damage) return glm::mix(sound, dented, damage / dented_damage);
    return glm::mix(dented, wrecked, std::min((damage - dented_damage) / (1 - dented_damage), 1.0F));
}

Vec3 zone_colour(const Zone& zone) {
    if (std::holds_alternative<DamageZone>(zone.def)) return {1, 0.6F, 0.1F};
    if (std::holds_alternative<ProtectionBox>(zone.def)) return {0.3F, 0.75F, 1};
    return zone.tally.thresholds > 0 ? Vec3(1) : Vec3(1, 0.35F, 1);
}

std::vector<Section> sections_of(const World& world, CarId car) {
    std::vector<Section> sections;
    const std::optional<CarStatus> status = world.status(car);
    if (!status) return sections;
    const SharedCarModel model = world.view(car)->model;
    if (status->damage.model == DamageModel::dent) {
        for (const float damage : section_damage(world, car))
            sections.push_back({part_words(*model, static_cast<int>(sections.size())), damage});
    } else if (status->damage.model == DamageModel::swap) {
        for (const PanelStatus& panel : swap_panels(world, car))
            sections.push_back({plain_words(model->swap_panels[sections.size()].name), 1 - panel.health});
    } else {
        for (const char* side : side_names) sections.push_back({side, 1 - status->health.sides[sections.size()]});
    }
    return sections;
}

void SectionLines::add(const World& world, const CarView& car, Vec3 eye_m, std::vector<DebugLine>& lines) {
    if (!has_same_shape(car, skinned_)) {
        skinned_ = car;
        meshes_ = skin_car(car);
    }
    const DamageModel model = world.status(car.id)->damage.model;
    const std::vector<Section> sections = sections_of(world, car.id);
    for (std::size_t index = 0; index < meshes_.size(); ++index) {
        const CarMesh& mesh = car.model->meshes[index];
        if (mesh.role != MeshRole::paint || mesh.generated || mesh.wheel >= 0 || !is_shown(car, mesh)) continue;
        const SkinnedMesh& bent = meshes_[index];
        const auto damage_at = [&](std::uint32_t vertex) {
            const Vec3 undamaged_m = mesh.surface.positions[vertex];
            if (model == DamageModel::dent) return sections[mesh.part].damage;
            if (model == DamageModel::swap) return panel_damage(*car.model, sections, mesh.part, undamaged_m);
            return glm::distance(bent.positions[vertex], undamaged_m) / wrecked_m;
        };
        const Pose pose = car.pose * mesh_pose(car, mesh);
        const Vec3 local_eye_m = pose.to_local(eye_m);
        const auto& indices = mesh.coarser_indices.empty() ? mesh.surface.indices : mesh.coarser_indices.front();
        for (std::size_t at = 0; at < indices.size(); ++at) {
            const std::uint32_t from = indices[at];
            const std::uint32_t to = indices[at - at % 3 + (at + 1) % 3];
            // An edge between two triangles comes once each way.
            if (from > to || glm::dot(bent.normals[from], local_eye_m - bent.positions[from]) < 0) continue;
            lines.push_back({pose.to_world(bent.positions[from]), pose.to_world(bent.positions[to]),
                             damage_colour(damage_at(from)), 1});
        }
    }
}

void add_zone_lines(const World& world, const CarView& car, std::vector<DebugLine>& lines) {
    for (const Zone& zone : zones_of(world, car.id))
        add_box(car.pose * box_of(zone.def).pose, box_of(zone.def).size_m, zone_colour(zone), lines);
}

void add_hit_lines(std::span<const LoggedHit> hits, const CarView& car, std::vector<DebugLine>& lines) {
    constexpr float barb_m = 0.12F;
    for (const LoggedHit& logged : hits) {
        if (logged.car != car.id || !logged.hit.direction) continue;
        const Vec3 tip_m = car.pose.to_world(logged.hit.point_m);
        const Vec3 direction = car.pose.rotation * *logged.hit.direction;
        const Vec3 colour = glm::mix(Vec3(0.2F, 1, 1), Vec3(1, 1, 0.2F), logged.hit.shear);
        const float length_m = 0.25F + 0.2F * std::log(1 + logged.hit.energy_j / 1000);
        lines.push_back({tip_m - length_m * direction, tip_m, colour, 3});
        for (const Vec3 axis : patch_axes(direction)) {
            for (const float side : {-0.4F, 0.4F})
                lines.push_back({tip_m + barb_m * (side * axis - direction), tip_m, colour, 2});
        }
    }
}

} // namespace crumple::sandbox
