// The server's world as bytes, made once for all clients.
#pragma once

#include "net/ground_items.hpp"
#include "net/paint_log.hpp"

namespace crumple::net {

// Each keeps its address for as long as it is unchanged.
using Facets = std::array<SharedBytes, facet_count>;

class Ledger {
public:
    struct CarEntry {
        Facets facets;
        PaintLog paint;
        // The dearest facets are written again only when these change.
        std::uint32_t shape_revision = 0;
        std::shared_ptr<const DentedMeshes> dents;
    };
    struct DatedEvent {
        Event event;
        double heard_s = 0;
    };

    explicit Ledger(WorldState& of_world);
    ~Ledger();
    Ledger(const Ledger&) = delete;
    Ledger& operator=(const Ledger&) = delete;

    // After every step: takes in what would be gone by the next.
    void listen(double now_s);
    // Before anything is sent.
    void refresh(double now_s);

    std::uint64_t events_end() const { return first_event + events.size(); }
    // Whether a peer knows the body by this id.
    bool is_of_level(BodyId body) const { return body && world.kind_of(body) != BodyKind::vehicle; }

    WorldState& world;
    Locals locals;
    std::map<CarId, CarEntry> cars;
    GroundItems ground;
    std::uint64_t ground_version = 1;
    std::deque<DatedEvent> events; // the latest
    std::uint64_t first_event = 0;

private:
    void list_cars();

    std::uint64_t heard_tick_;
    std::optional<double> ground_listed_s_;
};

} // namespace crumple::net
