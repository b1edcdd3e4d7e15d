#include "net/feed.hpp"

#include "net/delta.hpp"
#include "world/terrain_state.hpp"

namespace crumple::net {
namespace {

constexpr double shared_bytes_per_s = 7000;
constexpr double reserved_bytes_per_s = 3000;
constexpr double burst_s = 2;
constexpr double car_interval_s = 0.09;
constexpr std::size_t backlog_bytes = 32'000;
constexpr std::uint64_t events_for_a_joiner = 256;
constexpr double old_after_s = 1;

} // namespace

Feed::Feed(const Ledger& ledger)
    : next_event_(ledger.events_end() - std::min(ledger.events_end(), events_for_a_joiner)),
      shared_(shared_bytes_per_s, burst_s * shared_bytes_per_s),
      reserved_(reserved_bytes_per_s, reserved_bytes_per_s) {
    send(message(Message::level, [level = Level::of(ledger.world)](Archive& archive) { archive(for_writing(level)); }));
}

std::size_t Feed::send(const Bytes& bytes) {
    stream.add(bytes);
    return bytes.size();
}

bool Feed::is_backed_up() const {
    return stream.unsent_bytes() > backlog_bytes;
}

std::size_t Feed::send_car(Ledger& ledger, CarId car, double now_s) {
    KnownCar& known = cars_[car];
    const Facets& facets = ledger.cars.at(car).facets;
    Car& found = *ledger.world.find(car);
    std::size_t bytes = send(message(Message::car, [&](Archive& archive) {
        archive(car);
        if (!known.facets.front()) archive(for_writing(place_of(ledger.world.host, found, 0)));
        for (std::size_t facet = 0; facet < facet_count; ++facet) {
            const SharedBytes& before = known.facets[facet];
            if (archive.flag(before != facets[facet]))
                write_delta(archive, before ? std::span<const std::uint8_t>(*before) : std::span<const std::uint8_t>(),
                            *facets[facet]);
        }
    }));
    constexpr auto loose = static_cast<std::size_t>(Facet::loose);
    if (known.facets[loose] != facets[loose]) {
        std::vector<Place> places;
        for (const Piece piece : loose_pieces(found)) places.push_back(place_of(ledger.world.host, found, piece));
        bytes += send(message(Message::places, [&](Archive& archive) { archive(places); }));
    }
    known.facets = facets;
    known.sent_s = now_s;
    return bytes;
}

void Feed::send_cars(Ledger& ledger, double now_s) {
    std::erase_if(cars_, [&](const auto& known) {
        if (ledger.cars.contains(known.first)) return false;
        send(message(Message::car_gone, [&](Archive& archive) { archive(for_writing(known.first)); }));
        return true;
    });
    std::vector<std::pair<double, CarId>> outdated;
    for (const auto& [car, entry] : ledger.cars) {
        const auto known = cars_.find(car);
        if (known == cars_.end()) {
            send_car(ledger, car, now_s);
        } else if (known->second.facets != entry.facets && now_s - known->second.sent_s >= car_interval_s) {
            outdated.emplace_back(known->second.sent_s, car);
        }
    }
    std::ranges::sort(outdated);
    for (const auto& [sent_s, car] : outdated) {
        Allowance& allowance = reserved_.has_credit(now_s) ? reserved_ : shared_;
        if (!allowance.has_credit(now_s)) break;
        allowance.spend(static_cast<double>(send_car(ledger, car, now_s)));
    }
}

void Feed::send_ground(const Ledger& ledger) {
    if (std::exchange(ground_version_, ledger.ground_version) == ledger.ground_version) return;
    const auto send_item = [&](GroundKey key, const Bytes& bytes) {
        send(message(Message::ground, [&](Archive& archive) { archive(key, for_writing(bytes)); }));
    };
    for (const auto& [key, bytes] : ground_) {
        if (!ledger.ground.contains(key)) send_item(key, {});
    }
    for (const auto& [key, bytes] : ledger.ground) {
        const auto known = ground_.find(key);
        if (known == ground_.end() || known->second != bytes) send_item(key, *bytes);
    }
    ground_ = ledger.ground;
}

void Feed::send_craters(const Ledger& ledger) {
    if (!ledger.world.terrain) return;
    const std::vector<Crater>& craters = ledger.world.terrain->craters;
    for (; next_crater_ < craters.size(); ++next_crater_) {
        if (ledger.locals.craters.contains(static_cast<int>(next_crater_))) continue;
        Crater crater = craters[next_crater_];
        send(message(Message::crater, [&](Archive& archive) {
            archive(crater.centre_m, crater.radius_m, crater.depth_m, crater.seed);
            archive.flag(!is_ready_);
        }));
    }
}

bool Feed::send_paint(Ledger& ledger) {
    for (auto& [car, known] : cars_) {
        PaintLog& log = ledger.cars.at(car).paint;
        while (known.paint != log.end()) {
            if (is_backed_up()) return false;
            const std::size_t bytes = send(log.catch_up(ledger.world, *ledger.world.find(car), known.paint));
            if (is_ready_) shared_.spend_some(static_cast<double>(bytes));
        }
    }
    return true;
}

void Feed::send_events(const Ledger& ledger, double now_s) {
    std::vector<Event> events;
    for (next_event_ = std::max(next_event_, ledger.first_event); next_event_ < ledger.events_end(); ++next_event_) {
        const auto& [event, heard_s] = ledger.events[next_event_ - ledger.first_event];
        events.push_back(event);
        events.back().is_old |= !is_ready_ || now_s - heard_s > old_after_s;
    }
    if (events.empty()) return;
    const std::size_t bytes = send(message(Message::events, [&](Archive& archive) {
        archive.list(events, [&](Event& event) { transfer_event(archive, event); });
    }));
    if (is_ready_) shared_.spend_some(static_cast<double>(bytes));
}

void Feed::fill(Ledger& ledger, CarId seat, double now_s) {
    if (is_backed_up()) return;
    send_cars(ledger, now_s);
    if (std::exchange(seat_, seat) != seat) send(message(Message::seat, [&](Archive& archive) { archive(seat); }));
    send_ground(ledger);
    send_craters(ledger);
    const bool has_all_paint = send_paint(ledger);
    if (!is_ready_ && !has_all_paint) return;
    send_events(ledger, now_s);
    if (!std::exchange(is_ready_, true)) send(message(Message::ready, [](Archive& /*archive*/) {}));
}

} // namespace crumple::net
