#include "core/failure.hpp"
#include "render/pictures/studio.hpp"

#include <crumple/terrain.hpp>
#include <crumple/tools/pictures.hpp>

#include <algorithm>

namespace crumple {

using namespace render;

namespace {

constexpr Rect views{0, heading_px, 1600, 900};
constexpr float lens_rad = 0.75F;

// Largest first.
std::vector<Crater> two_largest(const TerrainGround& ground) {
    std::vector<Crater> found;
    for (const auto& tile : ground.tiles) {
        for (const Crater& crater : tile->craters) {
            if (std::ranges::find(found, crater) != found.end()) continue;
            found.insert(std::ranges::upper_bound(found, crater.radius_m, std::greater(), &Crater::radius_m), crater);
            if (found.size() > 2) found.pop_back();
        }
    }
    return found;
}

// From a place on the road if there is one, and as far from the cars as may be.
Camera standing_by(const Frame& frame, const Crater& crater, float radii, float eye_m) {
    constexpr int places = 16;
    constexpr float clear_m = 5;
    const TerrainGround& ground = *frame.terrain->ground;
    const float level_m = ground.plan->height_at_m(crater.centre_m);
    Camera best{.target_m = {crater.centre_m.x, level_m - 0.1F * crater.radius_m, crater.centre_m.y},
                .vertical_fov_rad = lens_rad};
    float best_score = -infinity;
    for (int place = 0; place < places; ++place) {
        const Vec3 back = looking_from(2 * pi * (static_cast<float>(place) + 0.5F) / places, 0);
        const Vec2 at_m = crater.centre_m + Vec2(back.x, back.z) * (radii * crater.radius_m);
        const Vec3 position_m(at_m.x, ground.plan->height_at_m(at_m) + eye_m, at_m.y);
        float score = ground.plan->paving(ground.plan->cell_at(at_m)) == Paving::asphalt ? 1 : 0;
        for (const CarView& car : frame.cars)
            score += std::min(glm::distance(car.pose.position_m, position_m) - clear_m, 0.0F);
        if (score <= best_score) continue;
        best_score = score;
        best.position_m = position_m;
    }
    return best;
}

} // namespace

Result<Image> draw_crater_sheet(const std::string& title, const Frame& frame) {
    const std::vector<Crater> shown = frame.terrain ? two_largest(*frame.terrain->ground) : std::vector<Crater>();
    if (shown.empty()) return Error{"there is no crater to draw"};
    return catch_failure("", [&] {
        Studio studio(views.width, views.y + views.height);
        studio.heading(title);
        int cell = 0;
        const auto shoot = [&](const Camera& camera, const char* caption) {
            const Rect box = views.cell(cell % 2, 2, cell / 2, 2);
            studio.shoot(box, frame, camera, cell++ % 2 == 0 ? Shoulder::right : Shoulder::left);
            studio.canvas.caption(box, caption);
        };
        const Crater& first = shown.front();
        const Crater& second = shown.back();
        shoot(standing_by(frame, first, 2.4F, 1 + 0.25F * first.radius_m), "From the street");
        shoot(standing_by(frame, second, 2.1F, 1 + 0.3F * second.radius_m),
              shown.size() > 1 ? "Another crater" : "Nearer");
        shoot(standing_by(frame, second, 1.5F, 0.7F), "At the edge");
        shoot(standing_by(frame, first, 1.5F, 4.5F * first.radius_m), "From above");
        return std::move(studio.canvas).finish();
    });
}

} // namespace crumple
