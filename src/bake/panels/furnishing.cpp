#include "bake/panels/insides.hpp"
#include "bake/panels/room.hpp"

#include <algorithm>

namespace crumple::bake::panels {
namespace {

constexpr float far_m = 100;
constexpr float bulkhead_m = 0.1F;
constexpr float lip_m = 0.02F; // by which a well is smaller than its opening

// A box with its twelve edges bevelled. Its top lies `lean_m` behind its bottom.
void add_block(Mesh& mesh, const Bounds& box, float lean_m = 0) {
    const Vec3 half = 0.5F * box.size();
    const float bevel_m = std::min(0.035F, 0.45F * std::min({half.x, half.y, half.z}));
    const auto point = [&](Vec3 signs, int face_axis) {
        Vec3 offset = half - bevel_m;
        offset[face_axis] = half[face_axis];
        offset *= signs;
        return offset - Vec3(0, 0, 0.5F * lean_m * offset.y / half.y);
    };
    const auto add = [&](Vec3 a, Vec3 b, Vec3 c) {
        if (glm::dot(glm::cross(b - a, c - a), a) < 0) std::swap(b, c);
        add_flat_triangle(mesh, {box.centre() + a, box.centre() + b, box.centre() + c});
    };
    const auto flipped = [](Vec3 signs, int axis) {
        signs[axis] = -signs[axis];
        return signs;
    };
    for (int corner = 0; corner < 8; ++corner) {
        const Vec3 signs = 2.0F * Vec3(Cell(corner % 2, corner / 2 % 2, corner / 4)) - 1.0F;
        add(point(signs, 0), point(signs, 1), point(signs, 2));
        for (int axis = 0; axis < 3; ++axis) {
            const int u = (axis + 1) % 3;
            const int v = (axis + 2) % 3;
            // Half of the face across `axis`, and half of the bevel along it.
            if (signs[u] == signs[v])
                add(point(signs, axis), point(flipped(signs, u), axis), point(flipped(signs, v), axis));
            add(point(signs, u), point(signs, v), point(flipped(signs, axis), signs[axis] > 0 ? u : v));
        }
    }
}

// The part of a box between two places in it, each coordinate from 0 to 1.
Bounds within(const Bounds& box, Vec3 from, Vec3 to) {
    return {glm::mix(box.low, box.high, from), glm::mix(box.low, box.high, to)};
}

Bounds slice(float rear_m, float front_m, float top_m = far_m) {
    return {{-far_m, -far_m, rear_m}, {far_m, top_m, front_m}};
}

// What the artist put under the skin along a stretch of the car, as shares of its plan.
struct Contents {
    float floor = 0;
    float furniture = 0;
    float lowest_m = infinity; // of the furniture
};

class Furnisher {
public:
    Furnisher(const Body& body, const Layout& layout, const FaceTree& tree)
        : body_(body), layout_(layout), car_(layout.car), tree_(tree), room_(layout) {}

    std::vector<Addition> run() {
        const Panel* bonnet = panel("bonnet");
        const std::optional<Bounds> boot = rear_opening();
        const float firewall_m =
            bonnet != nullptr ? std::min(layout_.scuttle_m, bonnet->sheet.low.z + bulkhead_m) : layout_.scuttle_m;
        const Bounds cabin = slice(car_.cabin_rear_m, std::min(firewall_m - bulkhead_m, layout_.cabin_front_m));
        furnish_cabin(cabin, firewall_m);
        furnish_front(bonnet, firewall_m);
        furnish_rear(boot);
        for (int part = 1; part < static_cast<int>(body_.panels.size()); ++part) back_up(part);

        Mesh chassis = plan_.filled.empty() ? Mesh{} : room_.carve(plan_);
        chassis.name = "chassis";
        return {{std::move(chassis), Finish::chassis},
                {std::move(seats_), Finish::upholstery},
                {std::move(dashboard_), Finish::plastic},
                {std::move(engine_), Finish::cast_metal, MeshRole::engine},
                {std::move(engine_covers_), Finish::plastic, MeshRole::engine}};
    }

private:
    const Panel* panel(std::string_view name) const {
        const int part = body_.find_panel(name);
        return part < 0 ? nullptr : &body_.panels[part];
    }

    std::optional<Bounds> rear_opening() const {
        Bounds opening;
        for (const Panel& lid : body_.panels) {
            if (lid.part.kind == PartKind::boot || lid.is_back_door()) opening.add(lid.sheet);
        }
        return opening.empty() ? std::nullopt : std::optional(opening);
    }

