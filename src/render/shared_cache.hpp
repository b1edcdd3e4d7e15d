#pragma once

#include <map>
#include <memory>

namespace crumple::render {

// What was made from a shared, immutable object, kept for as long as that object lives.
template <class Source, class Made>
class SharedCache {
public:
    template <class Make>
    Made& get(const std::shared_ptr<const Source>& source, Make make) {
        auto found = entries_.find(source.get());
        if (found == entries_.end()) found = entries_.emplace(source.get(), Entry{source, make()}).first;
        return found->second.made;
    }

    // Call before each round of `get`, since a new source may lie at the address of a dead one.
    void drop_dead() {
        std::erase_if(entries_, [](const auto& entry) { return entry.second.source.expired(); });
    }

    template <class Visit>
    void for_each(Visit visit) {
        for (auto& [address, entry] : entries_) visit(entry.made);
    }

private:
    struct Entry {
        std::weak_ptr<const Source> source;
        Made made;
    };
    std::map<const Source*, Entry> entries_;
};

} // namespace crumple::render
