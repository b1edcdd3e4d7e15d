// The question that the game's host is answering on this thread, to which the `crumple_found_` functions add.
#pragma once

#include "capi/session.hpp"

#include <crumple/obstacle_builder.hpp>

namespace crumple::capi {

// Only the members of the one question are set.
struct HostQuery {
    explicit HostQuery(Session& asker);
    ~HostQuery();
    HostQuery(const HostQuery&) = delete;
    HostQuery& operator=(const HostQuery&) = delete;

    Session& session;
    HostQuery* outer; // a callback may step another world
    std::vector<Approach>* approaches = nullptr;
    std::vector<BodyId>* bodies = nullptr;
    const BodyFilter* accepts = nullptr;
    ObstacleBuilder* obstacles = nullptr;
    Bounds reach_m;
    BodyId obstacle; // whose shapes are being added
};

} // namespace crumple::capi
