#include "capi/pieces.hpp"
#include "capi/session.hpp"

#include <crumple/level.hpp>
#include <crumple/model_file.hpp>

namespace crumple::capi {

#if CRUMPLE_WITH_JOLT

namespace {

constexpr int most_threads = 64;
constexpr int most_bodies = 1'000'000;

class JoltPieces final : public Pieces {
public:
    JoltPieces(JoltHost& host, World& world) : host_(host), world_(world), level_(host, world) {}

    BodyId add(BodyDef def, const std::string& material) override {
        BodyId body;
        if (def.motion == Motion::dynamic) {
            body = accept(host_.add_body(def));
            const Status painted = paint_body(world_, body, level_.surface_of(material));
            if (!painted) host_.remove_body(body);
            accept(painted);
        } else {
            body = accept(level_.add(LevelPiece{.shape = std::move(def.shape),
                                                .material = material,
                                                .pose = def.state.pose,
                                                .kinematic = def.motion == Motion::kinematic,
                                                .friction = def.friction}));
        }
        return bodies.emplace_back(body);
    }

    void load([[maybe_unused]] const std::filesystem::path& path, [[maybe_unused]] const Pose& pose) override {
#if CRUMPLE_WITH_BAKER
        const Model model = accept(read_model(path));
        for (const std::string& warning : model.warnings) log(CRUMPLE_LOG_LEVEL_WARNING, warning);
        const std::vector<BodyId> added = accept(level_.add(model, pose));
        bodies.insert(bodies.end(), added.begin(), added.end());
#else
        refuse_without("the baker");
#endif
    }

    void move(BodyId piece, const Pose& target, float duration_s) override {
        accept(level_.move(piece, target, duration_s));
    }

    void remove(BodyId piece) override {
        std::erase(bodies, piece);
        level_.remove(piece);
        // The level knows nothing of dynamic pieces.
        if (!host_.has_body(piece)) return;
        unpaint_body(world_, piece);
        host_.remove_body(piece);
    }

    void set_material(const std::string& material, SurfaceId surface) override {
        level_.set_surface(material, surface);
    }

private:
    JoltHost& host_;
    World& world_;
    Level level_;
};

} // namespace

std::shared_ptr<Session> make_jolt_session(const CrumpleJoltDef& def) {
    auto session = std::make_shared<Session>(def.world);
    check_range(def.threads, 1, most_threads, "threads");
    check_range(def.body_limit, 1, most_bodies, "body_limit");
    std::unique_ptr<JoltHost> host = JoltHost::create({def.threads, def.body_limit, gravity_from(def.gravity_g)});
    JoltHost& jolt = *host;
    session->host = std::move(host);
    session->saves = &jolt;
    if (!session->tasks) session->def.tasks = &jolt;
    session->hosted = std::make_unique<World>(jolt, session->def);
    session->pieces = std::make_shared<JoltPieces>(jolt, *session->hosted);
    return session;
}

#else

std::shared_ptr<Session> make_jolt_session(const CrumpleJoltDef&) {
    refuse_without("Jolt");
}

#endif

} // namespace crumple::capi
