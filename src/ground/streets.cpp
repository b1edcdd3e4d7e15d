// The street builder: roads, raised sidewalks, curbs, paint and what stands along them.
#include "ground/layout.hpp"
#include "ground/strips.hpp"

namespace crumple::ground {
namespace {

constexpr float sidewalk_rise_m = 0.12F;
constexpr float curb_rise_m = 0.13F;
constexpr float verge_m = 1.5F; // over which the ground falls back from a sidewalk
constexpr float line_width_m = 0.12F;
constexpr float shortest_line_m = 1.5F;
constexpr float edge_line_inset_m = 0.4F;
constexpr float crosswalk_width_m = 3;
constexpr float crosswalk_bar_m = 0.5F;
constexpr Vec3 yellow{0.62F, 0.42F, 0.05F};

// Distances along a street.
using Spans = std::vector<Vec2>;

void cut_out(Spans& spans_m, Vec2 gap_m) {
    if (gap_m.x >= gap_m.y) return;
    Spans kept_m;
    for (const Vec2 span_m : spans_m) {
        for (const Vec2 part_m :
             {Vec2(span_m.x, std::min(span_m.y, gap_m.x)), Vec2(std::max(span_m.x, gap_m.y), span_m.y)}) {
            if (part_m.y - part_m.x > 0.3F) kept_m.push_back(part_m);
        }
    }
    spans_m = std::move(kept_m);
}

class StreetBuilder {
public:
    StreetBuilder(Layout& layout, std::span<const StreetDef> streets, const StreetDef& street)
        : layout_(layout), streets_(streets), street_(street), road_(street.road) {}

    void add_curbs() {
        if (street_.sidewalk_m == 0) return;
        for (const float side : {-1.0F, 1.0F}) {
            const float aside_m = side * (road_.half_m.y + curb_width_m / 2);
            for (const Vec2 span_m : clear_spans(aside_m, curb_width_m)) add_curb(span_m, aside_m);
        }
    }

    void add_paint() {
        for (const float along_m : street_.crosswalks_m) {
            const int bars = static_cast<int>(street_.road.width_m / (2 * crosswalk_bar_m) - 0.25F);
            const float half_m = crosswalk_bar_m * (static_cast<float>(bars) - 0.5F);
            lay_marking(layout_.plan, {{place_m(along_m, -half_m), place_m(along_m, half_m), crosswalk_width_m},
                                       crosswalk_bar_m,
                                       crosswalk_bar_m});
        }
        if (street_.lanes == 0) return;
        const float edge_m = road_.half_m.y - edge_line_inset_m;
        for (int line = 0; line <= street_.lanes; ++line) {
            const float aside_m = edge_m * (2 * static_cast<float>(line) / static_cast<float>(street_.lanes) - 1);
            Spans spans_m = clear_spans(aside_m, 0);
            for (const float along_m : street_.crosswalks_m)
                cut_out(spans_m, along_m + Vec2(-1, 1) * (crosswalk_width_m / 2 + 0.6F));
            for (const Vec2 span_m : spans_m) {
                if (span_m.y - span_m.x < shortest_line_m) continue;
                Marking marking{{place_m(span_m.x, aside_m), place_m(span_m.y, aside_m), line_width_m}, 3};
                if (line > 0 && line < street_.lanes) marking.gap_m = 3;
                if (2 * line == street_.lanes) marking.colour = yellow;
                lay_marking(layout_.plan, marking);
            }
        }
    }

    void add_pieces() {
        add_row(street_.manhole_spacing_m, 0.3F * road_.half_m.y, {0.35F, 0.04F}, -0.03F, Vec3(0.045F, 0.04F, 0.036F),
                false);
        for (const float side : {-1.0F, 1.0F}) {
            add_row(street_.lamp_spacing_m, side * (road_.half_m.y + 0.8F), {0.07F, 6}, -0.1F,
                    Vec3(0.13F, 0.15F, 0.15F), true);
        }
    }

private:
    Vec2 place_m(float along_m, float aside_m) const {
        return street_.road.from_m + road_.along * along_m + road_.across() * aside_m;
    }

    Vec3 above_ground_m(Vec2 at_m, float rise_m) const {
        return {at_m.x, layout_.plan.height_at_m(at_m) + rise_m, at_m.y};
    }

