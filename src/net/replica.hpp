// Keeps a client's world as the server says that it is.
#pragma once

#include "net/car_replica.hpp"
#include "net/ground_items.hpp"

namespace crumple::net {

class Replica {
public:
    Replica(World& world, std::vector<SharedCarModel> models);

    // Throws Failure, with a sentence for the player.
    void take_message(std::span<const std::uint8_t> bytes);
    void take_poses(const Poses& poses);
    // After each step.
    void follow();

    bool is_ready() const { return is_ready_; }
    CarId own_car() const { return local_id(seat_); }
    CarId local_id(CarId on_server) const;
    CarId server_id(CarId local) const;

private:
    Car* find(CarId on_server) const;
    void take_level(Archive& archive);
    void take_car(Archive& archive);
    void take_crater(Archive& archive);
    void take_paint(Archive& archive, Message type);
    void take_event(Event event);
    // With no time, it is put there at once.
    void take_place(const Place& place, std::optional<double> at_s);
    void drop_own_events();
    void throw_sparks();

    World& world_;
    std::vector<SharedCarModel> models_;
    std::vector<std::uint64_t> fingerprints_; // of the models
    GroundReplica ground_;
    std::map<CarId, CarReplica> cars_; // by the server's ids
    std::map<BodyId, Prediction> level_bodies_;
    CarId seat_;
    std::size_t level_craters_; // that the world was built with
    std::size_t matched_craters_ = 0;
    std::vector<Event> raised_;        // lately, for the server
    std::optional<double> lead_ticks_; // as in Poses, with the jitter smoothed out
    double followed_s_;
    bool has_level_ = false;
    bool is_ready_ = false;
};

} // namespace crumple::net
