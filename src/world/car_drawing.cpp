#include "lattice/skin_part.hpp"

#include <crumple/car_meshes.hpp>
#include <crumple/dent.hpp>
#include <crumple/own_renderer.hpp>

#include <algorithm>
#include <cstring>

namespace crumple {
namespace {

struct Buffers {
    std::vector<Vec3> positions;
    std::vector<Vec3> normals;
    std::vector<Vec4> tangents;
    std::vector<float> crumpling;
    std::vector<Vec4> built_tangents;
    std::vector<std::vector<std::uint32_t>> rewound; // by level of detail; empty where the model's own will do
};

bool is_sound(const Pose& pose) {
    const Quat& turn = pose.rotation;
    return is_finite(pose.position_m) && is_finite(Vec3(turn.x, turn.y, turn.z)) && std::isfinite(turn.w);
}

std::span<const Vec3> nodes_of(const CarView& car, int part) {
    return part < std::ssize(car.parts) && !car.parts[part].nodes_m.empty() ? car.parts[part].nodes_m : car.nodes_m;
}

bool is_same(std::span<const Vec3> some, std::span<const Vec3> others) {
    return some.size() == others.size() &&
           (some.empty() || std::memcmp(some.data(), others.data(), some.size_bytes()) == 0);
}

} // namespace

struct CarDrawing::State {
    SharedCarModel model;
    CarDrawingDef def;
    Conversion to_game;
    std::shared_ptr<const lattice::SkinTable> table;
    std::vector<Buffers> buffers;
    std::vector<DrawnMesh> meshes;
    Pose pose;
    std::vector<std::vector<Vec3>> part_nodes_m; // what each part was last bent by
    std::shared_ptr<const DentedMeshes> dents;
    std::vector<Vec3> node_rows;
    std::vector<int> changed_rows;
    SharedPaintMap paint;
    bool paint_is_clean = true;
    std::vector<PaintRect> paint_rects;

    void add_mesh(const CarMesh& mesh) {
        const std::size_t count = mesh.surface.positions.size();
        Buffers& made =
            buffers.emplace_back(Buffers{std::vector<Vec3>(count), std::vector<Vec3>(count), std::vector<Vec4>(count),
                                         std::vector<float>(count), mesh_tangents(*model, mesh)});
        if (to_game.reverses_winding()) {
            made.rewound = mesh.coarser_indices;
            made.rewound.insert(made.rewound.begin(), mesh.surface.indices);
            for (std::vector<std::uint32_t>& level : made.rewound) to_game.rewind(level);
        }
        straighten(mesh, made);
        convert(made);
        meshes.push_back({.positions = made.positions,
                          .normals = made.normals,
                          .tangents = made.tangents,
                          .crumpling = made.crumpling,
                          .indices = made.rewound.empty() ? mesh.surface.indices : std::as_const(made.rewound[0]),
                          .node_row = mesh.wheel < 0 ? 1 + mesh.part : 0});
    }

    static void straighten(const CarMesh& mesh, Buffers& out) {
        std::ranges::copy(mesh.surface.positions, out.positions.begin());
        std::ranges::copy(mesh.surface.normals, out.normals.begin());
        std::ranges::copy(out.built_tangents, out.tangents.begin());
        std::ranges::fill(out.crumpling, 0.0F);
    }

    void convert(Buffers& out) const {
        if (def.conventions == Conventions{.clockwise = def.conventions.clockwise}) return;
        // A local copy, which the compiler knows that no store changes.
        const Conversion conversion = to_game;
        for (Vec3& position : out.positions) position = conversion.point(position);
        for (Vec3& normal : out.normals) normal = conversion.direction(normal);
        for (Vec4& tangent : out.tangents) tangent = conversion.tangent(tangent);
    }

