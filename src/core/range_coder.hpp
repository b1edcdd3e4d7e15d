// An adaptive binary range coder, of the kind that LZMA uses. Like an Archive, it either writes or reads.
#pragma once

#include "core/archive.hpp"

namespace crumple {

class RangeCoder {
public:
    // What has been learnt about one kind of decision: the chance of a 0, out of 4,096.
    struct Odds {
        std::uint16_t of_zero = 2048;
    };
    static constexpr int most_bits = 24; // of a number's size
    struct NumberOdds {
        Odds is_nonzero;
        Odds is_negative;
        std::array<Odds, most_bits> is_longer;
        std::array<Odds, most_bits> second_bit;
    };

    explicit RangeCoder(Bytes& out) : out_(&out) {}
    // Throws Failure when it runs out of bytes.
    explicit RangeCoder(std::span<const std::uint8_t> in);

    bool is_reading() const { return out_ == nullptr; }
    // These write `value`, or return what was written. Small numbers cost least.
    bool bit(Odds& odds, bool value);
    int number(NumberOdds& odds, int value);
    // After the last value.
    void finish();

private:
    void shift_out();
    std::uint8_t shift_in();

    Bytes* out_ = nullptr;
    std::span<const std::uint8_t> rest_;
    std::uint32_t range_ = 0xFFFFFFFF;
    std::uint32_t code_ = 0;
    std::uint64_t low_ = 0;
    std::uint8_t held_ = 0; // a carry may yet change it, and the bytes of all ones that follow it
    std::size_t held_count_ = 1;
};

// Puts what `code(RangeCoder&)` writes into the archive, or has it read that back.
template <class Code>
void transfer_coded(Archive& archive, const Code& code) {
    Bytes bytes;
    if (archive.is_reading()) archive(bytes);
    RangeCoder coder = archive.is_reading() ? RangeCoder(std::span<const std::uint8_t>(bytes)) : RangeCoder(bytes);
    code(coder);
    coder.finish();
    if (!archive.is_reading()) archive(bytes);
}

// Codes vectors in whole steps, each as its change from the one before.
class StepCoder {
public:
    explicit StepCoder(float step) : step_(step) {}

    // Returns the vector as a reader gets it.
    Vec3 code(RangeCoder& coder, Vec3 value);

private:
    float step_;
    glm::ivec3 last_{0};
    std::array<RangeCoder::NumberOdds, 4> odds_; // by the size of the last change
    int context_ = 0;
};

} // namespace crumple
