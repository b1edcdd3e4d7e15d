// The length, then by turns a run of new bytes and a run that is copied.
#include "net/delta.hpp"

#include "core/random.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

namespace crumple::net {
namespace {

constexpr std::size_t block_bytes = 8;

std::size_t slot_of(std::span<const std::uint8_t> bytes, std::size_t at, std::size_t slots) {
    std::uint64_t block = 0;
    std::memcpy(&block, bytes.data() + at, block_bytes);
    return static_cast<std::size_t>(scramble(block) & (slots - 1));
}

std::size_t common_length(std::span<const std::uint8_t> a, std::span<const std::uint8_t> b) {
    return static_cast<std::size_t>(std::ranges::mismatch(a, b).in1 - a.begin());
}

void write_size(Archive& archive, std::size_t size) {
    transfer_size(archive, size);
}

std::size_t read_size(Archive& archive, std::size_t most) {
    std::size_t size = 0;
    transfer_size(archive, size);
    archive.require(size <= most, "a run of bytes is too long");
    return size;
}

void write_run(Archive& archive, std::span<const std::uint8_t> run) {
    write_size(archive, run.size());
    if (!run.empty()) archive.bytes(&for_writing(run.front()), run.size());
}

} // namespace

void transfer_size(Archive& archive, std::size_t& size) {
    std::size_t whole = 0;
    for (unsigned shift = 0;; shift += 7) {
        archive.require(shift < 28, "a size is too large");
        auto byte = static_cast<std::uint8_t>((size >> shift & 0x7FU) | (size >> shift > 0x7FU ? 0x80U : 0));
        archive(byte);
        whole |= std::size_t{byte & 0x7FU} << shift;
        if (byte < 0x80U) break;
    }
    size = whole;
}

void write_delta(Archive& archive, std::span<const std::uint8_t> before, std::span<const std::uint8_t> after) {
    std::vector<std::uint32_t> places(std::bit_ceil(before.size() / 2 + 1));
    for (std::size_t at = 0; at + block_bytes <= before.size(); at += block_bytes)
        places[slot_of(before, at, places.size())] = static_cast<std::uint32_t>(at);

    write_size(archive, after.size());
    std::size_t done = 0;
    std::size_t copied_to = 0; // in `before`
    for (std::size_t at = 0; at + block_bytes <= after.size(); ++at) {
        // Most changes leave all else where it was.
        std::size_t from = std::min(copied_to + at - done, before.size());
        std::size_t length = common_length(before.subspan(from), after.subspan(at));
        if (length < block_bytes) {
            from = places[slot_of(after, at, places.size())];
            length = common_length(before.subspan(from), after.subspan(at));
        }
        if (length < block_bytes) continue;
        for (; at > done && from > 0 && before[from - 1] == after[at - 1]; ++length) --at, --from;
        write_run(archive, after.subspan(done, at - done));
        write_size(archive, from);
        write_size(archive, length);
        done = at + length;
        copied_to = from + length;
        at = done - 1;
    }
    if (done < after.size()) write_run(archive, after.subspan(done));
}

Bytes read_delta(Archive& archive, std::span<const std::uint8_t> before, std::size_t limit_bytes) {
    const std::size_t size = read_size(archive, limit_bytes);
    Bytes after;
    while (after.size() < size) {
        const std::size_t fresh = read_size(archive, std::min(size - after.size(), archive.rest().size()));
        after.resize(after.size() + fresh);
        archive.bytes(after.data() + after.size() - fresh, fresh);
        if (after.size() == size) break;
        const std::span<const std::uint8_t> source = before.subspan(read_size(archive, before.size()));
        const auto copied = source.first(read_size(archive, std::min(size - after.size(), source.size())));
        after.insert(after.end(), copied.begin(), copied.end());
    }
    return after;
}

} // namespace crumple::net