    // The first face of the shell along a ray, if a viewer would see it.
    Hit shell_behind(Vec3 from_m, Vec3 direction, float reach_m) const {
        return tree_.cast(from_m, direction, reach_m, [&](int f) {
            const Face& face = body_.faces[f];
            return face.part == shell && body_.mesh_of(face).pane < 0 &&
                   (glm::dot(body_.area_normal(face), direction) < 0 ||
                    (body_.material_of(face).double_sided && body_.pieces[face.piece].role != MeshRole::trim));
        });
    }

    Contents survey(float rear_m, float front_m) const {
        constexpr int rows = 12;
        constexpr float under_skin_m = 0.05F;
        Contents found;
        for (int i = 0; i < rows * rows; ++i) {
            const Vec2 place = (Vec2(glm::ivec2(i % rows, i / rows)) + 0.5F) / static_cast<float>(rows);
            Vec3 at{(place.x - 0.5F) * layout_.half_width_m, 0, glm::mix(rear_m, front_m, place.y)};
            at.y = std::min(layout_.top_m(at.x, at.z) - under_skin_m, layout_.belt_m + 0.1F);
            const Hit hit = shell_behind(at, {0, -1, 0}, at.y);
            if (!hit) continue;
            found.floor += 1.0F / (rows * rows);
            if (hit.point_m.y < glm::mix(layout_.sill_m, at.y, 0.35F)) continue;
            found.furniture += 1.0F / (rows * rows);
            found.lowest_m = std::min(found.lowest_m, hit.point_m.y);
        }
        return found;
    }

    // The well under a lid, which reaches as far as the lid does.
    static Bounds well_under(const Bounds& lid) {
        Bounds well = lid.grown(-lip_m);
        well.low.y = -far_m;
        well.high.y = far_m;
        return well;
    }

    void furnish_front(const Panel* bonnet, float firewall_m) {
        const Contents contents = survey(firewall_m, layout_.bounds.high.z);
        if (bonnet != nullptr && (contents.furniture > 0.25F || (has_engine() && contents.floor > 0.6F))) return;
        plan_.filled.push_back(slice(firewall_m - bulkhead_m, far_m, waist_m_));
        plan_.filled.push_back(slice(layout_.scuttle_m, far_m));
        if (bonnet == nullptr) return;
        Bounds bay = well_under(bonnet->sheet);
        bay.low.z = std::max(bay.low.z, firewall_m);
        plan_.wells.push_back(bay);
        if (!car_.rear_engine) add_engine(bay);
    }

    void furnish_rear(const std::optional<Bounds>& boot) {
        constexpr float tailgate_height_m = 0.6F;
        const Contents contents = survey(layout_.bounds.low.z, car_.cabin_rear_m);
        if (boot && (car_.vehicle_class == VehicleClass::pickup ? !has_cut_parts() : contents.floor > 0.6F)) return;
        const bool closed_in = layout_.top_m(0, 0.5F * (layout_.bounds.low.z + car_.cabin_rear_m)) > layout_.belt_m;
        plan_.filled.push_back(slice(-far_m, car_.cabin_rear_m, waist_m_));
        if (!boot || car_.vehicle_class == VehicleClass::pickup) return;
        Bounds well = well_under(*boot);
        if (boot->size().y > tailgate_height_m && closed_in) well.high.z = far_m;
        well.high.z = std::min(well.high.z, car_.cabin_rear_m - bulkhead_m);
        plan_.wells.push_back(well);
        plan_.openings.push_back({{well.low.x, boot->low.y, -far_m},
                                  {well.high.x, far_m, std::max(well.high.z, boot->low.z + 3 * bulkhead_m)}});
        if (car_.rear_engine) add_engine(well);
    }

