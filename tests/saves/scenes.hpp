// Worlds to save, and ways to spoil what was saved.
#pragma once

#include "core/archive.hpp"
#include "core/hash.hpp"
#include "scene/yard.hpp"
#include "support/toy_car.hpp"

#include <crumple/glass.hpp>
#include <crumple/hits.hpp>
#include <crumple/paint.hpp>
#include <crumple/parts.hpp>
#include <crumple/replay.hpp>
#include <crumple/terrain.hpp>
#include <crumple/zones.hpp>

namespace crumple::test {

// An empty world.
struct Blank {
    explicit Blank(WorldDef def = {}, int threads = 1)
        : host(JoltHost::create({.threads = threads})), world(*host, with_tasks(def, threads)) {}

    WorldDef with_tasks(WorldDef def, int threads) const {
        def.tasks = threads > 1 ? host.get() : nullptr;
        return def;
    }

    std::unique_ptr<JoltHost> host;
    World world;
};

inline Bytes snapshot_of(Simulation& simulation) {
    return or_fail(encode_snapshot(simulation.world(), simulation.host()));
}

template <class Outcome>
testing::AssertionResult is_refused(const Outcome& outcome, const std::string& words) {
    if (outcome) return testing::AssertionFailure() << "it was accepted, instead of: " << words;
    if (outcome.error().message.find(words) != std::string::npos) return testing::AssertionSuccess();
    return testing::AssertionFailure() << '"' << outcome.error().message << "\" lacks \"" << words << '"';
}

inline Bytes with_byte(Bytes file, std::size_t at, std::uint8_t value) {
    file[at] = value;
    return file;
}

// Changes, cuts or repeats a few bytes from `first` on.
inline Bytes mutated(Bytes bytes, Random& random, std::size_t first = 0) {
    const auto anywhere = [&] { return first + random.next() % (bytes.size() - first); };
    const int kind = random.below(12);
    if (kind == 0) bytes.resize(anywhere());
    if (kind == 1) bytes.insert(bytes.begin() + static_cast<std::ptrdiff_t>(anywhere()), 1 + random.below(8), 0);
    for (int left = kind > 1 ? 1 + random.below(3) : 0; left > 0; --left) {
        std::uint8_t& byte = bytes[anywhere()];
        byte = static_cast<std::uint8_t>(kind < 5 ? 0xFF : byte ^ 1U << random.below(8));
    }
    return bytes;
}

// The same for a file, whose checksum is then made good, so that only the reader's own checks stand in the way.
inline Bytes mutated_file(const Bytes& file, Random& random) {
    Bytes changed = mutated(file, random, Envelope::header_bytes);
    const std::string signature(file.begin(), file.begin() + 8);
    Envelope{signature, "", file[8]}.seal(changed);
    return changed;
}

// Three toys, one of each damage model, about to crash on a terrain with one of everything.
Scene toy_scene();
// Eight stock cars that are about to meet, and then go on steering into a ring of walls.
Scene derby(float duration_s);

} // namespace crumple::test
