#include "core/failure.hpp"
#include "render/pass.hpp"
#include "render/pictures/pulse_plot.hpp"
#include "render/pictures/studio.hpp"

#include <crumple/car_meshes.hpp>
#include <crumple/dent.hpp>
#include <crumple/paint_map.hpp>

#include <algorithm>

namespace crumple {

using namespace render;

namespace {

constexpr int page_width_px = 1920;
constexpr int most_moments = 6;
constexpr Rect side_row{0, heading_px, page_width_px, 210};
constexpr Rect top_row{0, side_row.y + side_row.height + gutter_px, page_width_px, 180};
constexpr Rect large_row{0, top_row.y + top_row.height + gutter_px, page_width_px, 520};
constexpr Rect last_row{0, large_row.y + large_row.height + gutter_px, page_width_px, 400};

float yaw_of(Vec3 direction) {
    return std::atan2(direction.x, direction.z);
}

Vec3 hit_on_car(const CrashSheet& sheet) {
    return glm::conjugate(sheet.moments.front().frame.cars.front().pose.rotation) * sheet.hit_direction;
}

bool is_sideways(Vec3 hit) {
    return std::abs(hit.x) > std::abs(hit.z);
}

// Leaves out the boxes that stand between the camera and the subject.
Frame unobstructed(Frame frame, const Camera& camera) {
    const CarView& subject = frame.cars.front();
    const Vec3 centre_m = subject.pose.to_world(subject.model->bounds_m.centre());
    std::erase_if(frame.props, [&](const PropView& prop) {
        const Box* box = prop.shape ? std::get_if<Box>(prop.shape.get()) : nullptr;
        if (!box) return false;
        constexpr int probes = 200;
        const Bounds solid_m{-0.5F * box->size_m, 0.5F * box->size_m};
        for (int probe = 0; probe < probes; ++probe) {
            const Vec3 point_m = glm::mix(camera.position_m, centre_m, 0.9F * static_cast<float>(probe) / probes);
            if (solid_m.contains(prop.pose.to_local(point_m))) return true;
        }
        return false;
    });
    return frame;
}

// The subject at each moment, at one scale, moving from left to right into what it hits.
void draw_moments(Studio& studio, const CrashSheet& sheet) {
    constexpr float look_ahead_m = 0.7F;
    const int total = static_cast<int>(sheet.moments.size());
    const int shown = std::min(total, most_moments);
    const float yaw_rad = yaw_of(sheet.hit_direction) - pi / 2;
    // From a little behind, a wall's end hides nothing. A side hit would be hidden by the car itself, unless from
    // higher up.
    const Vec3 side_view =
        is_sideways(hit_on_car(sheet)) ? looking_from(yaw_rad + 0.12F, 0.36F) : looking_from(yaw_rad - 0.3F, 0.16F);
    const Vec3 ahead = -looking_from(yaw_of(sheet.hit_direction), 0);
    const auto moment_at = [&](int column) -> const Moment& {
        return sheet.moments[shown == 1 ? 0 : column * (total - 1) / (shown - 1)];
    };
    const auto centre_m = [](const CarView& car) { return car.pose.to_world(car.model->bounds_m.centre()); };

    std::vector<Vec3> reach_m;
    for (int column = 0; column < shown; ++column) {
        const CarView& car = moment_at(column).frame.cars.front();
        for (const Vec3 corner_m : corners(car.model->bounds_m)) {
            reach_m.push_back(car.pose.to_world(corner_m) - centre_m(car));
            reach_m.push_back(reach_m.back() + ahead * look_ahead_m);
        }
    }
    for (int column = 0; column < shown; ++column) {
        const Moment& moment = moment_at(column);
        for (const auto& [row, direction] :
             {std::pair(side_row, side_view), std::pair(top_row, looking_from(yaw_rad, pi / 2 - 0.01F))}) {
            const Rect box = row.cell(column, shown);
            Camera camera = camera_framing(reach_m, direction, box.aspect());
            camera.position_m += centre_m(moment.frame.cars.front());
            camera.target_m += centre_m(moment.frame.cars.front());
            studio.shoot(box, unobstructed(moment.frame, camera), camera, Shoulder::left);
        }
        studio.canvas.caption(side_row.cell(column, shown), moment.caption);
    }
}

struct Damage {
    Bounds region_m;  // in the world, around the nodes that have moved most; empty where little has moved
    Vec3 centre_m{0}; // on the undamaged car
};

Damage find_damage(const CarView& car) {
    constexpr float least_dent_m = 0.02F;
    constexpr float share_of_deepest = 0.35F;
    const std::vector<LatticeNode>& built = car.model->lattice.nodes;
    const std::vector<Vec3> nodes_m = crushed_nodes_m(car);
    if (nodes_m.size() != built.size()) return {};
    const auto moved_m = [&](std::size_t node) { return glm::distance(nodes_m[node], built[node].position_m); };
    float deepest_m = least_dent_m;
    for (std::size_t node = 0; node < built.size(); ++node) deepest_m = std::max(deepest_m, moved_m(node));
    Damage damage;
    float total_m = 0;
    for (std::size_t node = 0; node < built.size(); ++node) {
        if (moved_m(node) < share_of_deepest * deepest_m) continue;
        damage.region_m.add(car.pose.to_world(nodes_m[node]));
        total_m += moved_m(node);
        damage.centre_m = glm::mix(damage.centre_m, built[node].position_m, moved_m(node) / total_m);
    }
    damage.region_m = damage.region_m.grown(0.15F * car.model->bounds_m.size().x);
    return damage;
}

// For a car that has kept its shape: the most worn place on its paint.
Damage find_wear(const CarView& car) {
    if (!car.paint) return {};
    Damage damage;
    int most_wear = 0;
    for (const CarMesh& mesh : car.model->meshes) {
        for (std::size_t vertex = 0; vertex < mesh.atlas_uvs.size() && is_shown(car, mesh); ++vertex) {
            const glm::ivec2 at(mesh.atlas_uvs[vertex] * static_cast<float>(car.paint->size));
            const PaintTexel texel =
                car.paint->at(std::min(at.x, car.paint->size - 1), std::min(at.y, car.paint->size - 1));
            if (texel.scuff + texel.scratch <= most_wear) continue;
            most_wear = texel.scuff + texel.scratch;
            damage.centre_m = mesh.surface.positions[vertex];
            const Vec3 place_m = (car.pose * mesh_pose(car, mesh)).to_world(damage.centre_m);
            damage.region_m = Bounds{place_m, place_m}.grown(0.3F * car.model->bounds_m.size().x);
        }
    }
    return damage;
}

// One wheel may be in the air, as it is opposite a lost one.
bool stands_on_level_ground(const CarView& car) {
    constexpr float least_upright = 0.97F;
    constexpr float greatest_step_m = 0.05F;
    Bounds contacts_m;
    int lifted = 0;
    for (const WheelView& wheel : car.wheels) {
        if (wheel.lost) continue;
        if (wheel.on_ground) contacts_m.add(wheel.contact_m);
        lifted += wheel.on_ground ? 0 : 1;
    }
    return (car.pose.rotation * Vec3(0, 1, 0)).y > least_upright && lifted <= 1 &&
           (contacts_m.empty() || contacts_m.size().y < greatest_step_m);
}

// At the origin and facing +Z. A car that ended on its wheels on level ground keeps its lean; any other is set level.
// What has come off is left out, since it lay on other ground and could hide the damage.
CarView stood_up(CarView car) {
    const bool keeps_lean = stands_on_level_ground(car);
    const Quat rotation = car.pose.rotation;
    car.pose = {};
    if (keeps_lean) car.pose.rotation = glm::angleAxis(-yaw_of(rotation * Vec3(0, 0, 1)), Vec3(0, 1, 0)) * rotation;
    for (PartView& part : car.parts) {
        if (part.state == PartState::loose) part.state = PartState::gone;
    }
    constexpr Vec3 under_the_floor_m(0, -1000, 0);
    for (WheelView& wheel : car.wheels) {
        if (wheel.lost) wheel.hub.position_m = under_the_floor_m;
    }
    return car;
}

// The wreck alone, from the sides that show its damage.
void draw_wreck(Studio& studio, const CrashSheet& sheet) {
    const CarView wreck = stood_up(sheet.moments.back().frame.cars.front());
    const std::vector<Vec3> outline_m = outline_of(wreck);
    const Frame frame = on_floor(wreck, outline_m);
    Damage damage = find_damage(wreck);
    if (damage.region_m.empty()) damage = find_wear(wreck);
    std::vector<Vec3> damaged_m;
    std::ranges::copy_if(outline_m, std::back_inserter(damaged_m),
                         [&](Vec3 at_m) { return damage.region_m.contains(at_m); });

    constexpr float least_offset_m = 0.05F;
    const Vec3 hit = hit_on_car(sheet);
    const bool sideways = is_sideways(hit);
    const float side =
        (std::abs(damage.centre_m.x) > least_offset_m ? damage.centre_m.x : hit.x) > least_offset_m ? 1 : -1;
    const float side_yaw_rad = side * pi / 2;
    const float end_yaw_rad = sideways || hit.z > 0 ? 0 : side * pi;
    const float corner_yaw_rad = glm::mix(end_yaw_rad, side_yaw_rad, sideways ? 0.62F : 0.54F);
    const float struck_yaw_rad = sideways ? side_yaw_rad : end_yaw_rad;
    const float close_yaw_rad = struck_yaw_rad + std::copysign(0.5F, struck_yaw_rad - corner_yaw_rad);

    const auto shoot = [&](Rect box, std::span<const Vec3> subject_m, float yaw_rad, float pitch_rad,
                           const char* caption) {
        const Shoulder sun = yaw_rad > struck_yaw_rad ? Shoulder::left : Shoulder::right;
        studio.shoot(box, frame, camera_framing(subject_m, looking_from(yaw_rad, pitch_rad), box.aspect()), sun);
        studio.canvas.caption(box, caption);
    };
    shoot(large_row.cell(0, 2), outline_m, corner_yaw_rad, 0.25F, "The wreck");
    shoot(large_row.cell(1, 2), damaged_m.empty() ? outline_m : damaged_m, close_yaw_rad, 0.42F, "Close up");
    shoot(last_row.cell(0, 4, 0, 2), outline_m, side_yaw_rad, 0.04F, side > 0 ? "Left" : "Right");
    shoot(last_row.cell(0, 4, 1, 2), outline_m, side_yaw_rad, pi / 2 - 0.01F, "Above");
    shoot(last_row.cell(1, 4), outline_m, end_yaw_rad, 0.14F, end_yaw_rad == 0 ? "Front" : "Rear");
}

void list_figures(Canvas& canvas, Rect box, const std::vector<std::string>& figures) {
    constexpr int margin_px = 20;
    canvas.fill(box, ink::panel);
    const float room_px = static_cast<float>(box.width - 2 * margin_px);
    const float spacing_px =
        std::min(40.0F, static_cast<float>(box.height - margin_px) / static_cast<float>(figures.size()));
    const float height_px = std::min(14.0F, 0.6F * spacing_px);
    Vec2 at_px(box.x + margin_px, box.y);
    for (const std::string_view figure : figures) {
        at_px.y += spacing_px;
        const std::size_t colon = figure.find(": ");
        float value_px = 0;
        if (colon != std::string_view::npos) {
            value_px = canvas.text(at_px + Vec2(room_px, 0), figure.substr(colon + 2),
                                   {height_px, ink::text, Align::right, 0.6F * room_px});
        }
        canvas.text(at_px, figure.substr(0, colon), {height_px, ink::quiet, Align::left, room_px - value_px});
    }
}

} // namespace

Result<Image> draw_crash_sheet(const CrashSheet& sheet) {
    const auto has_subject = [](const Moment& moment) {
        return !moment.frame.cars.empty() && moment.frame.cars[0].model;
    };
    if (sheet.moments.empty() || !std::ranges::all_of(sheet.moments, has_subject))
        return Error{"a crash sheet needs at least one moment, and a car in each"};
    return catch_failure("", [&] {
        constexpr int figures_px = 350;
        Studio studio(page_width_px, last_row.y + last_row.height);
        studio.heading(sheet.title);
        draw_moments(studio, sheet);
        draw_wreck(studio, sheet);
        Rect plot = last_row.cell(1, 2);
        if (!sheet.figures.empty()) {
            plot.width -= figures_px + gutter_px;
            list_figures(studio.canvas, {page_width_px - figures_px, plot.y, figures_px, plot.height}, sheet.figures);
        }
        plot_pulse(studio.canvas, plot, sheet.pulse);
        return std::move(studio.canvas).finish();
    });
}

} // namespace crumple
