#include "capi/pieces.hpp"
#include "capi/session.hpp"
#include "capi/shapes.hpp"

#include <crumple/replay.hpp>

#include <algorithm>

using namespace crumple;
using namespace crumple::capi;

static_assert(CRUMPLE_MOTION_DYNAMIC == static_cast<int>(Motion::dynamic));

namespace {

Pieces& pieces_in(const Session& session) {
    if (!session.pieces) refuse(CRUMPLE_RESULT_UNSUPPORTED, "this needs a Jolt world");
    return *session.pieces;
}

BodyId find_piece(const Session& session, uint32_t body) {
    if (std::ranges::count(pieces_in(session).bodies, BodyId{body}) == 0)
        refuse(CRUMPLE_RESULT_STALE_ID, "there is no such piece in this level");
    return session.find_body(body);
}

} // namespace

CrumpleResult crumple_default_jolt_def(CrumpleJoltDef* def) {
    return guarded(__func__, [&] {
        const JoltHostDef own;
        required(def, "def") = {default_world_def(), own.threads, own.body_limit, 1};
    });
}

CrumpleResult crumple_world_create_jolt(const CrumpleJoltDef* def, CrumpleWorld* world) {
    return guarded(__func__, [&] {
        CrumpleWorld& id = required(world, "world");
        id = publish(make_jolt_session(required(def, "def")));
    });
}

CrumpleResult crumple_default_piece_def(CrumpleWorld world, CrumplePieceDef* def) {
    return with_world(__func__, world, [&](Session& session) {
        const BodyDef own;
        const float metre = session.out.length(1);
        required(def, "def") = {
            .shape = {.size_m = {metre, metre, metre}, .radius_m = metre / 2, .height_m = metre, .cell_m = metre},
            .pose = plain(Pose{}),
            .mass_kg = own.mass_kg,
            .friction = own.friction};
    });
}

CrumpleResult crumple_level_add(CrumpleWorld world, const CrumplePieceDef* def, uint32_t* body) {
    return with_world(__func__, world, [&](Session& session) {
        uint32_t& id = required(body, "body");
        const CrumplePieceDef& given = required(def, "def");
        BodyDef own{.shape = shape_from(given.shape, session.conventions),
                    .state = {session.in.pose(given.pose)},
                    .motion = choice(given.motion, Motion::dynamic, "motion"),
                    .mass_kg = number(given.mass_kg, "mass_kg"),
                    .friction = number(given.friction, "friction")};
        id = pieces_in(session).add(std::move(own), given.material != nullptr ? given.material : "").value;
        note_outside_change(session.world());
    });
}

CrumpleResult crumple_level_load(CrumpleWorld world, const char* path, const CrumplePose* pose) {
    return with_world(__func__, world, [&](Session& session) {
        pieces_in(session).load(path_from(path), session.in.pose(required(pose, "pose")));
        note_outside_change(session.world());
    });
}

CrumpleResult crumple_level_bodies(CrumpleWorld world, uint32_t* bodies, int32_t capacity, int32_t* count) {
    return with_world(__func__, world, [&](Session& session) {
        std::vector<BodyId> present = pieces_in(session).bodies;
        // A snapshot may have taken some away.
        std::erase_if(present, [&](BodyId body) { return !session.host->has_body(body); });
        give_list(bodies, capacity, count, present, [](BodyId body) { return body.value; });
    });
}

CrumpleResult crumple_level_move(CrumpleWorld world, uint32_t body, const CrumplePose* pose, float duration_s) {
    return with_world(__func__, world, [&](Session& session) {
        const BodyId piece = find_piece(session, body);
        session.pieces->move(piece, session.in.pose(required(pose, "pose")), number(duration_s, "duration_s"));
    });
}

CrumpleResult crumple_level_remove(CrumpleWorld world, uint32_t body) {
    return with_world(__func__, world, [&](Session& session) {
        const BodyId piece = find_piece(session, body);
        session.pieces->remove(piece);
        note_outside_change(session.world());
    });
}

CrumpleResult crumple_level_set_material(CrumpleWorld world, const char* material, CrumpleSurface surface) {
    return with_world(__func__, world, [&](Session& session) {
        pieces_in(session).set_material(&required(material, "material"), find_surface(session, surface));
    });
}
