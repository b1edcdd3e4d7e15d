// The other players of a session: those who have joined it, or the server that it has joined.
#pragma once

#include "online/hosting.hpp"
#include "online/joining.hpp"
#include "sandbox.hpp"

namespace crumple::sandbox {

class Company {
public:
    // For a guest, the simulation is of the scene's level alone, and this returns once there is a car to drive.
    static Result<std::unique_ptr<Company>> open(Simulation& simulation, const Scene& scene,
                                                 const PlayOptions& options);
    Company() = default;
    ~Company();
    Company(const Company&) = delete;
    Company& operator=(const Company&) = delete;

    void before_tick(const Controls& controls);
    void after_tick();

    bool is_guest() const { return joining_.has_value(); }
    // None for a host, and for a guest whom the server has left without one.
    CarId given_car() const { return joining_ ? joining_->client().own_car() : CarId(); }
    // Each line is given once.
    std::vector<std::string> take_news() { return std::exchange(news_, {}); }
    // Why a guest is now alone; given once.
    std::string take_trouble();

private:
    std::optional<online::Hosting> hosting_;
    std::optional<online::Joining> joining_;
    std::vector<std::string> news_;
    bool has_told_trouble_ = false;
};

} // namespace crumple::sandbox
