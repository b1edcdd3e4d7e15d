// What one client has been told, and so what to tell it next. State is sent as it is now, however often it has changed
// since, so a slow client costs no more memory than a quick one.
#pragma once

#include "net/ledger.hpp"
#include "net/stream.hpp"

namespace crumple::net {

class Feed {
public:
    explicit Feed(const Ledger& ledger);

    // The ledger is fresh. `seat` is the car that the client drives.
    void fill(Ledger& ledger, CarId seat, double now_s);

    StreamWriter stream;

private:
    struct KnownCar {
        Facets facets;
        std::optional<std::uint64_t> paint;
        double sent_s = 0;
    };

    // Each returns the bytes that it has added, or whether it has told all.
    std::size_t send(const Bytes& bytes);
    std::size_t send_car(Ledger& ledger, CarId car, double now_s);
    void send_cars(Ledger& ledger, double now_s);
    void send_ground(const Ledger& ledger);
    void send_craters(const Ledger& ledger);
    bool send_paint(Ledger& ledger);
    void send_events(const Ledger& ledger, double now_s);
    bool is_backed_up() const;

    std::map<CarId, KnownCar> cars_;
    CarId seat_;
    GroundItems ground_;
    std::uint64_t ground_version_ = 0;
    std::size_t next_crater_ = 0;
    std::uint64_t next_event_;
    bool is_ready_ = false;
    Allowance shared_;   // by damage, marks and events, of which only damage can wait
    Allowance reserved_; // for damage
};

} // namespace crumple::net
