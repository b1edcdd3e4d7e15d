#include "fuzz/targets/inputs.hpp"

#include "core/archive.hpp"
#include "support/folders.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <fstream>

namespace crumple::test {
namespace {

constexpr std::string_view signature_start = "CRUMP";
constexpr std::size_t signature_bytes = 8;

template <class Number>
Number number_at(FuzzInput bytes, std::size_t at) {
    Number number{};
    std::memcpy(&number, &bytes[at], sizeof number);
    return number;
}

// A .crumple file has the same header as the saves.
void reseal(std::span<std::uint8_t> file) {
    const std::string signature(file.begin(), file.begin() + signature_bytes);
    Bytes sealed(file.begin(), file.end());
    Envelope{signature, "", number_at<std::uint32_t>(file, signature_bytes)}.seal(sealed);
    std::ranges::copy(sealed, file.begin());
}

} // namespace

void promise(bool holds, const char* what) {
    if (!holds) throw std::logic_error(std::string("a promise is broken: ") + what);
}

bool starts_with(FuzzInput input, std::string_view signature) {
    return input.size() >= signature.size() && std::memcmp(input.data(), signature.data(), signature.size()) == 0;
}

Bytes joined(FuzzInput first, FuzzInput second) {
    Bytes both(first.size() + second.size());
    std::ranges::copy(second, std::ranges::copy(first, both.begin()).out);
    return both;
}

Bytes resealed(FuzzInput file) {
    Bytes bytes(file.begin(), file.end());
    if (bytes.size() < Envelope::header_bytes) return bytes;
    const std::string_view text(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    // From the back, since a file's checksum covers those of the files in it.
    for (std::size_t at = text.rfind(signature_start, bytes.size() - Envelope::header_bytes);
         at != std::string_view::npos && at > 0; at = text.rfind(signature_start, at - 1)) {
        const std::size_t size = Envelope::header_bytes + number_at<std::uint32_t>(bytes, at + signature_bytes + 4);
        if (size <= bytes.size() - at) reseal(std::span(bytes).subspan(at, size));
    }
    reseal(bytes);
    return bytes;
}

std::filesystem::path as_file(FuzzInput content, const std::string& name) {
    static const ScratchFolder folder;
    // A file system flushes a file that is overwritten or replaced, but not a new one.
    std::filesystem::remove(folder / name);
    std::ofstream file(folder / name, std::ios::binary);
    file.write(reinterpret_cast<const char*>(content.data()), std::ssize(content));
    promise(static_cast<bool>(file.flush()), "the temporary folder can be written");
    return folder / name;
}

void change_binary_number(Bytes& input, Random& random) {
    constexpr float extremes[] = {0, 1e-42F, 1e-30F, 1e-9F, 1e-3F, 1, 30, 999, 9e4F, 9e7F, 9e11F, 9e14F, 1e25F, 3e38F};
    if (input.size() < sizeof(float)) return;
    // Nothing says where the numbers are, but other bytes seldom read as one of an everyday size.
    std::size_t at = 0;
    float number = 0;
    for (int tries = 0; tries < 16 && !(std::abs(number) > 1e-3F && std::abs(number) < 1e7F); ++tries) {
        at = random.next() % (input.size() - sizeof number + 1);
        number = number_at<float>(input, at);
    }
    // Its neighbour may be a zero, which that search passes over.
    if (random.below(4) == 0 && at + 2 * sizeof number <= input.size()) at += sizeof number;
    number = random.below(4) == 0 ? number * random.between(0, 4) : extremes[random.below(std::size(extremes))];
    if (random.below(3) == 0) number = -number;
    std::memcpy(&input[at], &number, sizeof number);
}

void change_written_number(Bytes& input, Random& random) {
    constexpr std::string_view extremes[] = {"-1",    "0",    "0.5",   "255",  "65536", "999999", "4294967295",
                                             "1e-40", "1e19", "-3e38", "1e39", "1e999", "5120",   "5121",
                                             "5122",  "5123", "5125",  "null", "[]",    "{}",     "\"\""};
    if (input.empty()) return;
    const auto is_in_number = [](std::uint8_t letter) { return (letter >= '0' && letter <= '9') || letter == '.'; };
    const auto anywhere = input.begin() + random.below(static_cast<int>(input.size()));
    const auto start = std::find_if(anywhere, input.end(), is_in_number);
    const std::string number = random.below(2) == 0 ? std::to_string(random.below(10))
                                                    : std::string(extremes[random.below(std::size(extremes))]);
    input.insert(input.erase(start, std::find_if_not(start, input.end(), is_in_number)), number.begin(), number.end());
}

} // namespace crumple::test