    Status check(const CarView& car) const {
        if (car.model != model) return Error{"this view is of another model than the drawing's"};
        const std::size_t node_count = model->lattice.nodes.size();
        for (int part = 0; part < std::ssize(part_nodes_m); ++part) {
            const std::span<const Vec3> nodes_m = nodes_of(car, part);
            if (is_same(nodes_m, part_nodes_m[part])) continue;
            if (!nodes_m.empty() && nodes_m.size() != node_count)
                return Error{"the view has another number of nodes than its model"};
            if (!std::ranges::all_of(nodes_m, [](Vec3 node_m) { return is_finite(node_m); }))
                return Error{"a node of the view is not finite"};
        }
        if (car.dents && (car.dents->mesh.primitive_count() != std::ssize(meshes) ||
                          (!car.dents->node_shifts_m.empty() && car.dents->node_shifts_m.size() != node_count)))
            return Error{"the view's dents are those of another model"};
        const auto is_sound_wheel = [](const WheelView& wheel) {
            return is_sound(wheel.hub) && std::isfinite(wheel.spin_rad);
        };
        if (!is_sound(car.pose) || !std::ranges::all_of(car.parts, is_sound, &PartView::pose) ||
            !std::ranges::all_of(car.wheels, is_sound_wheel))
            return Error{"a pose in the view is not finite"};
        return {};
    }

    void place(const CarView& car) {
        pose = to_game.pose(car.pose);
        for (std::size_t index = 0; index < meshes.size(); ++index) {
            meshes[index].pose = to_game.pose(mesh_pose(car, model->meshes[index]));
            meshes[index].shown = is_shown(car, model->meshes[index]);
        }
    }

    void skin(const CarView& car, int part, bool is_bent_anew, std::optional<lattice::Skinner>& skinner) {
        const std::span<const Vec3> nodes_m = nodes_of(car, part);
        for (int index = 0; index < std::ssize(meshes); ++index) {
            const CarMesh& mesh = model->meshes[index];
            if (mesh.wheel >= 0 || mesh.part != part) continue;
            const bool is_dented = car.dents && car.dents->mesh.is_dented(index);
            const bool is_dented_anew = car.dents != dents && (is_dented || (dents && dents->mesh.is_dented(index)));
            if (!is_bent_anew && !is_dented_anew) continue;
            Buffers& out = buffers[index];
            if (nodes_m.empty()) {
                straighten(mesh, out);
            } else {
                if (!skinner) skinner.emplace(*model, *table, nodes_m, def.simd);
                skinner->bend(index, {out.positions, out.normals, out.crumpling, out.tangents, out.built_tangents});
            }
            if (is_dented) {
                std::ignore = car.dents->mesh.add_to(index, out.positions, out.normals, out.crumpling);
                std::ranges::transform(out.normals, out.tangents, out.tangents.begin(), lattice::tangent_across);
            }
            convert(out);
            meshes[index].changed = true;
        }
    }

    void write_row(const CarView& car, int part) {
        const std::vector<LatticeNode>& built = model->lattice.nodes;
        const std::span<const Vec3> nodes_m = nodes_of(car, part);
        const bool adds_dents = car.dents && !car.dents->node_shifts_m.empty() &&
                                (part >= std::ssize(car.parts) || car.parts[part].nodes_m.empty());
        bool differs = false;
        for (std::size_t node = 0; node < built.size(); ++node) {
            Vec3 node_m = nodes_m.empty() ? built[node].position_m : nodes_m[node];
            if (adds_dents) node_m += car.dents->node_shifts_m[node];
            Vec3& kept = node_rows[(1 + part) * built.size() + node];
            differs = differs || kept != to_game.point(node_m);
            kept = to_game.point(node_m);
        }
        if (differs) changed_rows.push_back(1 + part);
    }

