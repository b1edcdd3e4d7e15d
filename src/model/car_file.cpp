#include "core/failure.hpp"
#include "core/hash.hpp"
#include "model/car_fields.hpp"

#include <crumple/car_file.hpp>

#include <bit>
#include <cstring>

namespace crumple {
namespace {

using model::List;
using model::Plain;

static_assert(std::endian::native == std::endian::little, "plain values are copied as they lie in memory");
static_assert(sizeof(int) == 4 && sizeof(Vec2) == 8 && sizeof(Vec3) == 12 && sizeof(Vec4) == 16);

constexpr std::array<std::uint8_t, 8> signature = {'C', 'R', 'U', 'M', 'P', 'L', 'E', 0x1A};
constexpr std::size_t header_bytes = 24; // signature, version, body size, checksum

[[noreturn]] void fail_as_damaged(const std::string& cause) {
    throw Failure("the file is damaged (" + cause + "); restore it or bake the model again");
}

class Writer {
public:
    explicit Writer(Bytes& bytes) : bytes_(bytes) {}

    void operator()(const auto&... values) { (write(values), ...); }

private:
    void write_bytes(const void* data, std::size_t count) {
        if (count == 0) return;
        if (count > car_file_limit_bytes - bytes_.size()) {
            throw Failure("the car would pass the file's limit of 1 GiB; use smaller textures or fewer triangles");
        }
        bytes_.resize(bytes_.size() + count);
        std::memcpy(&bytes_[bytes_.size() - count], data, count);
    }

    template <class T>
    void write(const T& value) {
        if constexpr (std::same_as<T, bool>) {
            write(static_cast<std::uint8_t>(value));
        } else if constexpr (Plain<T>) {
            write_bytes(&value, sizeof value);
        } else if constexpr (List<T>) {
            write(static_cast<std::uint32_t>(value.size()));
            if constexpr (Plain<typename T::value_type>) {
                write_bytes(value.data(), std::span(value).size_bytes());
            } else {
                for (const auto& entry : value) write(entry);
            }
        } else {
            model::fields(value, *this);
        }
    }

    Bytes& bytes_;
};

template <class T>
std::size_t fewest_bytes_of() {
    static const std::size_t count = [] {
        Bytes bytes;
        Writer{bytes}(T{});
        return bytes.size();
    }();
    return count;
}

class Reader {
public:
    explicit Reader(std::span<const std::uint8_t> bytes) : rest_(bytes) {}

    void operator()(auto&... values) { (read(values), ...); }
    bool finished() const { return rest_.empty(); }

    std::uint32_t version = car_file_version;

private:
    void read_bytes(void* data, std::size_t count) {
        if (count > rest_.size()) fail_as_damaged("it ends in the middle of a value");
        if (count > 0) std::memcpy(data, rest_.data(), count);
        rest_ = rest_.subspan(count);
    }

    template <class T>
    void read(T& value) {
        if constexpr (std::same_as<T, bool>) {
            std::uint8_t byte = 0;
            read(byte);
            if (byte > 1) fail_as_damaged("a flag is neither 0 nor 1");
            value = byte == 1;
        } else if constexpr (Plain<T>) {
            read_bytes(&value, sizeof value);
        } else if constexpr (List<T>) {
            read_list(value);
        } else {
            model::fields(value, *this);
        }
    }

    template <class T>
    void read_list(T& list) {
        using Entry = typename T::value_type;
        std::uint32_t count = 0;
        read(count);
        if (count > rest_.size() / fewest_bytes_of<Entry>() || (!Plain<Entry> && count > model::most_records)) {
            fail_as_damaged("a list claims " + std::to_string(count) + " entries");
        }
        list.resize(count);
        if constexpr (Plain<Entry>) {
            read_bytes(list.data(), count * sizeof(Entry));
        } else {
            for (Entry& entry : list) read(entry);
        }
    }

    std::span<const std::uint8_t> rest_;
};

std::uint64_t checksum_of(std::span<const std::uint8_t> body) {
    Hasher hasher;
    hasher.add_all(body);
    return hasher.digest();
}

void check_version(std::uint32_t version) {
    if (version >= 1 && version <= car_file_version) return;
    const bool newer = version > car_file_version;
    throw Failure("the file has format version " + std::to_string(version) + ", which is " +
                  (newer ? "newer" : "older") + " than the version " + std::to_string(car_file_version) +
                  " that this Crumple reads; " + (newer ? "update Crumple or " : "") + "bake the model again");
}

std::span<const std::uint8_t> checked_body(std::span<const std::uint8_t> file) {
    if (!std::ranges::equal(file.first(std::min(file.size(), signature.size())), signature)) {
        throw Failure("this is not a .crumple file; make one from a model with `crumple bake`");
    }
    if (file.size() > car_file_limit_bytes) throw Failure("the file is larger than the limit of 1 GiB");
    if (file.size() < header_bytes) fail_as_damaged("it is cut short within its header");

    std::uint32_t version = 0;
    std::uint32_t body_bytes = 0;
    std::uint64_t checksum = 0;
    Reader(file.subspan(signature.size()))(version, body_bytes, checksum);
    check_version(version);
    const std::span body = file.subspan(header_bytes);
    if (body.size() != body_bytes) {
        fail_as_damaged(std::string(body.size() < body_bytes ? "it is cut short: " : "") + "it has " +
                        std::to_string(file.size()) + " bytes, and should have " +
                        std::to_string(std::uint64_t{body_bytes} + header_bytes));
    }
    if (checksum_of(body) != checksum) fail_as_damaged("its checksum does not match");
    return body;
}

Bytes encode(const CarModel& car) {
    or_fail(validate_car(car));
    Bytes file(header_bytes);
    Writer{file}(car);
    const std::span body = std::span(file).subspan(header_bytes);
    Bytes header(signature.begin(), signature.end());
    Writer{header}(car_file_version, static_cast<std::uint32_t>(body.size()), checksum_of(body));
    std::ranges::copy(header, file.begin());
    return file;
}

CarModel decode(std::span<const std::uint8_t> file) {
    Reader reader(checked_body(file));
    Reader(file.subspan(signature.size()))(reader.version);
    CarModel car;
    reader(car);
    if (!reader.finished()) fail_as_damaged("bytes follow the car");
    if (const Status valid = validate_car(car); !valid) fail_as_damaged(valid.error().message);
    return car;
}

} // namespace

Result<Bytes> encode_car(const CarModel& car) {
    return catch_failure("", [&] { return encode(car); });
}

Result<CarModel> decode_car(std::span<const std::uint8_t> bytes) {
    return catch_failure("", [&] { return decode(bytes); });
}

Status save_car(const std::filesystem::path& path, const CarModel& car) {
    const Result<Bytes> bytes = catch_failure("cannot save " + path.string(), [&] { return encode(car); });
    return bytes ? write_file(path, *bytes) : bytes.error();
}

Result<CarModel> load_car(const std::filesystem::path& path) {
    const Result<Bytes> bytes = read_file(path, car_file_limit_bytes);
    if (!bytes) return bytes.error();
    return catch_failure(path.string(), [&] { return decode(*bytes); });
}

} // namespace crumple
