#include "game/company.hpp"

#include "game/garage.hpp"

namespace crumple::sandbox {
namespace {

constexpr double longest_company_wait_s = 15;

// The server may have any of the scene's cars, or any stock car.
ClientDef client_def(const Scene& scene, const PlayOptions& options) {
    ClientDef def{.password = options.password, .timeout_s = online::HostingDef().server.timeout_s};
    const Garage garage(options.stock_folder);
    def.models.reserve(scene.cars.size() + garage.cars().size());
    for (const SceneCar& car : scene.cars) def.models.push_back(car.def.model);
    for (const GarageCar& stock : garage.cars()) {
        if (const Result<GarageCar> car = fetch_car(stock.file)) def.models.push_back(car->model);
    }
    return def;
}

} // namespace

Result<std::unique_ptr<Company>> Company::open(Simulation& simulation, const Scene& scene, const PlayOptions& options) {
    auto company = std::make_unique<Company>();
    if (options.join.empty()) {
        online::HostingDef def{.listen = options.listen, .keeps_first_car = true};
        def.port = options.port.value_or(def.port);
        def.server.password = options.password;
        Result<online::Hosting> hosting = online::Hosting::open(simulation, scene, def);
        if (!hosting) return hosting.error();
        company->news_.push_back("Hosting on " + online::address_text(hosting->address()));
        company->hosting_ = *std::move(hosting);
        return company;
    }
    Result<online::Joining> joining =
        online::Joining::open(simulation.world(), options.join, client_def(scene, options));
    if (!joining) return joining.error();
    if (const Status seated = joining->wait_for_car(longest_company_wait_s); !seated)
        return Error{"cannot join " + options.join + ": " + seated.error().message};
    company->news_.push_back("Joined " + options.join);
    company->joining_ = *std::move(joining);
    return company;
}

Company::~Company() {
    if (hosting_) hosting_->close();
    if (joining_) joining_->close();
}

void Company::before_tick(const Controls& controls) {
    if (hosting_) hosting_->receive();
    if (!joining_) return;
    joining_->receive();
    joining_->client().set_controls(controls);
}

void Company::after_tick() {
    if (joining_) joining_->send();
    if (!hosting_) return;
    hosting_->send();
    for (const ClientEvent& event : hosting_->server().events()) {
        news_.push_back("Player " + std::to_string(event.client.value) +
                        (event.type == ClientEvent::Type::joined ? " joined" : " left"));
    }
}

std::string Company::take_trouble() {
    if (!joining_ || joining_->client().state() != ClientState::closed || std::exchange(has_told_trouble_, true))
        return {};
    return "You are alone now: " + joining_->client().why_closed();
}

} // namespace crumple::sandbox
