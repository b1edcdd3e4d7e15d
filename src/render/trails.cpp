#include "render/trails.hpp"

#include "render/looks.hpp"

#include <algorithm>

namespace crumple::render {
namespace {

constexpr std::size_t most_marks = 6000;
constexpr std::size_t most_puffs = 1200;
constexpr float shortest_mark_m = 0.2F;
constexpr float longest_step_s = 0.5F; // of a slow frame; after any longer, the path of a wheel is not known
constexpr float puffs_per_s = 55;
constexpr std::array<int, 6> quad_corners = {0, 1, 2, 0, 2, 3};

// How a class of surface takes a tyre.
struct Response {
    float rolling_mark;
    float sliding_mark;
    float rolling_dust; // at speed
    float sliding_dust;
    float puff_life_s;
    float solid_share; // of what is thrown up
};

// In the order of SurfaceClass.
constexpr std::array<Response, surface_class_count> responses = {{{0, 0.62F, 0, 0.75F, 2.2F, 0},
                                                                  {0.04F, 0.16F, 0.5F, 0.8F, 0.7F, 0.5F},
                                                                  {0.12F, 0.36F, 0.4F, 1, 2.4F, 0.4F},
                                                                  {0.16F, 0.36F, 0.15F, 0.8F, 1.2F, 0.65F},
                                                                  {0.13F, 0.22F, 0.3F, 1, 1.1F, 0.45F},
                                                                  {0, 0.08F, 0, 0.1F, 0.6F, 0.5F}}};

const Response& response_of(SurfaceId surface) {
    return responses[static_cast<std::size_t>(builtin_surface(surface).surface_class)];
}

float sliding_of(const WheelView& wheel) {
    return glm::smoothstep(0.15F, 0.9F, wheel.skid);
}

} // namespace

void Trails::extend_mark(Track& track, const WheelView& wheel, float width_m) {
    const Vec3 run_m = wheel.contact_m - track.last.centre_m;
    const Vec3 aside = glm::cross(wheel.contact_normal, run_m);
    if (glm::length(aside) < shortest_mark_m) return;
    const Response& response = response_of(wheel.surface);
    const Edge edge{wheel.contact_m, glm::normalize(aside) * (width_m / 2), track.last.along_m + glm::length(run_m),
                    glm::mix(response.rolling_mark, response.sliding_mark, sliding_of(wheel))};
    // At the start of a track, or where it doubles back, there is no edge to carry on from.
    if (glm::dot(edge.half_width_m, track.last.half_width_m) <= 0) track.last.half_width_m = edge.half_width_m;
    if (edge.darkness > 0 || track.last.darkness > 0)
        marks_.push_back({track.last, edge, sliding_of(wheel) < 0.5F && response.rolling_mark > 0});
    if (marks_.size() > most_marks) marks_.pop_front();
    track.last = edge;
}

void Trails::raise_dust(Track& track, const CarView& car, const WheelView& wheel, float elapsed_s) {
    constexpr float typical_radius_m = 0.3F;
    constexpr float fastest_throw_mps = 7;
    const Response& response = response_of(wheel.surface);
    const Vec3 ahead = car.pose.rotation * wheel.hub.rotation * Vec3(0, 0, 1);
    const Vec3 rubbing_mps = car.velocity_mps - ahead * (wheel.spin_radps * typical_radius_m);
    const float strength =
        std::max(response.rolling_dust * glm::smoothstep(2.0F, 20.0F, glm::length(car.velocity_mps)),
                 response.sliding_dust * sliding_of(wheel) * glm::smoothstep(0.5F, 5.0F, glm::length(rubbing_mps)));
    const Vec3 throw_mps = rubbing_mps * std::min(0.5F, fastest_throw_mps / (glm::length(rubbing_mps) + 1));
    track.puffs_owed += std::sqrt(strength) * puffs_per_s * elapsed_s / (1 - response.solid_share);
    while (track.puffs_owed >= 1) {
        track.puffs_owed -= 1;
        const float earlier = random_.unit();
        const Vec3 scatter{random_.between(-1, 1), random_.between(0.3F, 1), random_.between(-1, 1)};
        Puff puff{.position_m = glm::mix(wheel.contact_m, track.contact_m, earlier) + 0.1F * scatter,
                  .colour = builtin_surface(wheel.surface).dust_colour * random_.between(0.85F, 1.1F),
                  .ground_m = wheel.contact_m.y,
                  .opacity = 0.55F * std::sqrt(strength),
                  .life_s = response.puff_life_s * random_.between(0.6F, 1),
                  .seed = random_.between(0, 100),
                  .solid = random_.unit() < response.solid_share};
        puff.velocity_mps = puff.solid ? 0.5F * car.velocity_mps + throw_mps + Vec3(1.3F, 3.4F, 1.3F) * scatter
                                       : 0.2F * car.velocity_mps + 0.5F * throw_mps + 1.1F * scatter;
        puffs_.push_back(puff);
        if (puffs_.size() > most_puffs) puffs_.pop_front();
    }
}

void Trails::advance(const Frame& frame) {
    if (time_s_ && frame.time_s < *time_s_) *this = {};
    const auto elapsed_s = static_cast<float>(frame.time_s - time_s_.value_or(frame.time_s));
    time_s_ = frame.time_s;

    constexpr float air_drag_per_s = 2.2F;
    constexpr Vec3 drift_mps(0.25F, 0.35F, 0.1F);
    for (Puff& puff : puffs_) {
        puff.age_s += elapsed_s;
        if (puff.solid)
            puff.velocity_mps.y -= standard_gravity_mps2 * elapsed_s;
        else
            puff.velocity_mps = glm::mix(drift_mps, puff.velocity_mps, std::exp(-air_drag_per_s * elapsed_s));
        puff.position_m += puff.velocity_mps * elapsed_s;
    }
    std::erase_if(puffs_,
                  [](const Puff& puff) { return puff.age_s >= puff.life_s || puff.position_m.y < puff.ground_m; });

    auto earlier = std::exchange(tracks_, {});
    for (const CarView& car : frame.cars) {
        for (int index = 0; car.model && index < std::min(std::ssize(car.wheels), std::ssize(car.model->wheels));
             ++index) {
            const WheelView& wheel = car.wheels[index];
            if (!wheel.on_ground || wheel.lost) continue;
            const auto known = earlier.find({car.id, index});
            const float reach_m = 1 + 2 * glm::length(car.velocity_mps) * elapsed_s; // any further is a teleport
            const bool continues = known != earlier.end() && elapsed_s <= longest_step_s &&
                                   glm::distance(known->second.contact_m, wheel.contact_m) <= reach_m;
            Track& track = tracks_[{car.id, index}] = continues ? known->second : Track{{wheel.contact_m}};
            if (continues) {
                extend_mark(track, wheel, car.model->wheels[index].width_m);
                raise_dust(track, car, wheel, elapsed_s);
            }
            track.contact_m = wheel.contact_m;
        }
    }
}

void Trails::draw_marks(const Pass& pass) const {
    if (marks_.empty()) return;
    constexpr float lift_m = 0.004F;
    constexpr float fading_marks = 500; // the oldest fade before they are dropped
    std::vector<Vec3> positions_m;
    std::vector<Vec4> shapes;
    auto to_spare = static_cast<float>(most_marks - marks_.size());
    for (const Mark& mark : marks_) {
        const float fade = std::min(++to_spare / fading_marks, 1.0F);
        for (const int corner : quad_corners) {
            const Edge& edge = corner < 2 ? mark.from : mark.to;
            const float side = corner == 0 || corner == 3 ? -1 : 1;
            positions_m.push_back(edge.centre_m - pass.eye_m + side * edge.half_width_m + Vec3(0, lift_m, 0));
            shapes.emplace_back(side, edge.along_m, edge.darkness * fade, mark.printed ? 1 : 0);
        }
    }
    GpuMesh mesh;
    mesh.set_attribute(0, positions_m);
    mesh.set_attribute(1, shapes);
    set_pull(pass.programs.use("marks.glsl"), mark_pull);
    begin_blending();
    glEnable(GL_POLYGON_OFFSET_FILL);
    mesh.draw_unindexed();
    glDisable(GL_POLYGON_OFFSET_FILL);
    end_blending();
}

void Trails::draw_dust(const Pass& pass) const {
    if (puffs_.empty()) return;
    constexpr float solid_radius_m = 0.02F;
    constexpr float solid_opacity = 4; // gives a hard edge
    std::vector<const Puff*> far_to_near;
    for (const Puff& puff : puffs_) {
        // Filling pixels is what costs, so low quality draws a third of the puffs, each the denser.
        if (puff.solid || pass.quality != RenderQuality::low || static_cast<int>(puff.seed) % 3 == 0)
            far_to_near.push_back(&puff);
    }
    std::ranges::sort(far_to_near, std::greater(),
                      [&](const Puff* puff) { return glm::distance(puff->position_m, pass.eye_m); });
    const float density = pass.quality == RenderQuality::low ? 2.2F : 1;
    const Mat4 rows = glm::transpose(pass.to_clip);
    const Vec3 right = glm::normalize(Vec3(rows[0]));
    const Vec3 up = glm::normalize(Vec3(rows[1]));

    std::vector<Vec3> positions_m;
    std::vector<Vec4> shapes;
    std::vector<Vec4> colours;
    for (const Puff* puff : far_to_near) {
        const Vec3 centre_m = puff->position_m - pass.eye_m;
        const float radius_m =
            puff->solid ? solid_radius_m * (0.5F + glm::fract(puff->seed)) : 0.16F + 0.75F * std::sqrt(puff->age_s);
        const float left = 1 - puff->age_s / puff->life_s;
        // A puff clears as the camera comes into it.
        const float opacity = glm::smoothstep(2.0F, 5.0F, glm::length(centre_m) / radius_m) *
                              (puff->solid ? solid_opacity : density * puff->opacity * left * left);
        if (opacity < 0.01F) continue;
        for (const int corner : quad_corners) {
            const Vec2 side(corner == 0 || corner == 3 ? -1 : 1, corner < 2 ? -1 : 1);
            const Vec3 offset_m = (right * side.x + up * side.y) * radius_m;
            positions_m.push_back(centre_m + offset_m);
            shapes.emplace_back(side, puff->seed, (puff->position_m.y + offset_m.y - puff->ground_m) / radius_m);
            // Fine dust is paler than the ground that it came from.
            colours.emplace_back(puff->solid ? 0.55F * puff->colour : glm::pow(puff->colour, Vec3(0.8F)), opacity);
        }
    }
    GpuMesh mesh;
    mesh.set_attribute(0, positions_m);
    mesh.set_attribute(1, shapes);
    mesh.set_attribute(2, colours);
    pass.programs.use("dust.glsl");
    begin_blending();
    mesh.draw_unindexed();
    end_blending();
}

} // namespace crumple::render