    void furnish_cabin(const Bounds& cabin, float firewall_m) {
        const Contents contents = survey(cabin.low.z, cabin.high.z);
        // Many game cars have a false floor just under the windows, with the tops of seats on it. Ours go beneath that.
        const bool false_floor = contents.furniture > 0.9F;
        const bool has_seats = contents.furniture > 0.1F && !false_floor;
        if (has_seats && contents.floor > 0.5F) return;
        if (false_floor) waist_m_ = ceiling_m_ = std::min(waist_m_, contents.lowest_m - lip_m);
        plan_.filled.push_back(slice(cabin.low.z - bulkhead_m, firewall_m, waist_m_));
        plan_.wells.push_back(cabin);

        for (const Panel& door : body_.panels) {
            if (door.part.kind != PartKind::door || door.is_back_door()) continue;
            Bounds opening = door.sheet.grown(-lip_m);
            opening.low.x = door.outward.x > 0 ? 0 : -far_m;
            opening.high.x = door.outward.x > 0 ? far_m : 0;
            opening.low.y = std::max(opening.low.y, room_.floor_m(0, opening.centre().z));
            opening.high.y = far_m;
            opening.high.z = std::min(opening.high.z, cabin.high.z);
            // Wheel wells stay.
            for (const Arch& arch : layout_.arches) {
                if (opening.low.y > arch.y_m + arch.radius_m) continue;
                if (arch.z_m > opening.centre().z)
                    opening.high.z = std::min(opening.high.z, arch.z_m - arch.radius_m - lip_m);
                if (arch.z_m < opening.centre().z)
                    opening.low.z = std::max(opening.low.z, arch.z_m + arch.radius_m + lip_m);
            }
            plan_.openings.push_back(opening);
        }
        if (has_seats) return;
        add_dashboard(cabin.high.z);
        add_seats(cabin);
    }

    // A bumper or a fender with nothing behind it gets a piece of chassis, also on a car that has the rest.
    void back_up(int part) {
        const Panel& sheet = body_.panels[part];
        // Behind a modelled part, whatever the artist left in view will do.
        const float reach_m = sheet.part.origin == PartOrigin::cut ? 0.7F : far_m;
        if (sheet.part.kind != PartKind::bumper && sheet.part.kind != PartKind::fender) return;
        const View view = sheet.part.kind == PartKind::bumper ? end_view(sheet.outward.z) : side_view(sheet.outward.x);
        int rays = 0;
        int open = 0;
        for (const Sight& sight : layout_.views.sights(view)) {
            if (sight.piece < 0 || !sheet.sheet.contains(sight.point_m) ||
                room_.clearance_m(sight.point_m - 0.15F * sheet.outward) < 0)
                continue;
            ++rays;
            const auto blocks = [&](int f) {
                const Face& face = body_.faces[f];
                return face.part != part &&
                       (body_.material_of(face).double_sided || glm::dot(body_.area_normal(face), sheet.outward) > 0);
            };
            if (!tree_.cast(sight.point_m - lip_m * sheet.outward, -sheet.outward, reach_m, blocks)) ++open;
        }
        if (4 * open <= rays) return;
        Bounds backing = sheet.sheet;
        backing.add(sheet.sheet.centre() - 0.25F * sheet.outward);
        plan_.filled.push_back(backing);
    }

    // Shrinks a box towards a place in it until there is room for it.
    std::optional<Bounds> fitted(Bounds box, Vec3 anchor, Vec3 shrink) const {
        constexpr int attempts = 10;
        if (!glm::all(glm::greaterThan(box.size(), Vec3(0.05F)))) return std::nullopt;
        for (int attempt = 0; attempt < attempts; ++attempt) {
            if (room_.holds(box)) return box;
            box = within(box, shrink * anchor, 1.0F - shrink * (1.0F - anchor));
        }
        return std::nullopt;
    }

    bool has_cut_parts() const {
        return std::ranges::any_of(body_.panels, [](const Panel& lid) { return lid.part.origin == PartOrigin::cut; });
    }

    bool has_engine() const {
        return std::ranges::any_of(body_.pieces, [](const Piece& piece) { return piece.role == MeshRole::engine; });
    }

    void add_engine(const Bounds& bay) {
        if (has_engine()) return;
        const float length_m = std::min(0.62F * bay.size().z, 0.75F);
        const float z_m = glm::mix(bay.low.z, bay.high.z, 0.42F);
        const float half_m = std::min({0.36F * bay.size().x, layout_.arches.front().wheel_inner_m - 0.2F, 0.4F});
        const float top_m = std::min(layout_.top_m(0, z_m + 0.5F * length_m), layout_.top_m(0, z_m)) - 0.08F;
        const std::optional<Bounds> whole =
            fitted({{-half_m, room_.floor_m(0, z_m), z_m - 0.5F * length_m}, {half_m, top_m, z_m + 0.5F * length_m}},
                   {0.5F, 0.2F, 0.4F}, Vec3(0.07F));
        if (!whole) return;
        add_block(engine_, within(*whole, {0.2F, 0, 0.15F}, {1, 0.72F, 0.8F}));            // block
        add_block(engine_, within(*whole, {0.24F, 0.65F, 0.25F}, {0.96F, 0.9F, 0.7F}));    // head
        add_block(engine_, within(*whole, {0, 0.05F, 0.25F}, {0.25F, 0.55F, 0.75F}));      // gearbox
        add_block(engine_covers_, within(*whole, {0.3F, 0.86F, 0.32F}, {0.9F, 1, 0.63F})); // cam cover
        add_block(engine_covers_, within(*whole, {0, 0.6F, 0}, {0.22F, 0.92F, 0.5F}));     // air box
        for (const float x : {0.3F, 0.46F, 0.62F, 0.78F}) {                                // manifold
            add_block(engine_, within(*whole, {x, 0.4F, 0.66F}, {x + 0.1F, 0.84F, 1}));
        }
    }

