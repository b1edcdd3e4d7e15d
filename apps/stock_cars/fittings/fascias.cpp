#include "fittings/fittings.hpp"
#include "fittings/number_plate.hpp"
#include "geometry/shapes.hpp"

#include <algorithm>
#include <cmath>

namespace crumple::stock {
namespace {

constexpr float stripe_lift_m = 0.003F;
constexpr float behind_lens_m = -0.009F;
constexpr float stripe_step_m = 0.05F;

class FasciaFitter {
public:
    FasciaFitter(Assembly& car, const Body& body, End end)
        : car_(car), body_(body), surface_(body.surface), end_(end) {}

    void fit(const Fascia& fascia) {
        for (const Intake& intake : fascia.intakes) add_bars(intake);
        for (const Stripe& stripe : fascia.stripes) add_stripe(stripe);
        for (const Vec2 centre : fascia.projectors) add_projector(centre);
        add_badge(fascia.badge_height_m);
        add_plate(fascia.plate_height_m);
        add_lamp_socket(fascia.lamp);
    }

private:
    Vec3 lifted(Vec2 drawn, float lift_m) const {
        const Vec3 point = surface_.from_wrap(end_, drawn);
        return point + lift_m * surface_.normal(point);
    }
    std::string node_at(Vec2 drawn) const { return body_.panel_at(surface_.from_wrap(end_, drawn)).node; }
    bool in_lamp(Vec2 drawn) const { return body_.panel_at(surface_.from_wrap(end_, drawn)).build == Build::lamp; }
    // The wrap view is seen from outside at the front, and from inside at the rear.
    Mesh outward_loft(const Rows& rows) const { return end_ == End::front ? loft(rows) : flipped(loft(rows)); }
    // Turns a mesh that faces +z to face out of this end.
    Mesh facing_out(const Mesh& mesh) const { return end_ == End::front ? mesh : turned(mesh, y_axis, pi); }

    void add_bars(const Intake& intake) {
        constexpr float scan_step_m = 0.004F;
        constexpr float bar_step_m = 0.09F;
        const auto [lowest, highest] = std::ranges::minmax(intake.outline.points(), {}, [](Vec2 p) { return p.y; });
        const int gaps = int(std::round((highest.y - lowest.y) / intake.bar_pitch_m));
        const float half_height_m = 0.16F * intake.bar_pitch_m;
        for (int bar = 1; bar < gaps; ++bar) {
            const float y = glm::mix(lowest.y, highest.y, float(bar) / gaps);
            float first = infinity;
            float last = 0;
            for (int i = 0; i * scan_step_m < 1.3F; ++i) {
                if (intake.outline.distance({i * scan_step_m, y}) > 0) continue;
                last = i * scan_step_m;
                first = std::min(first, last);
            }
            if (first >= last) continue;
            const int steps = int(std::ceil((last - first) / bar_step_m));
            Rows rows(3);
            for (int step = 0; step <= steps; ++step) {
                const float u = glm::mix(first, last, float(step) / steps);
                rows[0].push_back(lifted({u, y - half_height_m}, -0.008F));
                rows[1].push_back(lifted({u, y + half_height_m}, -0.01F));
                rows[2].push_back(lifted({u, y + half_height_m}, -panel_thickness_m));
            }
            car_.add_pair(node_at({0.5F * (first + last), y}), intake.bars, outward_loft(rows));
        }
    }

