// Shares a tick's work out among the world's threads.
#pragma once

#include "world/world_state.hpp"

#include <algorithm>

namespace crumple {

// Calls `work` with each index below `count`. A thread takes `grain` of them at a time. No call may write to anything
// that another reads, so the result is the same on any number of threads.
template <class Work>
void spread(TaskRunner* tasks, std::size_t count, int grain, const Work& work) {
    const int total = static_cast<int>(count);
    const auto share = [&](int task) {
        for (int index = task * grain; index < std::min(total, (task + 1) * grain); ++index) work(index);
    };
    const int shares = (total + grain - 1) / grain;
    if (tasks != nullptr && shares > 1) {
        tasks->run(shares, std::cref(share));
    } else {
        for (int task = 0; task < shares; ++task) share(task);
    }
}

// The threads for work that queries the host: none, unless the host allows it. Ask again after changing the host.
// A world without threads asks too, so that its host sees the same calls.
inline TaskRunner* query_threads(const WorldState& world, float dt_s) {
    return world.host.allow_concurrent_queries(dt_s) ? world.def.tasks : nullptr;
}

} // namespace crumple
