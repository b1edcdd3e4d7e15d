// Everything that the sandbox does, short of reading devices and drawing.
#pragma once

#include "game/cameras.hpp"
#include "game/feed.hpp"
#include "game/file_watch.hpp"
#include "game/garage.hpp"
#include "game/overlays.hpp"
#include "game/repair_jobs.hpp"
#include "game/session.hpp"
#include "game/settings.hpp"
#include "sandbox.hpp"

namespace crumple::sandbox {

// The presets come first, in the order of HandlingPreset.
enum class HandlingChoice : std::uint8_t { street, arcade, drift, scene, file };
inline constexpr std::array handling_names = {"Street", "Arcade", "Drift", "Scene", "File"};

class Game {
public:
    static Result<Game> create(const PlayOptions& options);

    void update(const Input& input, double elapsed_s);
    void perform(Action action);
    // Starts again in one of the garage's cars, once that is loaded.
    void pick_car(int index);
    bool offers(HandlingChoice choice) const;
    void choose_handling(HandlingChoice choice);

    // Has the job done on the player's car.
    void order(const Job& job);
    void same_hits_again();
    void forget_hits();
    // On the player's car, about its last hit, or else on its nose. Zones outlast a restart in the same car.
    void add_zone(ZoneDef def);
    // No definition removes it.
    void change_zone(ZoneId zone, const std::optional<ZoneDef>& def);

    const Frame& frame() const { return frame_; }
    const CarView& player() const { return frame_.cars.front(); }
    const World& world() const { return session_.world(); }
    // The views that are switched on, of the cars near the camera.
    std::vector<DebugLine> overlays();
    const HitLog& hit_log() const { return session_.hit_log(); }
    const std::string& scene_name() const { return scene_.name; }
    const Garage& garage() const { return garage_; }
    int picked_car() const { return picked_car_; }
    HandlingChoice handling() const { return handling_; }
    const std::optional<FileWatch>& handling_file() const { return handling_file_; }
    // What is wrong with the handling file, for as long as it is.
    const std::string& handling_error() const { return handling_error_; }
    const Feed& feed() const { return feed_; }
    bool is_online() const { return session_.company() != nullptr; }

    Settings settings;
    CameraRig cameras;
    std::string error; // about the last thing that the player asked for; clear it to dismiss it

private:
    Game(Scene scene, Session session, Garage garage, int picked_car);
    bool restart(const SharedCarModel& model);
    void take_delivery();
    void announce_car();
    void open(const std::vector<std::filesystem::path>& files);
    Status watch_handling(const std::filesystem::path& file);
    void reload_handling();
    void apply_handling();
    void apply_settings();
    void shift(int change);
    Controls controls_from(const Input& input);
    void take_events(const std::vector<Event>& events);
    void use_tool(Vec2 place);
    void carry_zones_to(Session& next);
    void hear_company();
    // Tells a guest that it is not theirs to do.
    bool is_for_the_server();
    // Shows any error to the player.
    bool accept(const Status& status);

    Scene scene_;
    Session session_;
    Garage garage_;
    int picked_car_;
    Feed feed_;
    Frame frame_;
    SectionLines section_lines_;
    HandlingChoice handling_ = HandlingChoice::street;
    std::optional<FileWatch> handling_file_;
    std::optional<Handling> last_good_handling_; // from the file, for the present car
    std::string handling_error_;
    int gear_ = 1;
    int steps_due_ = 0;
    bool has_driven_ = false;
};

} // namespace crumple::sandbox
