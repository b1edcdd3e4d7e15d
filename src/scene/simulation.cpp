#include "scene/derby/arena.hpp"
#include "scene/derby/run.hpp"

#include <crumple/dent.hpp>
#include <crumple/parts.hpp>
#include <crumple/replay.hpp>
#include <crumple/scene.hpp>
#include <crumple/terrain.hpp>
#include <crumple/zones.hpp>

#include <algorithm>
#include <cmath>

namespace crumple {
namespace {

WorldDef with_tasks(WorldDef def, TaskRunner* tasks) {
    def.tasks = tasks;
    return def;
}

// Every part and wheel may come off. Jolt's limits on pairs and contacts follow this one.
int body_limit_for(const Scene& scene) {
    std::size_t bodies = scene.props.size();
    for (const SceneCar& car : scene.cars) {
        if (car.def.model) bodies += car.def.model->parts.size() + car.def.model->wheels.size();
    }
    // Twice over, since a body in a heap has more than one contact.
    return std::max(JoltHostDef{}.body_limit, static_cast<int>(2 * bodies));
}

Error numbered(const char* kind, std::size_t index, const Error& error) {
    return {std::string(kind) + " " + std::to_string(index + 1) + ": " + error.message};
}

// Scripts and blasts go by the world's time alone, so that they carry on rightly from a snapshot.
template <class Timed>
auto first_not_done(const std::vector<Timed>& list, const World& world, int more_ticks = 0) {
    const double ticks = std::round(world.time_s() / world.tick_s()) + more_ticks;
    if (ticks == 0) return list.begin();
    return std::ranges::upper_bound(list, (ticks - 0.5) * world.tick_s(), {},
                                    [](const Timed& entry) { return double{entry.at_s}; });
}

template <class Timed>
std::span<const Timed> due_now(const std::vector<Timed>& list, const World& world) {
    return {first_not_done(list, world), first_not_done(list, world, 1)};
}

} // namespace

SceneProp flat_ground(SurfaceId surface, float size_m) {
    constexpr float thickness_m = 4;
    constexpr float road_friction = 0.5F;
    return {{Box{{size_m, thickness_m, size_m}}, {{{0, -thickness_m / 2, 0}}}, Motion::fixed, 0, road_friction},
            surface};
}

Simulation::Simulation(const SimulationDef& def, int body_limit)
    : host_(JoltHost::create({.threads = def.threads, .body_limit = body_limit})),
      world_(*host_, with_tasks(def.world, def.threads > 1 ? host_.get() : nullptr)) {}

Result<std::unique_ptr<Simulation>> Simulation::create(const Scene& scene, const SimulationDef& def) {
    std::unique_ptr<Simulation> simulation(new Simulation(def, body_limit_for(scene)));
    for (const PartProfile& profile : scene.part_profiles) {
        if (const Status defined = define_part_profile(simulation->world_, profile); !defined) return defined.error();
    }
    if (scene.terrain) {
        if (const Status added = add_terrain(simulation->world_, *scene.terrain); !added) return added.error();
    }
    for (std::size_t index = 0; index < scene.blasts.size(); ++index) {
        if (const Status valid = validate_blast(scene.blasts[index].def); !valid)
            return numbered("blast", index, valid.error());
    }
    simulation->blasts_ = scene.blasts;
    for (std::size_t index = 0; index < scene.props.size(); ++index) {
        if (const Status added = simulation->add(scene.props[index]); !added)
            return numbered("prop", index, added.error());
    }
    for (std::size_t index = 0; index < scene.patches.size(); ++index) {
        const Result<PatchId> added = add_patch(simulation->world_, scene.patches[index]);
        if (!added) return numbered("patch", index, added.error());
    }
    for (std::size_t index = 0; index < scene.cars.size(); ++index) {
        if (const Status added = simulation->add(scene.cars[index]); !added)
            return numbered("car", index, added.error());
    }
    if (scene.derby && !scene.cars.empty()) {
        if (const Status valid = scene::check_derby(*scene.derby); !valid) return valid.error();
        const auto entrants = std::min(scene.cars.size(), static_cast<std::size_t>(scene.derby->cars));
        simulation->derby_ =
            std::make_shared<DerbyRun>(*scene.derby, simulation->world_, std::span(simulation->cars_).first(entrants));
    }
    return simulation;
}

Status Simulation::add(const SceneProp& prop) {
    const Result<BodyId> body = host_->add_body(prop.body);
    if (!body) return body.error();
    prop_bodies_.push_back(*body);
    PropView& view =
        prop_views_.emplace_back(PropView{prop.look ? prop.look : std::make_shared<const Shape>(prop.body.shape),
                                          prop.body.state.pose, prop.surface, nullptr, prop.colour});
    world_.set_body_kind(*body, prop.kind);
    if (prop.surface) {
        if (Status painted = paint_body(world_, *body, *prop.surface); !painted) return painted;
    }
    if (prop.dent_toughness != 0) {
        DentablePropDef dentable{prop.body.shape, prop.dent_toughness};
        dentable.settings.collider_follows = prop.collider_follows_dents;
        if (Status made = make_dentable(world_, *body, dentable); !made) return made;
    }
    const auto* field = std::get_if<HeightField>(&prop.body.shape);
    if (field == nullptr || prop.cells.empty()) return {};
    view.cells = std::make_shared<const std::vector<SurfaceId>>(prop.cells);
    return paint_terrain(world_, *body, {field->samples - 1, field->cell_m, prop.cells});
}

Status Simulation::add(const SceneCar& car) {
    const Result<CarId> id = world_.add_car(car.def);
    if (!id) return id.error();
    cars_.push_back(*id);
    if (!car.script.empty()) scripts_.push_back({*id, car.script});
    for (const ZoneDef& zone : car.zones ? car.zones->defs : std::span<const ZoneDef>()) {
        if (const Result<ZoneId> added = add_zone(world_, *id, zone); !added) return added.error();
    }
    return car.handling ? set_handling(world_, *id, *car.handling) : Status();
}

void Simulation::step() {
    for (const Script& script : scripts_) {
        for (const TimedControls& due : due_now(script.controls, world_))
            set_controls(world_, script.car, due.controls);
    }
    // They were checked when the simulation was created.
    for (const TimedBlast& due : due_now(blasts_, world_)) (void)apply_input(world_, due.def);
    if (derby_) derby_->before_tick(world_);
    world_.step();
    if (derby_) derby_->after_tick(world_);
}

const DerbyState* Simulation::derby() const {
    return derby_ ? &derby_->state() : nullptr;
}

void Simulation::release(CarId car) {
    std::erase_if(scripts_, [&](const Script& script) { return script.car == car; });
    if (derby_) derby_->release(car);
}

bool Simulation::is_at_rest() const {
    if (derby_ && derby_->state().phase != DerbyPhase::over) return false;
    const auto is_still = [&](BodyId prop) {
        const BodyState state = host_->state(prop);
        return state.velocity_mps == Vec3(0) && state.spin_radps == Vec3(0);
    };
    const auto is_over = [&](const auto& list) { return first_not_done(list, world_) == list.end(); };
    return std::ranges::all_of(scripts_, is_over, &Script::controls) && is_over(blasts_) && is_rubble_at_rest(world_) &&
           are_parts_at_rest(world_) && std::ranges::all_of(prop_bodies_, is_still) &&
           std::ranges::all_of(world_.cars(), [&](CarId car) { return world_.status(car)->asleep; });
}

Frame Simulation::frame() const {
    Frame frame = world_.frame();
    frame.props.insert(frame.props.begin(), prop_views_.begin(), prop_views_.end());
    for (std::size_t index = 0; index < prop_bodies_.size(); ++index) {
        frame.props[index].pose = host_->state(prop_bodies_[index]).pose;
        if (auto dented = dented_prop_shape(world_, prop_bodies_[index])) frame.props[index].shape = std::move(dented);
    }
    return frame;
}

} // namespace crumple
