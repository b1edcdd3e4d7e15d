// Everything that the sandbox does, short of reading devices and drawing.
#pragma once

#include "game/cameras.hpp"
#include "game/derby_board.hpp"
#include "game/feed.hpp"
#include "game/file_watch.hpp"
#include "game/garage.hpp"
#include "game/overlays.hpp"
#include "game/playback.hpp"
#include "game/repair_jobs.hpp"
#include "game/session.hpp"
#include "game/settings.hpp"
#include "sandbox.hpp"

namespace crumple::sandbox {

// The presets come first, in the order of HandlingPreset.
enum class HandlingChoice : std::uint8_t { street, arcade, drift, scene, file };
inline constexpr std::array handling_names = {"Street", "Arcade", "Drift", "Scene", "File"};

// What there was to hear in the last update.
struct Heard {
    std::vector<Event> events;
    sound::Readings readings;
    sound::Listener listener;
    float time_scale = 0;
};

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

    // What to draw: the replay's while there is one.
    const Frame& frame() const { return replay_ ? replay_frame_ : frame_; }
    const Frame& live_frame() const { return frame_; }
    const Heard& heard() const { return heard_; }
    // The car of `frame` that the camera follows.
    const CarView& watched() const;
    const CarView& player() const { return frame_.cars.front(); }
    const World& world() const { return session_.world(); }
    // The views that are switched on, of the cars near the camera.
    std::vector<DebugLine> overlays();
    const HitLog& hit_log() const { return session_.hit_log(); }
    const Scene& scene() const { return scene_; }
    // Null if the scene has none, and for a guest. Its entrants are the first cars of `live_frame`.
    const DerbyState* derby() const { return session_.derby(); }
    // A first derby waits for a pedal, so that the help can be read.
    bool awaits_start() const { return awaits_start_; }
    // Of a derby that goes on.
    bool is_out() const;
    // Null unless one is being watched. The run stands still meanwhile.
    Playback* replay() { return replay_ ? &*replay_ : nullptr; }
    const Playback* replay() const { return replay_ ? &*replay_ : nullptr; }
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
    void run(const Controls& controls, double elapsed_s);
    // No car stands for the player's.
    void watch(CarId car);
    void watch_next();
    void open_replay();
    void close_replay();
    // Returns whether that was all there was to do.
    bool perform_in_replay(Action action);
    void run_replay(const Controls& controls, double elapsed_s);
    void place_listener();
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
    std::optional<Playback> replay_;
    Frame replay_frame_;
    Heard heard_;
    CarId watched_;
    SectionLines section_lines_;
    HandlingChoice handling_ = HandlingChoice::street;
    std::optional<FileWatch> handling_file_;
    std::optional<Handling> last_good_handling_; // from the file, for the present car
    std::string handling_error_;
    int gear_ = 1;
    int steps_due_ = 0;
    bool has_driven_ = false;
    bool awaits_start_ = false;
    bool had_handbrake_ = false;
    bool may_wind_ = false;
};

} // namespace crumple::sandbox
