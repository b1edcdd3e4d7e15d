// A system that is the game's. Its layers, groups and listeners are only ever read.
#include "jolt/physics.hpp"

#include <Jolt/Physics/Collision/SimShapeFilter.h>

#include <crumple/join_jolt.hpp>

#include <algorithm>
#include <set>

namespace crumple {
namespace jolt {
namespace {

class JoinedPhysics final : public Physics {
public:
    explicit JoinedPhysics(JoinedJoltDef def)
        : Physics(*def.system, def.jobs,
                  {static_cast<JPH::ObjectLayer>(def.car_layer), static_cast<JPH::ObjectLayer>(def.loose_layer),
                   static_cast<JPH::ObjectLayer>(def.fixed_layer)}),
          update_(std::move(def.update)) {}

    ~JoinedPhysics() override {
        for (const JPH::BodyID id : own_) {
            if (body(id) == nullptr) continue;
            if (bodies().IsAdded(id)) bodies().RemoveBody(id);
            bodies().DestroyBody(id);
        }
    }

    Result<JPH::Body*> create(const JPH::BodyCreationSettings& settings, const Shape* /*shape*/) override {
        JPH::Body* made = bodies().CreateBody(settings);
        if (made == nullptr) return Error{"the world is full: give PhysicsSystem::Init room for more bodies"};
        own_.insert(made->GetID());
        return made;
    }

    bool owns(JPH::BodyID id) const override { return own_.contains(id); }

    void destroy(JPH::BodyID id) override {
        bodies().DestroyBody(id);
        own_.erase(id);
        proxies_.erase(id);
        ignored_cars_.erase(id);
    }

    Result<Bytes> save(const std::map<BodyId, CarHulls>& /*hulls*/) const override { return no_snapshots(); }
    Status restore(std::map<BodyId, CarHulls>& /*hulls*/, std::span<const std::uint8_t> /*bytes*/) override {
        return no_snapshots();
    }

    // A part that is still on its car passes through whatever the game lets the car pass through.
    void ignore_car(JPH::Body& loose, JPH::Body* car) override {
        if (car != nullptr) {
            ignored_cars_[loose.GetID()] = car->GetID();
            loose.SetCollisionGroup(car->GetCollisionGroup());
        } else if (ignored_cars_.erase(loose.GetID()) > 0) {
            loose.SetCollisionGroup({});
        }
    }

    void mark_proxy(const JPH::Body& car, bool is_proxy) override {
        if (is_proxy) {
            proxies_.insert(car.GetID());
        } else {
            proxies_.erase(car.GetID());
        }
        // Or else a body that rests on the car would keep its contacts without the filter being asked.
        bodies().InvalidateContactCache(car.GetID());
    }

    bool is_proxy(const JPH::Body& body) const override { return proxies_.contains(body.GetID()); }

    bool is_solid(const JPH::Body& other, const JPH::Body* body) const override {
        if (other.IsSensor() || !other.IsRigidBody()) return false;
        const JPH::ObjectLayer layer = body != nullptr ? body->GetObjectLayer() : body_layers().loose;
        if (!system().GetObjectLayerPairFilter().ShouldCollide(layer, other.GetObjectLayer())) return false;
        return body == nullptr ||
               (!are_family(*body, other) && body->GetCollisionGroup().CanCollide(other.GetCollisionGroup()));
    }

    bool stops_lattices(const JPH::Body& other, const JPH::AABox& region_m) const override {
        bool has_car = false;
        for (const JPH::BodyID id : proxies_) {
            const JPH::Body* car = body(id);
            if (car == nullptr || !car->GetWorldSpaceBounds().Overlaps(region_m)) continue;
            // The world decides for itself what becomes of a car's own parts.
            if (are_family(*car, other) || is_solid(other, car)) return true;
            has_car = true;
        }
        return !has_car && is_solid(other, nullptr);
    }

private:
    // Stands in front of the game's own filter, if it has one, for the length of an update.
    class Exceptions final : public JPH::SimShapeFilter {
    public:
        explicit Exceptions(const JoinedPhysics& physics)
            : physics_(physics), games_(physics.system().GetSimShapeFilter()) {
            physics_.system().SetSimShapeFilter(this);
        }
        ~Exceptions() override {
            if (physics_.system().GetSimShapeFilter() == this) physics_.system().SetSimShapeFilter(games_);
        }

        bool ShouldCollide(const JPH::Body& first, const JPH::Shape* first_shape, const JPH::SubShapeID& first_id,
                           const JPH::Body& second, const JPH::Shape* second_shape,
                           const JPH::SubShapeID& second_id) const override {
            // A car that crashes through a checkpoint has still passed it.
            const bool senses = first.IsSensor() || second.IsSensor();
            if (!senses && (physics_.is_proxy(first) || physics_.is_proxy(second))) return false;
            if (physics_.are_family(first, second)) return false;
            return games_ == nullptr ||
                   games_->ShouldCollide(first, first_shape, first_id, second, second_shape, second_id);
        }

    private:
        const JoinedPhysics& physics_;
        const JPH::SimShapeFilter* games_;
    };

    static Error no_snapshots() {
        return {"snapshots need a Jolt system that Crumple owns; in the game's own, save each car instead"};
    }

    // Collision groups could say this, but they are the game's.
    bool are_family(const JPH::Body& first, const JPH::Body& second) const {
        const auto head_of = [&](JPH::BodyID id) {
            const auto found = ignored_cars_.find(id);
            return found != ignored_cars_.end() ? found->second : id;
        };
        return head_of(first.GetID()) == head_of(second.GetID());
    }

    void update(float dt_s) override {
        std::optional<Exceptions> exceptions;
        if (!proxies_.empty() || !ignored_cars_.empty()) exceptions.emplace(*this);
        update_(dt_s);
    }

    std::function<void(float)> update_;
    std::set<JPH::BodyID> own_;
    std::set<JPH::BodyID> proxies_;
    std::map<JPH::BodyID, JPH::BodyID> ignored_cars_; // by loose body
};

} // namespace
} // namespace jolt

Result<std::unique_ptr<JoltHost>> join_jolt(JoinedJoltDef def) {
    if (def.system == nullptr || def.system->GetMaxBodies() == 0)
        return Error{"joining needs a PhysicsSystem whose Init has been called"};
    if (!def.update) return Error{"joining needs an `update` function that calls PhysicsSystem::Update"};
    if (std::max({def.car_layer, def.loose_layer, def.fixed_layer}) >= JPH::cObjectLayerInvalid)
        return Error{"a layer is too large for Jolt's ObjectLayer"};
    const JPH::ObjectLayerPairFilter& pairs = def.system->GetObjectLayerPairFilter();
    const auto fixed = static_cast<JPH::ObjectLayer>(def.fixed_layer);
    if (!pairs.ShouldCollide(static_cast<JPH::ObjectLayer>(def.car_layer), fixed) ||
        !pairs.ShouldCollide(static_cast<JPH::ObjectLayer>(def.loose_layer), fixed)) {
        return Error{"car_layer and loose_layer must collide with fixed_layer, or cars would fall through the ground"};
    }
    return jolt::host_on(std::make_unique<jolt::JoinedPhysics>(std::move(def)));
}

BodyId from_jolt_id(const JPH::BodyID& body) {
    return jolt::from_jolt(body);
}

JPH::BodyID to_jolt_id(BodyId body) {
    return jolt::to_jolt(body);
}

} // namespace crumple
