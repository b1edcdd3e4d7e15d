#include "core/failure.hpp"
#include "render/pictures/studio.hpp"

#include <crumple/tools/pictures.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace crumple {

using namespace render;

namespace {

constexpr int preview_width_px = 1920;
constexpr int legend_px = 38;
constexpr Rect baked_row{0, heading_px, preview_width_px, 370};
constexpr Rect parts_row{0, baked_row.y + baked_row.height + gutter_px, preview_width_px, 560};
constexpr Rect preview_last_row{0, parts_row.y + parts_row.height + legend_px + gutter_px, preview_width_px, 350};
constexpr float front_yaw_rad = 0.85F;
constexpr float rear_yaw_rad = pi + 0.85F;

struct Key {
    std::string_view label;
    Vec3 colour; // as displayed
};

// Each in the order of its enumeration.
constexpr std::array<Key, 6> part_keys = {{{"other", {0.95F, 0.45F, 0.7F}},
                                           {"door", {0.2F, 0.5F, 0.95F}},
                                           {"bonnet", {0.95F, 0.55F, 0.12F}},
                                           {"boot", {0.62F, 0.36F, 0.88F}},
                                           {"bumper", {0.22F, 0.72F, 0.32F}},
                                           {"fender", {0.1F, 0.72F, 0.74F}}}};
constexpr std::array<Key, 3> joint_keys = {
    {{"hinge", {1, 0.92F, 0.1F}}, {"latch", {1, 0.15F, 0.15F}}, {"mount", {1, 1, 1}}}};
constexpr std::array<Key, 4> region_keys = {{{"bumper", {0.25F, 0.9F, 0.35F}},
                                             {"crumple zone", {1, 0.75F, 0.15F}},
                                             {"engine", {1, 0.22F, 0.2F}},
                                             {"cabin", {0.3F, 0.65F, 1}}}};
constexpr Key body_key{"body", {0.72F, 0.72F, 0.72F}};
constexpr Key pane_key{"panes", {0.2F, 0.62F, 0.95F}};
constexpr Key lamp_key{"lamps", {1, 0.85F, 0.1F}};
constexpr Key wheel_key{"wheels", {0.9F, 0.25F, 0.6F}};
constexpr Key paint_key{"paint", {0.85F, 0.85F, 0.85F}};
constexpr Key trim_key{"trim", {0.4F, 0.4F, 0.42F}};

template <class Keys, class Kind>
Vec3 colour_of(const Keys& keys, Kind kind) {
    return keys[static_cast<std::size_t>(kind)].colour;
}

// Under a picture. Returns where the next key would go.
float draw_legend(Canvas& canvas, Rect picture, std::span<const Key> keys, bool dots = false, float from_px = 16) {
    for (const Key& key : keys) {
        const glm::ivec2 at_px(picture.x + static_cast<int>(from_px), picture.y + picture.height + 13);
        if (dots)
            canvas.dot(Vec2(at_px) + 8.0F, 12, key.colour);
        else
            canvas.fill({at_px.x, at_px.y, 16, 16}, key.colour);
        from_px += 44 + canvas.text(Vec2(at_px) + Vec2(24, 14), key.label, {.height_px = 13});
    }
    return from_px;
}

// A copy with each mesh in one flat colour.
template <class Choose>
CarModel coloured(CarModel car, Choose colour_of_mesh) {
    constexpr float display_gamma = 2.2F;
    constexpr float albedo = 0.62F; // about what shows as the same colour in this light
    car.textures.clear();
    car.materials.clear();
    for (CarMesh& mesh : car.meshes) {
        const Vec3 linear = albedo * glm::pow(colour_of_mesh(mesh), Vec3(display_gamma));
        mesh.surface.material = static_cast<int>(car.materials.size());
        mesh.surface.colours.clear();
        mesh.role = MeshRole::trim;
        car.materials.push_back({.base_colour = Vec4(linear, 1), .roughness = 0.4F});
    }
    return car;
}

// Doors and fenders move out sideways, bumpers lengthwise, and lids upwards.
std::vector<Vec3> exploded_offsets_m(const CarModel& car) {
    std::vector<Bounds> bounds_m(car.parts.size());
    for (const CarMesh& mesh : car.meshes) {
        if (mesh.wheel >= 0 || mesh.part >= std::ssize(car.parts)) continue;
        for (const Vec3 position_m : mesh.surface.positions) bounds_m[mesh.part].add(position_m);
    }
    std::vector<Vec3> offsets_m(car.parts.size(), Vec3(0));
    for (std::size_t part = 1; part < car.parts.size(); ++part) {
        if (bounds_m[part].empty()) continue;
        const Vec3 outward = (bounds_m[part].centre() - car.bounds_m.centre()) / (0.5F * car.bounds_m.size());
        const PartKind kind = car.parts[part].kind;
        const bool lid = kind == PartKind::bonnet || kind == PartKind::boot;
        const Vec3 way = lid ? Vec3(0, 0.8F, 0.4F * outward.z)
                             : Vec3(outward.x * (kind == PartKind::door ? 1.25F : 0.8F),
                                    kind == PartKind::fender ? 0.2F : 0, 0.7F * outward.z);
        offsets_m[part] = 0.4F * car.bounds_m.size().x * way;
    }
    return offsets_m;
}

Vec2 projected(Rect box, const Camera& camera, Vec3 point_m) {
    const Vec4 clip = view_projection(camera, box.aspect()) * Vec4(point_m, 1);
    return Vec2(box.x, box.y) + Vec2(box.width, box.height) * (Vec2(clip.x, -clip.y) / clip.w + 1.0F) / 2.0F;
}

std::vector<DebugLine> forward_arrow(const CarModel& car) {
    const float size_m = 0.3F * car.bounds_m.size().x;
    const Vec3 tail_m(0, car.bounds_m.low.y + 0.01F, car.bounds_m.high.z + 0.2F * size_m);
    const Vec3 tip_m = tail_m + Vec3(0, 0, 1.5F * size_m);
    constexpr float width_px = 5;
    return {{tail_m, tip_m, ink::accent, width_px},
            {tip_m + size_m * Vec3(0.5F, 0, -0.6F), tip_m, ink::accent, width_px},
            {tip_m + size_m * Vec3(-0.5F, 0, -0.6F), tip_m, ink::accent, width_px}};
}

// A model on the floor, ready for several views.
class Exhibit {
public:
    Exhibit(Studio& studio, CarModel car, std::vector<DebugLine> lines = {}, bool lines_on_top = false)
        : studio_(studio), options_{.lines = std::move(lines), .lines_on_top = lines_on_top} {
        const CarView view{.model = std::make_shared<CarModel>(std::move(car))};
        outline_m_ = outline_of(view);
        frame_ = on_floor(view, outline_m_);
        for (const DebugLine& line : options_.lines) outline_m_.push_back(line.to_m);
    }

