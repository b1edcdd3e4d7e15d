#include "core/range_coder.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace crumple {
namespace {

constexpr unsigned odds_bits = 12;
constexpr unsigned learning_shift = 5;
constexpr std::uint32_t least_range = 1U << 24U;
constexpr int state_bytes = 5;

} // namespace

RangeCoder::RangeCoder(std::span<const std::uint8_t> in) : rest_(in) {
    for (int index = 0; index < state_bytes; ++index) code_ = code_ << 8U | shift_in();
}

std::uint8_t RangeCoder::shift_in() {
    if (rest_.empty()) throw Failure("the data is damaged (it ends in the middle of a value)");
    const std::uint8_t byte = rest_.front();
    rest_ = rest_.subspan(1);
    return byte;
}

void RangeCoder::shift_out() {
    const auto carry = static_cast<std::uint8_t>(low_ >> 32U);
    if (static_cast<std::uint32_t>(low_) < 0xFF000000U || carry != 0) {
        for (; held_count_ > 0; --held_count_, held_ = 0xFF) out_->push_back(static_cast<std::uint8_t>(held_ + carry));
        held_ = static_cast<std::uint8_t>(low_ >> 24U);
    }
    ++held_count_;
    low_ = (low_ & (least_range - 1)) << 8U;
}

bool RangeCoder::bit(Odds& odds, bool value) {
    const std::uint32_t bound = (range_ >> odds_bits) * odds.of_zero;
    if (is_reading()) value = code_ >= bound;
    if (value) {
        code_ -= bound;
        low_ += bound;
        range_ -= bound;
        odds.of_zero -= odds.of_zero >> learning_shift;
    } else {
        range_ = bound;
        odds.of_zero += ((1U << odds_bits) - odds.of_zero) >> learning_shift;
    }
    for (; range_ < least_range; range_ <<= 8U) {
        if (is_reading()) {
            code_ = code_ << 8U | shift_in();
        } else {
            shift_out();
        }
    }
    return value;
}

int RangeCoder::number(NumberOdds& odds, int value) {
    if (!bit(odds.is_nonzero, value != 0)) return 0;
    const bool is_negative = bit(odds.is_negative, value < 0);
    const auto size = static_cast<unsigned>(std::abs(value));
    const int top = static_cast<int>(std::bit_width(size)) - 1;
    int length = 0;
    while (length + 1 < most_bits && bit(odds.is_longer[length], length < top)) ++length;
    int result = 1;
    for (int place = length - 1; place >= 0; --place) {
        Odds even;
        result =
            2 * result + (bit(place == length - 1 ? odds.second_bit[length] : even, (size >> place & 1U) != 0) ? 1 : 0);
    }
    return is_negative ? -result : result;
}

void RangeCoder::finish() {
    if (is_reading() && !rest_.empty()) throw Failure("the data is damaged (bytes follow the end)");
    for (int index = 0; !is_reading() && index < state_bytes; ++index) shift_out();
}

Vec3 StepCoder::code(RangeCoder& coder, Vec3 value) {
    constexpr int most_steps = 1 << (RangeCoder::most_bits - 2);
    constexpr auto most = static_cast<float>(most_steps);
    for (int axis = 0; axis < 3; ++axis) {
        const auto steps = static_cast<int>(std::floor(std::max(-most, std::min(most, value[axis] / step_)) + 0.5F));
        const int change = coder.number(odds_[context_], steps - last_[axis]);
        last_[axis] = std::clamp(last_[axis] + change, -most_steps, most_steps);
        context_ = std::min((static_cast<int>(std::bit_width(static_cast<unsigned>(std::abs(change)))) + 1) / 2, 3);
    }
    return Vec3(last_) * step_;
}

} // namespace crumple
