#include "net/pose_rota.hpp"

namespace crumple::net {
namespace {

// A packet has room for these and for the client's own car.
constexpr std::size_t cars_in_a_packet = 16;
constexpr std::size_t others_in_a_packet = 3;
// Shares of the packets.
constexpr float sleeping_car_share = 0.2F;
constexpr float moving_piece_share = 0.34F;
constexpr float sleeping_piece_share = 0.025F;

} // namespace

std::vector<Place> PoseRota::next(const Ledger& ledger) {
    const Host& host = ledger.world.host;
    struct Due {
        float* urgency;
        Place place;
    };
    std::vector<Due> cars;
    std::vector<Due> others;
    std::map<Name, float> present;
    const auto consider = [&](const Place& place, float share, std::vector<Due>& due) {
        const Name name{place.car, place.piece, place.body};
        const auto known = urgency_.find(name);
        float& urgency = present[name] = known != urgency_.end() ? known->second + share : 1;
        if (urgency >= 1) due.push_back({&urgency, place});
    };
    const auto consider_other = [&](const Place& place) {
        consider(place, place.asleep ? sleeping_piece_share : moving_piece_share, others);
    };
    for (const auto& [id, entry] : ledger.cars) {
        Car& car = *ledger.world.find(id);
        consider(place_of(host, car, 0), car.asleep ? sleeping_car_share : 1, cars);
        for (const Piece piece : loose_pieces(car)) consider_other(place_of(host, car, piece));
    }
    std::erase_if(shared_bodies, [&](BodyId body) { return !host.has_body(body); });
    for (const BodyId body : shared_bodies) consider_other({{}, 0, body, host.state(body), host.is_asleep(body)});

    std::vector<Place> places;
    const auto take = [&](std::vector<Due>& due, std::size_t most) {
        std::ranges::stable_sort(due, std::greater(), [](const Due& each) { return *each.urgency; });
        for (const Due& each : std::span(due).first(std::min(most, due.size()))) {
            *each.urgency = 0;
            places.push_back(each.place);
        }
    };
    take(cars, cars_in_a_packet);
    take(others, others_in_a_packet);
    urgency_ = std::move(present);
    return places;
}

} // namespace crumple::net