    void bend(const CarView& car) {
        for (DrawnMesh& mesh : meshes) mesh.changed = false;
        changed_rows.clear();
        std::optional<lattice::Skinner> body;
        for (int part = 0; part < std::ssize(part_nodes_m); ++part) {
            const std::span<const Vec3> nodes_m = nodes_of(car, part);
            const bool is_bent_anew = !is_same(nodes_m, part_nodes_m[part]);
            if (!is_bent_anew && car.dents == dents) continue;
            part_nodes_m[part].assign(nodes_m.begin(), nodes_m.end());
            if (def.skinning == Skinning::gpu) {
                write_row(car, part);
            } else {
                std::optional<lattice::Skinner> own;
                skin(car, part, is_bent_anew, nodes_m.data() == car.nodes_m.data() ? body : own);
            }
        }
        dents = car.dents;
    }

    void repaint(const SharedPaintMap& newest) {
        paint_rects.clear();
        if (newest ? newest == paint : paint_is_clean) return;
        const SharedPaintMap after =
            newest
                ? newest
                : std::make_shared<const PaintMap>(PaintMap{paint->size, decltype(paint->tiles)(paint->tiles.size())});
        paint_rects = changed_rects(paint.get(), *after);
        paint = after;
        paint_is_clean = !newest;
    }
};

Result<CarDrawing> CarDrawing::create(const SharedCarModel& model, const CarDrawingDef& def) {
    if (!model) return Error{"a drawing needs a car's model"};
    if (Status valid = validate_conventions(def.conventions); !valid) return valid.error();
    if (def.skinning != Skinning::cpu && def.skinning != Skinning::gpu) return Error{"skinning must be cpu or gpu"};
    auto state = std::make_unique<State>(State{model, def, Conversion::to_game(def.conventions)});
    state->buffers.reserve(model->meshes.size());
    for (const CarMesh& mesh : model->meshes) state->add_mesh(mesh);
    state->part_nodes_m.resize(model->parts.size());
    if (def.skinning == Skinning::cpu) {
        state->table = lattice::shared_skin_table(model);
        state->table->prepare_reliefs(*model);
    } else {
        for (int row = 0; row <= std::ssize(model->parts); ++row) {
            for (const LatticeNode& node : model->lattice.nodes)
                state->node_rows.push_back(state->to_game.point(node.position_m));
            state->changed_rows.push_back(row);
        }
    }
    state->place({.model = model});
    return CarDrawing(std::move(state));
}

CarDrawing::CarDrawing(std::unique_ptr<State> state) : state_(std::move(state)) {}
CarDrawing::CarDrawing(CarDrawing&& other) noexcept = default;
CarDrawing& CarDrawing::operator=(CarDrawing&& other) noexcept = default;
CarDrawing::~CarDrawing() = default;

Status CarDrawing::update(const CarView& car) {
    if (Status checked = state_->check(car); !checked) return checked;
    state_->place(car);
    state_->bend(car);
    state_->repaint(car.paint);
    return {};
}

const SharedCarModel& CarDrawing::model() const {
    return state_->model;
}

Pose CarDrawing::pose() const {
    return state_->pose;
}

std::span<const DrawnMesh> CarDrawing::meshes() const {
    return state_->meshes;
}

std::span<const std::uint32_t> CarDrawing::indices(int mesh, int level) const {
    if (mesh < 0 || mesh >= std::ssize(state_->meshes)) return {};
    const auto& coarser = state_->model->meshes[mesh].coarser_indices;
    const int chosen = std::clamp(level, 0, static_cast<int>(coarser.size()));
    if (chosen == 0) return state_->meshes[mesh].indices;
    if (state_->to_game.reverses_winding()) return state_->buffers[mesh].rewound[chosen];
    return coarser[chosen - 1];
}

std::span<const Vec3> CarDrawing::node_rows() const {
    return state_->node_rows;
}

std::span<const int> CarDrawing::changed_node_rows() const {
    return state_->changed_rows;
}

const SharedPaintMap& CarDrawing::paint() const {
    return state_->paint;
}

std::span<const PaintRect> CarDrawing::changed_paint_rects() const {
    return state_->paint_rects;
}

} // namespace crumple