    // Of a line along the street: where it is on the map and on no other road. Earlier roads count as wider.
    Spans clear_spans(float aside_m, float widening_m) const {
        const TerrainPlan& plan = layout_.plan;
        const glm::ivec2 cells = plan.tiles * tile_cells;
        const Rectangle map(Strip{plan.place_m({cells.x / 2, 0}), plan.place_m({cells.x / 2, cells.y}),
                                  static_cast<float>(plan.tiles.x) * tile_m});
        const Vec2 start_m = place_m(0, aside_m);
        const Vec2 on_map_m = map.crossing_m(start_m, road_.along);
        Spans spans_m{{std::max(on_map_m.x, 0.0F), std::min(on_map_m.y, 2 * road_.half_m.x)}};
        if (spans_m[0].y - spans_m[0].x < 0.3F) return {};
        for (const StreetDef& other : streets_) {
            if (&other == &street_) continue;
            const Rectangle road(other.road, {0, &other < &street_ && other.sidewalk_m > 0 ? widening_m : 0});
            cut_out(spans_m, road.crossing_m(start_m, road_.along));
        }
        return spans_m;
    }

    void add_curb(Vec2 span_m, float aside_m) {
        constexpr float straight_m = 0.02F;
        const int stones = std::max(static_cast<int>(std::round(span_m.y - span_m.x)), 1);
        const auto joint_m = [&](int joint) {
            const float along_m = glm::mix(span_m.x, span_m.y, static_cast<float>(joint) / static_cast<float>(stones));
            return above_ground_m(place_m(along_m, aside_m), curb_rise_m);
        };
        for (int first = 0; first < stones;) {
            const Vec3 from_m = joint_m(first);
            const float climb_m = joint_m(first + 1).y - from_m.y;
            int count = 1;
            while (count < most_run_stones && first + count < stones &&
                   std::abs(joint_m(first + count + 1).y - from_m.y - climb_m * static_cast<float>(count + 1)) <
                       straight_m)
                ++count;
            first += count;
            layout_.curbs.push_back({from_m, joint_m(first), count});
        }
    }

    void add_row(float spacing_m, float aside_m, Cylinder shape, float foot_m, Vec3 colour, bool solid) {
        if (spacing_m == 0) return;
        for (const Vec2 span_m : clear_spans(aside_m, 0)) {
            const int count = static_cast<int>(std::round((span_m.y - span_m.x) / spacing_m));
            for (int index = 0; index < count; ++index) {
                const Vec2 at_m = place_m(span_m.x + (static_cast<float>(index) + 0.5F) * spacing_m, aside_m);
                layout_.pieces.push_back({shape, {above_ground_m(at_m, foot_m + shape.height_m / 2)}, colour, solid});
            }
        }
    }

    Layout& layout_;
    std::span<const StreetDef> streets_;
    const StreetDef& street_;
    Rectangle road_;
};

// The step up from the road is as steep as the grid allows, and lies under the curb.
void raise_sidewalks(TerrainPlan& plan, std::span<const StreetDef> streets) {
    std::vector<float> shares(plan.heights_m.size());
    const auto change = [&](const Rectangle& rectangle, float margin_m, const auto& changed) {
        for_tiles_near(plan, rectangle, margin_m, [&](glm::ivec2 first) {
            for_each_in(first, first + tile_cells, [&](glm::ivec2 sample) {
                float& share = shares[sample.y * (plan.tiles.x * tile_cells + 1) + sample.x];
                share = changed(share, std::clamp(rectangle.distance_m(plan.place_m(sample)) / margin_m, 0.0F, 1.0F));
            });
        });
    };
    for (const StreetDef& street : streets) {
        if (street.sidewalk_m == 0) continue;
        change(Rectangle(street.road, {0, street.sidewalk_m}), verge_m,
               [](float share, float away) { return std::max(share, 1 - away); });
    }
    for (const StreetDef& street : streets) {
        change(Rectangle(street.road, {verge_m, 0}), terrain_cell_m,
               [](float share, float away) { return std::min(share, away); });
    }
    for (std::size_t sample = 0; sample < shares.size(); ++sample)
        plan.heights_m[sample] += sidewalk_rise_m * shares[sample];
}

} // namespace

void lay_streets(Layout& layout, std::span<const StreetDef> streets) {
    for (const StreetDef& street : streets) {
        const Strip& road = street.road;
        if (street.sidewalk_m > 0)
            lay_area(layout.plan,
                     {{road.from_m, road.to_m, road.width_m + 2 * street.sidewalk_m}, SurfaceId::concrete});
    }
    for (const StreetDef& street : streets) {
        lay_area(layout.plan, {street.road, street.surface});
        StreetBuilder builder(layout, streets, street);
        builder.add_curbs();
        builder.add_paint();
    }
    raise_sidewalks(layout.plan, streets);
    for (const StreetDef& street : streets) StreetBuilder(layout, streets, street).add_pieces();
}

} // namespace crumple::ground
