#pragma once

#include "capi/call.hpp"

#include <memory>
#include <mutex>

namespace crumple::capi {

// Shared objects by id: a slot's index in the low half, and its generation in the high. Safe from any thread.
template <class T>
class IdTable {
public:
    std::uint32_t add(std::shared_ptr<T> object) {
        const std::scoped_lock lock(mutex_);
        std::uint32_t index = 0;
        // A slot whose generations are used up is retired, so that no id is ever given twice.
        while (index < slots_.size() && (slots_[index].object || slots_[index].generation == half_mask)) ++index;
        if (index > half_mask) refuse(CRUMPLE_RESULT_REFUSED, "there are too many at once; destroy some");
        if (index == slots_.size()) slots_.emplace_back();
        slots_[index].object = std::move(object);
        ++slots_[index].generation;
        return id_at(index);
    }

    // Null for a stale id.
    std::shared_ptr<T> find(std::uint32_t id) {
        const std::scoped_lock lock(mutex_);
        return is_current(id) ? slots_[id & half_mask].object : nullptr;
    }

    // Hands the object over, so that it is destroyed outside the lock.
    std::shared_ptr<T> remove(std::uint32_t id) {
        const std::scoped_lock lock(mutex_);
        return is_current(id) ? std::move(slots_[id & half_mask].object) : nullptr;
    }

    // Zero if it is not here.
    std::uint32_t id_of(const T& object) {
        const std::scoped_lock lock(mutex_);
        for (std::uint32_t index = 0; index < slots_.size(); ++index) {
            if (slots_[index].object.get() == &object) return id_at(index);
        }
        return 0;
    }

    std::vector<std::shared_ptr<T>> all() {
        const std::scoped_lock lock(mutex_);
        std::vector<std::shared_ptr<T>> objects;
        for (const Slot& slot : slots_) {
            if (slot.object) objects.push_back(slot.object);
        }
        return objects;
    }

private:
    static constexpr std::uint32_t half_bits = 16;
    static constexpr std::uint32_t half_mask = 0xFFFF;

    struct Slot {
        std::shared_ptr<T> object;
        std::uint32_t generation = 0;
    };

    std::uint32_t id_at(std::uint32_t index) const { return slots_[index].generation << half_bits | index; }
    bool is_current(std::uint32_t id) const { return (id & half_mask) < slots_.size() && id_at(id & half_mask) == id; }

    std::mutex mutex_;
    std::vector<Slot> slots_;
};

} // namespace crumple::capi