    // Each piece goes to the panel under it, so that a light bar parts where the boot opens.
    void add_stripe(const Stripe& stripe) {
        const std::vector<Vec2> corners = rounded_path(stripe.path, false);
        std::vector<Vec2> path{corners.front()};
        for (std::size_t i = 1; i < corners.size(); ++i) {
            const int steps = int(std::ceil(glm::distance(corners[i - 1], corners[i]) / stripe_step_m));
            for (int step = 1; step <= steps; ++step)
                path.push_back(glm::mix(corners[i - 1], corners[i], float(step) / steps));
        }
        const float lift_m = in_lamp(0.5F * (path[0] + path[1])) ? behind_lens_m : stripe_lift_m;
        Rows rows(2);
        std::string node = node_at(0.5F * (path[0] + path[1]));
        for (std::size_t i = 0; i < path.size(); ++i) {
            const Vec2 next = path[std::min(i + 1, path.size() - 1)];
            const Vec2 along = glm::normalize(next - path[i == 0 ? 0 : i - 1]);
            Vec2 across = 0.5F * stripe.width_m * Vec2(-along.y, along.x);
            if (path[i].x == 0) across.x = 0;
            rows[0].push_back(lifted(path[i] - across, lift_m));
            rows[1].push_back(lifted(path[i] + across, lift_m));
            const std::string next_node = i + 1 < path.size() ? node_at(0.5F * (path[i] + next)) : "";
            if (next_node == node) continue;
            car_.add_pair(node, stripe.finish, outward_loft(rows));
            rows = {{rows[0].back()}, {rows[1].back()}};
            node = next_node;
        }
    }

    // A ring or dome on the skin, through a profile of (radius, lift).
    Mesh boss(Vec2 centre, const std::vector<Vec2>& profile) const {
        constexpr int segments = 12;
        Rows rows;
        for (const Vec2 level : profile) {
            std::vector<Vec3>& ring = rows.emplace_back();
            for (int i = 0; i <= segments; ++i) {
                const float angle = 2 * pi * (i % segments) / segments;
                ring.push_back(lifted(centre + level.x * Vec2(std::cos(angle), std::sin(angle)), level.y));
            }
        }
        return outward_loft(rows);
    }

    void add_projector(Vec2 centre) {
        const std::string node = node_at(centre);
        const float top_m = in_lamp(centre) ? behind_lens_m + 0.004F : 0.008F;
        car_.add_pair(node, Finish::chrome,
                      boss(centre, {{0.036F, top_m - 0.028F}, {0.029F, top_m}, {0.02F, top_m - 0.006F}}));
        car_.add_pair(node, Finish::white_light, boss(centre, {{0.02F, top_m - 0.006F}, {0, top_m}}));
    }

    // Two chevrons, like a folded sheet.
    void add_badge(float height_m) {
        const std::string node = node_at({0.01F, height_m});
        for (const float y : {height_m - 0.014F, height_m + 0.014F}) {
            const Rows rows{{lifted({0, y - 0.019F}, 0.006F), lifted({0.045F, y + 0.002F}, 0.004F)},
                            {lifted({0, y - 0.002F}, 0.006F), lifted({0.045F, y + 0.019F}, 0.004F)}};
            car_.add_pair(node, Finish::alloy, outward_loft(rows));
        }
    }

    void add_plate(float height_m) {
        const std::string node = node_at({0.01F, height_m});
        const Vec3 top = surface_.from_wrap(end_, {0, height_m + 0.5F * plate_size_m.y});
        const Vec3 bottom = surface_.from_wrap(end_, {0, height_m - 0.5F * plate_size_m.y});
        const float tilt_rad = sign_of(end_) * std::atan2(top.z - bottom.z, plate_size_m.y);
        const Vec3 centre = surface_.from_wrap(end_, {0, height_m});
        car_.add(node, Finish::lettered_plate, moved(facing_out(turned(number_plate(), x_axis, tilt_rad)), centre));
        car_.declare(end_ == End::front ? "socket_plate_front" : "socket_plate_rear", node, centre);
    }

    void add_lamp_socket(const Outline& lamp) {
        const std::string name = end_ == End::front ? "headlamp_left" : "tail_lamp_left";
        car_.declare("socket_" + name, name, surface_.from_wrap(end_, lamp.centre()));
    }

    Assembly& car_;
    const Body& body_;
    const Surface& surface_;
    End end_;
};

} // namespace

void add_fascias(Assembly& car, const Body& body) {
    FasciaFitter(car, body, End::front).fit(body.surface.design().front);
    FasciaFitter(car, body, End::rear).fit(body.surface.design().rear);
}

} // namespace crumple::stock
