#include "formats/gltf/field.hpp"

#include "formats/limits.hpp"
#include "formats/text.hpp"

#include <nlohmann/json.hpp>

namespace crumple::formats::gltf {
namespace {

void check_limits(std::string_view text) {
    std::size_t depth = 0;
    std::size_t values = 0;
    bool in_string = false;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char letter = text[at];
        if (letter == '"') {
            in_string = !in_string;
        } else if (in_string) {
            if (letter == '\\') ++at;
        } else if (letter == '{' || letter == '[') {
            limits::text_depth.check(++depth);
            limits::json_values.check(++values);
        } else if (letter == ',') {
            limits::json_values.check(++values);
        } else if ((letter == '}' || letter == ']') && depth > 0) {
            --depth;
        }
    }
}

} // namespace

std::shared_ptr<const nlohmann::json> parse_json(std::string_view text) {
    if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
    check_limits(text);
    try {
        return std::make_shared<nlohmann::json>(nlohmann::json::parse(valid_utf8(text)));
    } catch (const nlohmann::json::parse_error& error) {
        if (error.byte >= text.size()) throw Failure("its JSON ends early, so the file is truncated");
        const auto line = 1 + std::count(text.begin(), text.begin() + error.byte, '\n');
        throw Failure("its JSON is damaged at byte " + std::to_string(error.byte) + ", line " + std::to_string(line));
    } catch (const nlohmann::json::out_of_range&) {
        throw Failure("its JSON holds a number that is not finite");
    }
}

Field::Field(const nlohmann::json* value, std::string path)
    : value_(value != nullptr && !value->is_null() ? value : nullptr), path_(std::move(path)) {}

void Field::fail(const std::string& problem) const {
    throw Failure((path_.empty() ? "its JSON" : path_) + " " + problem);
}

bool Field::is_object() const {
    return value_ != nullptr && value_->is_object();
}

Field Field::operator[](std::string_view key) const {
    std::string path = path_.empty() ? std::string(key) : path_ + "." + std::string(key);
    if (value_ == nullptr) return {nullptr, std::move(path)};
    if (!value_->is_object()) fail("must be an object");
    const auto found = value_->find(key);
    return {found == value_->end() ? nullptr : &*found, std::move(path)};
}

std::vector<std::string> Field::keys() const {
    std::vector<std::string> keys;
    if (!is_object()) return keys;
    for (auto member = value_->begin(); member != value_->end(); ++member) keys.push_back(member.key());
    return keys;
}

std::size_t Field::size() const {
    if (value_ == nullptr) return 0;
    if (!value_->is_array()) fail("must be an array");
    return value_->size();
}

Field Field::at(std::size_t index) const {
    return {index < size() ? &(*value_)[index] : nullptr, path_ + "[" + std::to_string(index) + "]"};
}

std::vector<Field> Field::items() const {
    std::vector<Field> items;
    items.reserve(size());
    for (std::size_t index = 0; index < size(); ++index) items.push_back(at(index));
    return items;
}

std::size_t Field::count() const {
    constexpr std::uint32_t most = std::numeric_limits<std::uint32_t>::max();
    if (value_ == nullptr) fail("is missing");
    const double number = value_->is_number() ? value_->get<double>() : -1;
    if (number < 0 || number > most || number != std::floor(number)) {
        fail("must be a whole number from 0 to " + std::to_string(most));
    }
    return static_cast<std::size_t>(number);
}

std::size_t Field::index_into(const Field& array) const {
    const std::size_t index = count();
    if (index >= array.size()) fail("refers to " + array.at(index).path_ + ", which does not exist");
    return index;
}

float Field::number(float fallback) const {
    if (value_ == nullptr) return fallback;
    if (!value_->is_number()) fail("must be a number");
    const double number = value_->get<double>();
    if (std::abs(number) > std::numeric_limits<float>::max()) fail("is too large");
    return static_cast<float>(number);
}

bool Field::flag(bool fallback) const {
    if (value_ == nullptr) return fallback;
    if (!value_->is_boolean()) fail("must be true or false");
    return value_->get<bool>();
}

std::string_view Field::text(std::string_view fallback) const {
    if (value_ == nullptr) return fallback;
    if (!value_->is_string()) fail("must be a string");
    return value_->get_ref<const std::string&>();
}

std::string Field::as_text() const {
    return value_ == nullptr || value_->is_string() ? std::string(text()) : value_->dump();
}

void Field::read_numbers(std::span<float> values) const {
    if (value_ == nullptr) return;
    if (size() != values.size()) fail("must have " + std::to_string(values.size()) + " numbers");
    for (std::size_t index = 0; index < values.size(); ++index) values[index] = at(index).number(values[index]);
}

} // namespace crumple::formats::gltf
