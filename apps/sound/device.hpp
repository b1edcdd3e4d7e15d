// An OpenAL device with its context.
#pragma once

#include <AL/alc.h>
#include <crumple/math.hpp>
#include <crumple/result.hpp>

#include <memory>
#include <span>

namespace crumple::sound {

class Device {
public:
    static Result<Device> open_default();
    static Result<Device> open_loopback();

    // OpenAL's functions act on whichever context was last made current.
    void make_current() const;
    // Does nothing unless this is a loopback device.
    void render(std::span<Vec2> samples) const;

private:
    struct Closer {
        void operator()(ALCdevice* device) const;
        void operator()(ALCcontext* context) const;
    };

    static Result<Device> start(ALCdevice* opened, bool is_loopback);

    std::unique_ptr<ALCdevice, Closer> device_;
    std::unique_ptr<ALCcontext, Closer> context_;
    bool is_loopback_ = false;
};

} // namespace crumple::sound