    Camera shoot(Rect box, float yaw_rad, float pitch_rad, std::string_view caption = {}) {
        const Camera camera = camera_framing(outline_m_, looking_from(yaw_rad, pitch_rad), box.aspect());
        studio_.shoot(box, frame_, camera, Shoulder::right, options_);
        studio_.canvas.caption(box, caption);
        return camera;
    }

    void darken_floor() { frame_.props.front().colour = Vec3(0.02F); }

private:
    Studio& studio_;
    RenderOptions options_;
    std::vector<Vec3> outline_m_;
    Frame frame_;
};

void draw_joints(Canvas& canvas, Rect box, const Camera& camera, const CarModel& car, std::span<const Vec3> offsets_m) {
    constexpr float axis_half_m = 0.16F;
    for (std::size_t part = 0; part < car.parts.size(); ++part) {
        // The joints of the far side would seem to lie on the near one.
        constexpr float hidden_m = -0.2F;
        const Vec3 side = glm::sign(camera.position_m - camera.target_m);
        if (offsets_m[part].x * side.x < hidden_m) continue;
        if (car.parts[part].kind == PartKind::bumper && offsets_m[part].z * side.z < hidden_m) continue;
        for (const Joint& joint : car.parts[part].joints) {
            const Vec3 position_m = joint.position_m + offsets_m[part];
            const Vec3 colour = colour_of(joint_keys, joint.kind);
            const Vec3 half_m = joint.kind == JointKind::hinge ? joint.axis * axis_half_m : Vec3(0);
            const Vec2 from_px = projected(box, camera, position_m - half_m);
            const Vec2 to_px = projected(box, camera, position_m + half_m);
            canvas.line(from_px, to_px, 5, ink::page);
            canvas.dot(projected(box, camera, position_m), 13, ink::page);
            canvas.line(from_px, to_px, 2.5F, colour);
            canvas.dot(projected(box, camera, position_m), 9.5F, colour);
        }
    }
}

void draw_parts(Studio& studio, const CarModel& car) {
    const std::vector<Vec3> offsets_m = exploded_offsets_m(car);
    const auto on_part = [&](const CarMesh& mesh) {
        return mesh.wheel < 0 && mesh.part > 0 && mesh.part < std::ssize(car.parts);
    };
    CarModel exploded = coloured(car, [&](const CarMesh& mesh) {
        const Vec3 colour = on_part(mesh) ? colour_of(part_keys, car.parts[mesh.part].kind) : body_key.colour;
        if (mesh.wheel >= 0) return 0.45F * colour;
        const bool inner = mesh.generated || mesh.role == MeshRole::interior || mesh.role == MeshRole::engine;
        return colour * (mesh.role == MeshRole::glass ? 0.5F : inner ? 0.7F : 1);
    });
    for (CarMesh& mesh : exploded.meshes) {
        if (!on_part(mesh)) continue;
        for (Vec3& position_m : mesh.surface.positions) position_m += offsets_m[mesh.part];
    }
    Exhibit exhibit(studio, std::move(exploded));
    const Rect front = parts_row.cell(0, 2);
    const Rect rear = parts_row.cell(1, 2);
    draw_joints(studio.canvas, front, exhibit.shoot(front, front_yaw_rad, 0.42F, "Parts and joints"), car, offsets_m);
    draw_joints(studio.canvas, rear, exhibit.shoot(rear, rear_yaw_rad, 0.42F), car, offsets_m);
    float from_px = draw_legend(studio.canvas, parts_row, std::array{body_key});
    from_px = draw_legend(studio.canvas, parts_row, part_keys, false, from_px);
    draw_legend(studio.canvas, parts_row, joint_keys, true, from_px + 40);
}

void draw_roles(Studio& studio, const CarModel& car) {
    Exhibit exhibit(studio, coloured(car, [](const CarMesh& mesh) {
                        // Neighbouring panes differ in shade, to show that they are separate.
                        if (mesh.pane >= 0) return pane_key.colour * (1 - 0.16F * static_cast<float>(mesh.pane % 4));
                        if (mesh.wheel >= 0) return wheel_key.colour * (mesh.spins ? 1 : 0.6F);
                        if (mesh.role == MeshRole::lamp) return lamp_key.colour;
                        return mesh.role == MeshRole::paint ? paint_key.colour : trim_key.colour;
                    }));
    exhibit.shoot(preview_last_row.cell(0, 4), front_yaw_rad, 0.35F, "Panes, lamps and wheels");
    exhibit.shoot(preview_last_row.cell(1, 4), rear_yaw_rad, 0.35F);
    draw_legend(studio.canvas, preview_last_row, std::array{pane_key, lamp_key, wheel_key, paint_key, trim_key});
}

// Only the links along the grid's axes: with the diagonals too, nothing could be made out.
void draw_lattice(Studio& studio, const CarModel& car) {
    const LatticeModel& lattice = car.lattice;
    std::vector<DebugLine> lines;
    for (int node = 0; node < std::ssize(lattice.nodes); ++node) {
        const LatticeNode& from = lattice.nodes[node];
        const GridIndex at = lattice.at(node);
        const bool outside = at.x == lattice.size.x - 1 || at.y == lattice.size.y - 1 || at.z == lattice.size.z - 1;
        const bool bold = outside || from.region == Region::engine;
        const Vec3 colour = colour_of(region_keys, from.region);
        for (int axis = 0; axis < 3; ++axis) {
            if (at[axis] + 1 >= lattice.size[axis]) continue;
            const LatticeNode& to = lattice.nodes[node + lattice.link_offset(axis)];
            const Vec3 middle_m = 0.5F * (from.position_m + to.position_m);
            lines.push_back({middle_m, from.position_m, colour, bold ? 1.4F : 0.22F});
            lines.push_back({middle_m, to.position_m, colour_of(region_keys, to.region), outside ? 1.4F : 0.22F});
        }
        if (bold) lines.push_back({from.position_m, from.position_m, colour, 5});
    }
    Exhibit exhibit(studio, coloured(car, [](const CarMesh&) { return Vec3(0.3F); }), std::move(lines), true);
    exhibit.darken_floor();
    const Rect box = preview_last_row.cell(1, 2);
    exhibit.shoot(box, 1.2F, 0.24F,
                  fmt::format("Lattice: {} nodes, {} links", lattice.nodes.size(), lattice.link_count()));
    draw_legend(studio.canvas, box, region_keys, true);
}

std::string summary_of(const CarModel& car) {
    std::size_t triangles = 0;
    for (const CarMesh& mesh : car.meshes) triangles += mesh.surface.indices.size() / 3;
    const Vec3 size_m = car.bounds_m.size();
    return fmt::format(
        "{:.2f} × {:.2f} × {:.2f} m  ·  {:.0f} kg  ·  {} triangles  ·  {} wheels  ·  {} parts  ·  {} panes  ·  {} "
        "lamps",
        size_m.z, size_m.x, size_m.y, car.mass_kg, triangles, car.wheels.size(), car.parts.size(), car.panes.size(),
        car.lamps.size());
}

} // namespace

Result<Image> draw_bake_preview(const CarModel& car) {
    return catch_failure("", [&] {
        Studio studio(preview_width_px, preview_last_row.y + preview_last_row.height + legend_px + gutter_px);
        studio.heading(car.name, summary_of(car));
        Exhibit baked(studio, car, forward_arrow(car));
        baked.shoot(baked_row.cell(0, 3), front_yaw_rad, 0.26F, "As baked; the arrow points forward");
        baked.shoot(baked_row.cell(1, 3), pi / 2, 0.14F);
        baked.shoot(baked_row.cell(2, 3), rear_yaw_rad, 0.26F);
        draw_parts(studio, car);
        draw_roles(studio, car);
        draw_lattice(studio, car);
        return std::move(studio.canvas).finish();
    });
}

} // namespace crumple
