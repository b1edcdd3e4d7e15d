#include "device.hpp"

#include "sound.hpp"

#define AL_ALEXT_PROTOTYPES
#include <AL/alext.h>
#include <fcntl.h>
#include <unistd.h>

#include <cstdlib>

namespace crumple::sound {
namespace {

// On a machine with no sound card, ALSA and JACK each print several lines that read as errors, and OpenAL offers no
// way to stop them. Someone who asks OpenAL for its log gets those too.
class MutedErrors {
public:
    MutedErrors() {
        if (std::getenv("ALSOFT_LOGLEVEL") != nullptr) return;
        const int nowhere = ::open("/dev/null", O_WRONLY | O_CLOEXEC);
        if (nowhere < 0) return;
        saved_ = fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0);
        if (saved_ >= 0) dup2(nowhere, STDERR_FILENO);
        close(nowhere);
    }
    ~MutedErrors() {
        if (saved_ < 0) return;
        dup2(saved_, STDERR_FILENO);
        close(saved_);
    }
    MutedErrors(const MutedErrors&) = delete;
    MutedErrors& operator=(const MutedErrors&) = delete;

private:
    int saved_ = -1;
};

} // namespace

void Device::Closer::operator()(ALCdevice* device) const {
    alcCloseDevice(device);
}

void Device::Closer::operator()(ALCcontext* context) const {
    if (alcGetCurrentContext() == context) alcMakeContextCurrent(nullptr);
    alcDestroyContext(context);
}

Result<Device> Device::open_default() {
    const MutedErrors muted;
    return start(alcOpenDevice(nullptr), false);
}

Result<Device> Device::open_loopback() {
    const MutedErrors muted;
    return start(alcLoopbackOpenDeviceSOFT(nullptr), true);
}

Result<Device> Device::start(ALCdevice* opened, bool is_loopback) {
    if (opened == nullptr) return Error{"There is no audio device."};
    Device device;
    device.device_.reset(opened);
    device.is_loopback_ = is_loopback;
    // The limiter looks ahead and turns the whole mix down, so that a pile-up does not clip.
    std::vector<ALCint> attributes{ALC_OUTPUT_LIMITER_SOFT, ALC_TRUE};
    if (is_loopback) {
        attributes.insert(attributes.end(), {ALC_FREQUENCY, sample_rate_hz, ALC_FORMAT_CHANNELS_SOFT, ALC_STEREO_SOFT,
                                             ALC_FORMAT_TYPE_SOFT, ALC_FLOAT_SOFT});
    }
    attributes.push_back(0);
    device.context_.reset(alcCreateContext(opened, attributes.data()));
    if (!device.context_) return Error{"The audio device could not be started."};
    return device;
}

void Device::make_current() const {
    if (alcGetCurrentContext() != context_.get()) alcMakeContextCurrent(context_.get());
}

void Device::render(std::span<Vec2> samples) const {
    if (is_loopback_) alcRenderSamplesSOFT(device_.get(), samples.data(), static_cast<ALCsizei>(samples.size()));
}

} // namespace crumple::sound
