// Each clue is from -1 to 1, and positive when it puts the front towards +Z.
#include "bake/understand/facing.hpp"

#include <algorithm>

namespace crumple::bake {
namespace {

float clue(float evidence) {
    return std::clamp(evidence, -1.0F, 1.0F);
}

float names_clue(const Scene& scene, const Silhouette& shape) {
    std::vector<Vec2> moments(scene.meshes.size(), Vec2(0)); // area times place, and area
    for (const Patch& piece : scene.pieces) {
        moments[scene.faces[piece.faces[0]].mesh] += piece.area * Vec2(2 * shape.share_at(piece.centroid.z) - 1, 1);
    }
    float sum = 0;
    for (std::size_t mesh = 0; mesh < moments.size(); ++mesh) {
        if (!(std::abs(moments[mesh].x) > 0.25F * moments[mesh].y)) continue;
        const float end = moments[mesh].x > 0 ? 1 : -1;
        if (scene.meshes[mesh].hinted(Hint::front)) sum += end;
        if (scene.meshes[mesh].hinted(Hint::rear)) sum -= end;
    }
    return clue(sum / 3);
}

// Red lamps face backwards everywhere in the world.
float red_lamps_clue(const Scene& scene, const Patch& body, const Palette& palette, const Silhouette& shape) {
    const Paint paint = find_paint(scene, palette, body);
    FaceIds behind_covers = body.faces;
    std::erase_if(behind_covers,
                  [&](std::uint32_t face) { return palette.see_through(face) && !is_red(palette.tone(face)); });
    const auto red_share = [&](Side side) {
        const DepthView view(scene, behind_covers, body.bounds, side);
        float count = 0;
        for (const auto& [point, face] : view.hits()) {
            const float share = shape.share_at(point.z);
            if ((side == Side::front ? 1 - share : share) > 0.2F) continue;
            const Tone tone = palette.tone(face, point);
            const bool painted = scene.mesh_of(face).mesh->material == paint.material && is_red(paint.tone);
            if (is_red(tone) && !painted) ++count;
        }
        return count / static_cast<float>(view.columns() * view.rows());
    };
    const float ahead = red_share(Side::front);
    const float behind = red_share(Side::back);
    constexpr float speck = 0.003F;
    return (behind - ahead) / (behind + ahead + speck);
}

// Front wheels are the steered ones; rear ones may be larger, doubled or in tandem.
float wheels_clue(const std::vector<Disc>& wheels) {
    const auto [back, ahead] = std::ranges::minmax(wheels, {}, [](const Disc& wheel) { return wheel.centre.z; });
    const float middle = 0.5F * (back.centre.z + ahead.centre.z);
    float sum = 0;
    for (const Disc& wheel : wheels) {
        const float end = wheel.centre.z > middle ? 1 : -1;
        if (std::abs(wheel.axis.z) > 0.07F) sum += 0.5F * end;
        sum -= (wheel.dual ? 0.9F : 0.4F) * end;
    }
    return clue(sum + 0.4F * clue((back.radius / ahead.radius - 1) / 0.05F) +
                0.4F * clue((back.width / ahead.width - 1) / 0.15F));
}

float overhang_clue(const Silhouette& shape, const std::vector<Disc>& wheels) {
    Bounds hubs;
    for (const Disc& wheel : wheels) hubs.add(wheel.centre);
    return clue((shape.share_at(hubs.centre().z) - 0.5F) / 0.04F);
}

// A bed is hollow, or long and much lower than any bonnet. A racing car's nose may be either, but the car is low.
float load_bed_clue(const Silhouette& shape) {
    if (shape.size().y < 0.75F * shape.size().x) return 0;
    const auto bed = [&](float end, float inward) {
        const auto at = [&](float share) { return end + inward * share; };
        const float hollow = (shape.mean_hollow(at(0.07F), at(0.23F)) - 0.06F) / 0.08F;
        const float flat =
            (0.52F - std::max(shape.mean_height(at(0.05F), at(0.3F)), shape.mean_height(at(0.3F), at(0.4F)))) / 0.08F;
        return std::clamp(std::max(hollow, flat), 0.0F, 1.0F);
    };
    return bed(0, 1) - bed(1, -1);
}

// The driver must see over the bonnet, so it is lower than the tail, and the roof sits well back.
float bonnet_clue(const Silhouette& shape) {
    const float lower = (shape.mean_height(0.03F, 0.2F) - shape.mean_height(0.8F, 0.97F)) / 0.1F;
    const float set_back = (1 - shape.roof_front() - shape.roof_rear()) / 0.12F;
    return 0.6F * clue(lower) + 0.4F * clue(set_back);
}

// A windscreen is raked, whereas the back of a cab, a van or a hatchback drops sharply.
float rake_clue(const Silhouette& shape) {
    const auto drop = [&](float from, float direction) {
        const float to = from + direction * 0.05F;
        return shape.height_at(from - direction * 0.01F) - (to < 0 || to > 1 ? 0.4F : shape.height_at(to));
    };
    return clue((drop(shape.roof_rear(), -1) - drop(shape.roof_front(), 1)) / 0.15F);
}

// Mirrors stand out from both sides, ahead of the middle of the roof.
float mirrors_clue(const Scene& scene, const Patch& body, const Silhouette& shape) {
    const Vec3 size = shape.size();
    float sum = 0;
    for (const Side side : {Side::left, Side::right}) {
        const DepthView view(scene, body.faces, body.bounds, side);
        const int span = view.columns() / 20;
        const int drop = view.rows() / 5;
        float best = 0.04F * size.x;
        float place = 0;
        for (int row = 0; row < view.rows(); ++row) {
            const auto reach = [&](int column) {
                if (column < 0 || column >= view.columns()) return 0.0F;
                const DepthView::Hit hit = view.at(column, row);
                return hit.face < 0 ? 0 : hit.point.x * (side == Side::left ? 1.0F : -1.0F);
            };
            for (int column = 0; column < view.columns(); ++column) {
                const Vec3 point = view.at(column, row).point;
                // What stands out near the end of a low car is the end plate of a wing.
                const float from_end = 0.5F - std::abs(shape.share_at(point.z) - 0.5F);
                if (point.y < 0.5F * size.y || reach(column) < 0.48F * size.x || (from_end < 0.15F && size.y < size.x))
                    continue;
                const DepthView::Hit below = view.at(column, std::max(0, row - drop));
                const float flank = below.face < 0 ? 0 : std::abs(below.point.x);
                const float prominence =
                    reach(column) - std::max({reach(column - span), reach(column + span), flank, 0.42F * size.x});
                if (prominence <= best) continue;
                best = prominence;
                place = shape.share_at(point.z) - 0.5F * (shape.roof_front() + shape.roof_rear());
            }
        }

        // A door handle stands out a little, too.
        sum += 0.5F * clue(place / 0.08F) * clue((best / size.x - 0.03F) / 0.05F);
    }
    return sum;
}

// A steering wheel is alone on its side of the car, and its face tilts up towards the driver.
float steering_wheel_clue(const Silhouette& shape, const std::vector<Disc>& discs) {
    const Vec3 size = shape.size();
    for (const Disc& disc : discs) {
        const Vec3 place(std::abs(disc.centre.x) / size.x, disc.centre.y / size.y, shape.share_at(disc.centre.z));
        const bool placed = Bounds{{0.1F, 0.35F, 0.2F}, {0.33F, 0.8F, 0.8F}}.contains(place);
        const bool sized = disc.radius > 0.065F * size.x && disc.radius < 0.14F * size.x && disc.width < disc.radius;
        const bool tilted =
            std::abs(disc.axis.x) < 0.2F && std::abs(disc.axis.y) > 0.12F && std::abs(disc.axis.z) > 0.3F;
        const auto mirrors_it = [&](const Disc& other) {
            return glm::distance(other.centre * Vec3(-1, 1, 1), disc.centre) < 0.2F * disc.radius;
        };
        if (placed && sized && tilted && std::ranges::none_of(discs, mirrors_it))
            return disc.axis.y * disc.axis.z < 0 ? 1 : -1;
    }
    return 0;
}

} // namespace

float evidence_for_facing(const Scene& scene, const Patch& body, const Palette& palette,
                          const std::vector<Disc>& wheels, const std::vector<Disc>& other_discs) {
    const Silhouette shape(scene, body, wheels);
    const float load_bed = load_bed_clue(shape);
    // A load bed is lower than the bonnet, and pushes the cab forward.
    const float bonnet = bonnet_clue(shape) * (1 - std::abs(load_bed));

    return 2.5F * red_lamps_clue(scene, body, palette, shape) + 2.5F * wheels_clue(wheels) + 2.5F * load_bed +
           2 * names_clue(scene, shape) + 2 * bonnet + 2 * mirrors_clue(scene, body, shape) +
           2 * steering_wheel_clue(shape, other_discs) + rake_clue(shape) + 0.7F * overhang_clue(shape, wheels);
}

} // namespace crumple::bake