    void add_dashboard(float front_m) {
        constexpr float depth_m = 0.3F;
        constexpr float height_m = 0.22F;
        const float half_m = layout_.half_width_m - bulkhead_m;
        const Bounds wanted{{-half_m, waist_m_ - height_m, front_m - depth_m}, {half_m, waist_m_, front_m}};
        if (const auto box = fitted(wanted, {0.5F, 0, 0.5F}, {0.04F, 0.05F, 0})) add_block(dashboard_, *box);
    }

    void add_seat(float x_m, float half_m, float back_m) {
        constexpr float cushion_m = 0.48F;
        constexpr float thick_m = 0.13F;
        constexpr float lean_m = 0.14F;
        const float floor_m = room_.floor_m(x_m, back_m + cushion_m);
        if (floor_m == infinity) return;
        const float hip_m = std::max(floor_m + thick_m, layout_.belt_m - 0.42F);
        const float shoulder_m = std::min({hip_m + 0.55F, glm::mix(layout_.belt_m, layout_.roof_m, 0.3F), ceiling_m_});
        const auto cushion = fitted({{x_m - half_m, floor_m, back_m}, {x_m + half_m, hip_m, back_m + cushion_m}},
                                    {0.5F, 1, 0.5F}, {0.05F, 0.03F, 0.03F});
        const auto back =
            fitted({{x_m - half_m, hip_m - lip_m, back_m - lean_m}, {x_m + half_m, shoulder_m, back_m + thick_m}},
                   {0.5F, 0, 1}, {0.05F, 0.04F, 0});
        if (!cushion || !back) return;
        add_block(seats_, *cushion);
        add_block(seats_, within(*back, {0, 0, 0.25F}, {1, 1, 0.75F}), lean_m);
        const Vec3 neck{x_m, back->high.y, back->low.z};
        const Bounds headrest{neck + Vec3(-0.11F, 0, 0), neck + Vec3(0.11F, 0.15F, 0.1F)};
        if (half_m < cushion_m && headrest.high.y < ceiling_m_ && room_.holds(headrest)) add_block(seats_, headrest);
    }

    void add_seats(const Bounds& cabin) {
        constexpr float legroom_m = 1.25F;
        constexpr float row_pitch_m = 0.85F;
        constexpr float behind_seat_m = 0.17F;
        const float last_m = cabin.low.z + behind_seat_m;
        const float first_m = std::max(cabin.high.z - legroom_m, last_m);
        const float inner_m = layout_.half_width_m - 1.5F * bulkhead_m;
        const float half_m = std::min(0.26F, 0.42F * inner_m);
        for (const float side : {1.0F, -1.0F}) add_seat(side * 0.55F * inner_m, half_m, first_m);
        if (car_.vehicle_class == VehicleClass::bus) {
            for (const float back_m : steps_down(first_m - row_pitch_m, last_m, row_pitch_m)) {
                for (const float side : {1.0F, -1.0F}) add_seat(side * 0.6F * inner_m, 0.36F * inner_m, back_m);
            }
        } else if (first_m - last_m > 0.7F * row_pitch_m && car_.vehicle_class != VehicleClass::van &&
                   car_.vehicle_class != VehicleClass::truck) {
            add_seat(0, 0.92F * inner_m, std::max(first_m - row_pitch_m, last_m));
        }
    }

    const Body& body_;
    const Layout& layout_;
    const CarModel& car_;
    const FaceTree& tree_;
    Room room_;
    float waist_m_ = layout_.belt_m; // above which the chassis would show through the windows
    float ceiling_m_ = infinity;     // of the seats
    ChassisPlan plan_;
    Mesh seats_{.name = "seats"};
    Mesh dashboard_{.name = "dashboard"};
    Mesh engine_{.name = "engine"};
    Mesh engine_covers_{.name = "engine_covers"};
};

} // namespace

std::vector<Addition> furnish(const Body& body, const Layout& layout, const FaceTree& tree) {
    return Furnisher(body, layout, tree).run();
}

} // namespace crumple::bake::panels
