// Checked access to JSON. A value of the wrong type throws a Failure that says where it is.
#pragma once

#include <crumple/math.hpp>

#include <nlohmann/json_fwd.hpp>

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace crumple::formats::gltf {

// A place in a JSON document, which may be absent. It must not outlive the document.
class Field {
public:
    Field(const nlohmann::json* value, std::string path);

    explicit operator bool() const { return value_ != nullptr; }
    Field operator[](std::string_view key) const;
    Field extension(std::string_view name) const { return (*this)["extensions"][name]; }
    bool is_object() const;
    std::vector<std::string> keys() const;

    // An absent array is empty.
    std::size_t size() const;
    Field at(std::size_t index) const;
    std::vector<Field> items() const;

    // A whole number that is not negative, and small enough that the product of two cannot overflow.
    std::size_t count() const;
    std::size_t count(std::size_t fallback) const { return *this ? count() : fallback; }
    std::size_t index_into(const Field& array) const;
    float number(float fallback) const;
    bool flag(bool fallback) const;
    std::string_view text(std::string_view fallback = {}) const;
    // A string as it is, anything else as JSON, and nothing if absent.
    std::string as_text() const;

    // Leaves `values` as they are if absent.
    void read_numbers(std::span<float> values) const;
    template <glm::length_t Length>
    glm::vec<Length, float> vector(glm::vec<Length, float> fallback) const {
        read_numbers({&fallback[0], Length});
        return fallback;
    }

    [[noreturn]] void fail(const std::string& problem) const;

private:
    const nlohmann::json* value_;
    std::string path_;
};

// Refuses text that is too deep or too long before it builds anything.
std::shared_ptr<const nlohmann::json> parse_json(std::string_view text);

} // namespace crumple::formats::gltf
