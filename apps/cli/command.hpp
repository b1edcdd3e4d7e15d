// Each command lives in its own file and registers itself.
#pragma once

#include <crumple/result.hpp>

#include <functional>
#include <string>
#include <vector>

namespace CLI {
class App;
}

namespace crumple::cli {

struct Command {
    std::string name;
    std::string summary;
    // Declares the command's arguments, and returns what to run once they are parsed.
    std::function<Status()> (*declare)(CLI::App& command);
};

inline std::vector<Command>& commands() {
    static std::vector<Command> all;
    return all;
}

struct CommandRegistration {
    explicit CommandRegistration(Command command) { commands().push_back(std::move(command)); }
};

} // namespace crumple::cli
