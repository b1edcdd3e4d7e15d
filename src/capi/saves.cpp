#include "capi/session.hpp"

#include <crumple/replay.hpp>

using namespace crumple;
using namespace crumple::capi;

struct capi::Playback {
    Replay replay;
    CrumpleReplayOutcome outcome{};
};

namespace {

CrumpleBytes lend(Session& session, Result<Bytes> bytes) {
    session.encoded = accept(std::move(bytes));
    return bytes_of(session.encoded);
}

} // namespace

CrumpleResult crumple_car_encode_damage(CrumpleCar car, CrumpleBytes* bytes) {
    return with_car(__func__, car, [&](Session& session, CarId id) {
        CrumpleBytes& lent = required(bytes, "bytes");
        lent = lend(session, encode_damage(session.world(), id));
    });
}

CrumpleResult crumple_car_restore_damage(CrumpleCar car, const uint8_t* bytes, int32_t count) {
    return with_car(__func__, car, [&](Session& session, CarId id) {
        accept(restore_damage(session.world(), id, list_from(bytes, count, "bytes")));
    });
}

CrumpleResult crumple_world_encode_snapshot(CrumpleWorld world, CrumpleBytes* bytes) {
    return with_world(__func__, world, [&](Session& session) {
        CrumpleBytes& lent = required(bytes, "bytes");
        lent = lend(session, encode_snapshot(session.world(), session.host_saves()));
    });
}

CrumpleResult crumple_world_restore_snapshot(CrumpleWorld world, const uint8_t* bytes, int32_t count) {
    return with_world(__func__, world, [&](Session& session) {
        accept(restore_snapshot(session.world(), session.host_saves(), list_from(bytes, count, "bytes"),
                                model_table().all()));
        drop_drawings_of_lost_cars(session);
    });
}

CrumpleResult crumple_world_start_recording(CrumpleWorld world) {
    return with_world(__func__, world,
                      [](Session& session) { accept(start_recording(session.world(), session.host_saves())); });
}

CrumpleResult crumple_world_stop_recording(CrumpleWorld world) {
    return with_world(__func__, world, [](Session& session) { stop_recording(session.world()); });
}

CrumpleResult crumple_world_encode_replay(CrumpleWorld world, CrumpleBytes* bytes) {
    return with_world(__func__, world, [&](Session& session) {
        CrumpleBytes& lent = required(bytes, "bytes");
        lent = lend(session, encode_replay(session.world()));
    });
}

CrumpleResult crumple_world_create_replay(const CrumpleJoltDef* def, const uint8_t* bytes, int32_t count,
                                          CrumpleWorld* world) {
    return guarded(__func__, [&] {
        CrumpleWorld& id = required(world, "world");
        CrumpleJoltDef given = required(def, "def");
        const Replay replay = accept(Replay::decode(list_from(bytes, count, "bytes")));
        const WorldDef recorded = replay.world_def();
        given.world.tick_s = recorded.tick_s;
        given.world.seed = recorded.seed;
        given.world.lattice_budget = recorded.lattice_budget;
        given.world.detail = static_cast<CrumpleDetail>(recorded.detail);
        const std::shared_ptr<Session> session = make_jolt_session(given);
        accept(replay.rewind(session->world(), session->host_saves()));
        session->playback = std::make_shared<Playback>(Playback{replay, {.hash = session->world().state_hash()}});
        id = publish(session);
    });
}

CrumpleResult crumple_world_play(CrumpleWorld world, int32_t ticks, CrumpleReplayOutcome* outcome) {
    return with_world(__func__, world, [&](Session& session) {
        CrumpleReplayOutcome& given = required(outcome, "outcome");
        check_range(ticks, 0, INT32_MAX, "ticks");
        if (!session.playback) refuse(CRUMPLE_RESULT_UNSUPPORTED, "this needs a world that was made from a replay");
        auto& [replay, so_far] = *session.playback;
        for (; ticks > 0 && so_far.ticks < replay.tick_count() && so_far.differs == 0; --ticks) {
            const ReplayOutcome tick = accept(replay.play_tick(session.world(), session.host_saves(), so_far.ticks));
            so_far = {so_far.ticks + 1, tick.first_differing_tick.has_value(), tick.first_differing_tick.value_or(0),
                      tick.hash};
        }
        given = so_far;
        drop_drawings_of_lost_cars(session);
    });
}

CrumpleResult crumple_file_write(const char* path, const uint8_t* bytes, int32_t count) {
    return guarded(__func__, [&] { accept(write_file(path_from(path), list_from(bytes, count, "bytes"))); });
}

CrumpleResult crumple_file_read(const char* path, CrumpleBytes* bytes) {
    return guarded(__func__, [&] {
        thread_local Bytes content;
        CrumpleBytes& lent = required(bytes, "bytes");
        content = accept(read_file(path_from(path), save_limit_bytes));
        lent = bytes_of(content);
    });
}
