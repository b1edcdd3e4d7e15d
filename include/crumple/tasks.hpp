#pragma once

#include <functional>

namespace crumple {

// Lends Crumple the game's threads. Results do not depend on how the work is shared out.
class TaskRunner {
public:
    virtual ~TaskRunner() = default;

    // Calls `task` once with each number from 0 to count - 1, on any threads, and returns when all are done.
    virtual void run(int count, const std::function<void(int)>& task) = 0;
};

} // namespace crumple
