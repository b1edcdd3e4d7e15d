#include "game/game.hpp"

#include <algorithm>

namespace crumple::sandbox {
namespace {

namespace fs = std::filesystem;

constexpr double longest_frame_s = 0.25;
constexpr float driven_off_mps = 5;
constexpr float denting_mps = 6;

template <class Enum>
Enum after(Enum value, std::size_t count) {
    return static_cast<Enum>((static_cast<std::size_t>(value) + 1) % count);
}

Result<GarageCar> first_car(const PlayOptions& options, const Scene& scene, const Garage& garage) {
    const bool from_scene = options.car.empty() && !scene.cars.empty();
    const SharedCarModel scene_model = from_scene ? scene.cars.front().def.model : nullptr;
    const std::string name = from_scene ? scene_model->name : options.car.empty() ? "sedan" : options.car;
    const auto stock = std::ranges::find(garage.cars(), name, &GarageCar::name);
    const bool is_stock = stock != garage.cars().end();
    if (from_scene) return GarageCar{name, is_stock ? stock->file : fs::path(), scene_model};
    if (is_stock || looks_like_car(name)) return fetch_car(is_stock ? stock->file : fs::path(name));
    const Result<SharedCarModel> model = load_car(name, options.stock_folder);
    if (!model) return model.error();
    return GarageCar{(*model)->name, name, *model};
}

// What the scene says about paint and handling was meant for the car that it names.
void seat_player(Scene& scene, const SharedCarModel& model) {
    if (scene.cars.empty()) scene.cars.emplace_back();
    SceneCar& car = scene.cars.front();
    if (std::exchange(car.def.model, model) == model) return;
    car.def.paint_colour.reset();
    car.handling.reset();
}

} // namespace

Game::Game(Scene scene, Session session, Garage garage, int picked_car)
    : scene_(std::move(scene)), session_(std::move(session)), garage_(std::move(garage)), picked_car_(picked_car) {
    settings.damage = scene_.cars.front().def.damage;
    settings.paint_colour = scene_.cars.front().def.paint_colour;
    if (offers(HandlingChoice::scene)) handling_ = HandlingChoice::scene;
    awaits_start_ = derby() != nullptr && !is_online();
    announce_car();
    update({}, 0);
}

Result<Game> Game::create(const PlayOptions& options) {
    const fs::path proving_ground = (options.stock_folder / "../scenes/proving_ground.toml").lexically_normal();
    Result<Scene> scene = read_scene(options.scene_file.empty() ? proving_ground : options.scene_file,
                                     options.stock_folder, options.derby_cars);
    if (!scene) return scene.error();
    Garage garage(options.stock_folder);
    Result<GarageCar> car = first_car(options, *scene, garage);
    if (!car) return car.error();
    seat_player(*scene, car->model);
    Result<Session> session = Session::create(*scene, options);
    if (!session) return session.error();
    const int index = garage.park(*std::move(car));
    Game game(*std::move(scene), *std::move(session), std::move(garage), index);
    game.settings.volume = options.volume;
    if (options.handling_file.empty()) return game;
    if (const Status watched = game.watch_handling(options.handling_file); !watched) return watched.error();
    return game;
}

void Game::update(const Input& input, double elapsed_s) {
    elapsed_s = std::clamp(elapsed_s, 0.0, longest_frame_s);
    const auto frame_s = static_cast<float>(elapsed_s);
    for (const Action action : input.actions) perform(action);
    open(input.dropped_files);
    take_delivery();
    if (handling_file_ && handling_file_->poll(frame_s)) reload_handling();
    apply_settings();
    for (const Vec2 place : input.clicks) use_tool(place);

    if (is_online()) hear_company();
    const Controls controls = controls_from(input);
    const bool driving = !replay_ && !settings.paused && !is_out() && (controls.throttle > 0 || controls.brake > 0);
    if (driving) watch({});
    if (driving && std::exchange(awaits_start_, false) && !std::exchange(has_driven_, true)) settings.show_help = false;
    heard_.events.clear();
    if (replay_) {
        run_replay(controls, elapsed_s);
    } else {
        run(controls, elapsed_s);
    }
    had_handbrake_ = controls.handbrake > 0;

    cameras.update(watched(), camera_input(input, cameras.mode() == CameraMode::free, frame_s), driving, frame_s,
                   [&](Vec3 from_m, Vec3 to_m) { return session_.clear_share(from_m, to_m); });
    place_listener();
    if (driving && glm::length(player().velocity_mps) > driven_off_mps && !std::exchange(has_driven_, true))
        settings.show_help = false;
}

void Game::run(const Controls& controls, double elapsed_s) {
    const std::optional<DerbyState> before = derby() != nullptr ? std::optional(*derby()) : std::nullopt;
    const bool runs = !settings.paused && !awaits_start_;
    const int divisor = slow_motion_divisors[settings.slow_motion];
    for (; steps_due_ > 0; --steps_due_) take_events(session_.step(controls));
    if (runs) take_events(session_.advance(elapsed_s / divisor, controls));
    if (!settings.paused) feed_.pass_time(static_cast<float>(elapsed_s));
    if (before) report_derby(scene_, *before, *derby(), feed_);
    frame_ = session_.frame();
    heard_.readings = sound::take_readings(world());
    heard_.time_scale = settings.paused ? 0 : 1 / static_cast<float>(divisor);
    may_wind_ = controls.steer == 0;
}

void Game::hear_company() {
    if (settings.paused || settings.slow_motion > 0) feed_.say("Time is the same for all players");
    settings.paused = false;
    settings.slow_motion = 0;
    steps_due_ = 0;
    for (std::string& line : session_.company()->take_news()) feed_.say(std::move(line));
    if (std::string trouble = session_.company()->take_trouble(); !trouble.empty()) error = std::move(trouble);
}

bool Game::is_for_the_server() {
    if (session_.is_guest()) feed_.say("Only the host can do that");
    return session_.is_guest();
}

Controls Game::controls_from(const Input& input) {
    Controls controls = pedals_and_steering(input, cameras.mode() == CameraMode::free);
    if (!settings.manual_gears) gear_ = dashboard(world(), session_.player()).gear; // for the driver to take over
    controls.manual = settings.manual_gears;
    controls.brake_reverses = !settings.manual_gears;
    controls.gear = settings.manual_gears ? gear_ : 1;
    return controls;
}

void Game::take_events(const std::vector<Event>& events) {
    // A driver in a derby has to see ahead.
    const bool shows_dents = !watched_ && (derby() == nullptr || derby()->phase == DerbyPhase::over);
    heard_.events.insert(heard_.events.end(), events.begin(), events.end());
    for (const Event& event : events) {
        if (event.car && event.car != session_.player()) continue;
        feed_.report(event, world());
        if (shows_dents && event.type == EventType::impact && event.other_body && event.closing_speed_mps > denting_mps)
            cameras.show_dent(world().status(event.car)->state.pose.to_local(event.point_m));
    }
}

void Game::perform(Action action) {
    if (replay_ && perform_in_replay(action)) return;
    switch (action) {
        case Action::restart:
            restart(scene_.cars.front().def.model);
            break;
        case Action::set_upright:
            if (!is_for_the_server()) session_.set_upright();
            break;
        case Action::next_camera:
            cameras.set_mode(after(cameras.mode(), camera_names.size()));
            break;
        case Action::pause:
            settings.paused = !settings.paused;
            break;
        case Action::single_step:
            settings.paused = true;
            ++steps_due_;
            break;
        case Action::slow_motion:
            settings.slow_motion = after(settings.slow_motion, slow_motion_divisors.size());
            break;
        case Action::lattice_view:
            settings.show_lattice = !settings.show_lattice;
            break;
        case Action::next_tool:
            settings.tools.chosen = after(settings.tools.chosen, tool_names.size());
            break;
        case Action::repair:
            order({JobKind::repair_all});
            break;
        case Action::next_car:
            pick_car(after(picked_car_, garage_.cars().size()));
            break;
        case Action::next_handling: {
            HandlingChoice next = after(handling_, handling_names.size());
            while (!offers(next)) next = after(next, handling_names.size());
            choose_handling(next);
            break;
        }
        case Action::gear_up:
            shift(1);
            break;
        case Action::gear_down:
            shift(-1);
            break;
        case Action::toggle_gearbox:
            settings.manual_gears = !settings.manual_gears;
            feed_.say(settings.manual_gears ? "Manual gears" : "Automatic gears");
            break;
        case Action::help:
            settings.show_help = !settings.show_help;
            has_driven_ = true; // from now on, only the player hides it
            break;
        case Action::replay:
            open_replay();
            break;
        case Action::watch_next:
            watch_next();
            break;
        case Action::mute:
            settings.muted = !settings.muted;
            feed_.say(settings.muted ? "Sound off" : "Sound on", false, "sound");
            break;
        case Action::back:
        case Action::settings:
            settings.show_settings = !settings.show_settings;
            break;
        case Action::quit:
            settings.quit = true;
            break;
    }
}

void Game::shift(int change) {
    if (!settings.manual_gears) perform(Action::toggle_gearbox);
    const auto top = static_cast<int>(handling_of(world(), session_.player()).transmission.ratios.size());
    gear_ = std::clamp(std::min(gear_, top) + change, -1, top);
}

void Game::apply_settings() {
    if (session_.is_guest()) return;
    World& world = session_.world();
    for (std::size_t index = 0; index < scene_.cars.size(); ++index) {
        const CarId car = session_.cars()[index];
        const bool chosen = index == 0 || settings.for_every_car;
        accept(world.set_damage(car, chosen ? settings.damage : scene_.cars[index].def.damage));
        set_mechanical_damage(world, car, chosen ? settings.failures : MechanicalDamage{});
        const DentSettings dent = chosen ? settings.dent : DentSettings{};
        if (dent_settings(world, car) != dent) accept(set_dent_settings(world, car, dent));
        accept(set_swap_settings(world, car, chosen ? settings.swap : SwapSettings{}));
    }
    accept(world.set_paint_colour(session_.player(), settings.paint_colour));
    accept(set_paint_settings(world, settings.paint));
}

// A car that the world refuses leaves the run as it was.
bool Game::restart(const SharedCarModel& model) {
    if (is_online()) {
        feed_.say("A shared game cannot start again");
        return false;
    }
    Scene scene = scene_;
    seat_player(scene, model);
    Result<Session> session = Session::create(scene);
    if (!session) {
        error = session.error().message;
        return false;
    }
    const bool changes_car = model != scene_.cars.front().def.model;
    if (!changes_car) carry_zones_to(*session);
    close_replay();
    watch({});
    scene_ = std::move(scene);
    session_ = *std::move(session);
    feed_ = {};
    gear_ = 1;
    settings.paused = false;
    cameras.cut();
    if (changes_car) settings.paint_colour.reset();
    if (changes_car && handling_file_) {
        const Result<Handling> handling = read_handling(handling_file_->file(), *model);
        last_good_handling_ = handling ? std::optional(*handling) : std::nullopt;
    }
    if (!offers(handling_)) handling_ = HandlingChoice::street;
    apply_handling();
    return true;
}

void Game::pick_car(int index) {
    const GarageCar& car = garage_.cars()[index];
    if (!car.model) {
        garage_.order(car.file);
    } else if (restart(car.model)) {
        picked_car_ = index;
        announce_car();
    }
}

void Game::take_delivery() {
    std::optional<Result<GarageCar>> delivery = garage_.collect();
    if (!delivery) return;
    if (!*delivery) {
        error = delivery->error().message;
        return;
    }
    error.clear();
    pick_car(garage_.park(**std::move(delivery)));
}

void Game::announce_car() {
    const GarageCar& car = garage_.cars()[picked_car_];
    feed_.say("Driving the " + (session_.is_guest() ? world().view(session_.player())->model->name : car.name));
    if (!car.warnings.empty()) feed_.say("The baker left notes in the settings");
}

// A model is often dragged in together with its textures.
void Game::open(const std::vector<fs::path>& files) {
    if (files.empty()) return;
    error.clear();
    const auto car = std::ranges::find_if(files, looks_like_car);
    if (car != files.end() || files.front().extension() != ".toml") {
        garage_.order(car != files.end() ? *car : files.front());
    } else if (const Status watched = watch_handling(files.front()); !watched) {
        error = watched.error().message;
    }
}

bool Game::offers(HandlingChoice choice) const {
    if (choice == HandlingChoice::scene) return scene_.cars.front().handling.has_value();
    return choice != HandlingChoice::file || handling_file_;
}

void Game::choose_handling(HandlingChoice choice) {
    if (is_for_the_server()) return;
    handling_ = choice;
    apply_handling();
    feed_.say(std::string(handling_names[static_cast<int>(choice)]) + " handling");
}

void Game::apply_handling() {
    if (session_.is_guest()) return;
    const SceneCar& car = scene_.cars.front();
    std::optional<Handling> handling = handling_ == HandlingChoice::scene ? car.handling : last_good_handling_;
    if (handling_ < HandlingChoice::scene)
        handling = handling_for(*car.def.model, static_cast<HandlingPreset>(handling_));
    accept(set_handling(session_.world(), session_.player(), handling.value_or(handling_for(*car.def.model))));
}

Status Game::watch_handling(const fs::path& file) {
    FileWatch watch(file);
    const Result<Handling> handling = read_handling(file, *scene_.cars.front().def.model);
    if (!handling) return handling.error();
    handling_file_ = std::move(watch);
    last_good_handling_ = *handling;
    handling_error_.clear();
    handling_ = HandlingChoice::file;
    apply_handling();
    feed_.say("Handling read from " + file.filename().string());
    return {};
}

void Game::reload_handling() {
    const fs::path file = handling_file_->file();
    if (const Status watched = watch_handling(file); !watched) handling_error_ = watched.error().message;
}

} // namespace crumple::sandbox
