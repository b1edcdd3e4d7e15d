#include "formats/toml_table.hpp"

#include "core/failure.hpp"
#include "formats/text.hpp"

#include <crumple/files.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <toml++/toml.h>

#include <algorithm>
#include <numeric>

namespace crumple::formats {
namespace {

constexpr std::uint64_t file_limit_bytes = 16U << 20U;
// The parser recurses once for each part of a dotted key, and sets no limit of its own on them.
constexpr int key_depth_limit = 64;

std::size_t edit_distance(std::string_view from, std::string_view to) {
    std::vector<std::size_t> row(to.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : from) {
        std::size_t diagonal = row[0]++;
        for (std::size_t at = 1; at < row.size(); ++at) {
            const std::size_t replaced = diagonal + (letter == to[at - 1] ? 0 : 1);
            diagonal = std::exchange(row[at], std::min({replaced, row[at] + 1, row[at - 1] + 1}));
        }
    }
    return row.back();
}

void refuse_deep_keys(std::string_view text, const std::string& source_name) {
    int dots = 0;
    char previous = 0;
    for (const char letter : text) {
        if (letter == '\n' || letter == ',' || letter == '=') dots = 0;
        if (letter == '.' && previous != '.' && ++dots > key_depth_limit) {
            throw Failure(fmt::format("{}: a key is nested more than {} deep", source_name, key_depth_limit));
        }
        previous = letter;
    }
}

std::string suggestion(std::string_view word, const std::vector<std::string>& names) {
    const auto nearest = nearest_name(word, names);
    return nearest ? fmt::format("did you mean {}?", *nearest) : fmt::format("use one of {}", fmt::join(names, ", "));
}

float checked_number(const TomlTable& table, std::string_view key, const toml::node& node, float low, float high) {
    if (!node.is_number())
        table.refuse(key, node.is_string() ? "must be a number, without quotes" : "must be a number");
    const double value = node.is_integer() ? static_cast<double>(node.as_integer()->get()) : node.value_or(0.0);
    const auto rounded = static_cast<float>(std::clamp(value, -1e38, 1e38));
    if (!(rounded >= low && rounded <= high)) {
        table.refuse(key, fmt::format("is {}, but must be from {} to {}", value, low, high));
    }
    return rounded;
}

} // namespace

struct TomlTable::Document {
    struct Visit {
        const toml::table* table;
        std::string prefix;
        std::vector<std::string> known_keys;
    };

    std::string source_name;
    toml::table root;
    std::vector<Visit> visits;

    const toml::node* find(std::size_t visit, std::string_view key) {
        std::vector<std::string>& known = visits[visit].known_keys;
        if (std::ranges::find(known, key) == known.end()) known.emplace_back(key);
        return visits[visit].table->get(key);
    }

    // A top-level key that is added at the end of a file falls into the last table, and a table's parent is easily
    // left off its header.
    std::string hint_for(std::size_t visit, std::string_view key) const {
        const auto knows = [&](const Visit& other) {
            return std::ranges::find(other.known_keys, key) != other.known_keys.end();
        };
        const std::vector<std::string>& known = visits[visit].known_keys;
        if (nearest_name(key, known)) return suggestion(key, known);
        if (visit == 0) {
            const auto home = std::ranges::find_if(visits, knows);
            if (home != visits.end()) return fmt::format("did you mean {}{}?", home->prefix, key);
        } else if (knows(visits[0])) {
            return fmt::format("put it above the first [table] if it is the file's own {}, or {}", key,
                               suggestion(key, known));
        }
        return suggestion(key, known);
    }
};

TomlTable::TomlTable(std::shared_ptr<Document> document, std::size_t visit)
    : document_(std::move(document)), visit_(visit) {}

TomlTable TomlTable::read(const std::filesystem::path& path) {
    return parse(or_fail(read_text_file(path, file_limit_bytes)), path.string());
}

TomlTable TomlTable::parse(std::string_view text, const std::string& source_name) {
    refuse_deep_keys(text, source_name);
    auto document = std::make_shared<Document>();
    document->source_name = source_name;
    try {
        document->root = toml::parse(text);
    } catch (const toml::parse_error& error) {
        throw Failure(fmt::format("{}, line {}: {}", source_name, error.source().begin.line, error.description()));
    }
    document->visits.push_back({&document->root});
    return {std::move(document), 0};
}

TomlTable TomlTable::child(const void* table, std::string_view key) const {
    auto& visits = document_->visits;
    const auto* node = static_cast<const toml::table*>(table);
    const auto earlier = std::ranges::find(visits, node, &Document::Visit::table);
    const auto visit = static_cast<std::size_t>(earlier - visits.begin());
    if (earlier == visits.end()) visits.push_back({node, fmt::format("{}{}.", visits[visit_].prefix, key)});
    return {document_, visit};
}

void TomlTable::refuse(std::string_view key, const std::string& complaint) const {
    const Document::Visit& visit = document_->visits[visit_];
    const toml::node* node = visit.table->get(key);
    const auto line = (node != nullptr ? node : visit.table)->source().begin.line;
    throw Failure(fmt::format("{}, line {}: {}{} {}", document_->source_name, line, visit.prefix, key, complaint));
}

bool TomlTable::has(std::string_view key) const {
    return document_->find(visit_, key) != nullptr;
}

bool TomlTable::holds_text(std::string_view key) const {
    return has(key) && document_->find(visit_, key)->is_string();
}

void TomlTable::require(std::string_view key) const {
    if (has(key)) return;
    for (const auto& [written, node] : *document_->visits[visit_].table) {
        if (nearest_name(written.str(), {std::string(key)})) {
            refuse(written.str(), fmt::format("is not a known key; did you mean {}?", key));
        }
    }
    refuse(key, "is missing");
}

std::optional<float> TomlTable::number(std::string_view key, float low, float high) const {
    const toml::node* node = document_->find(visit_, key);
    if (node == nullptr) return std::nullopt;
    return checked_number(*this, key, *node, low, high);
}

std::optional<int> TomlTable::integer(std::string_view key, int low, int high) const {
    const toml::node* node = document_->find(visit_, key);
    if (node == nullptr) return std::nullopt;
    const auto value = node->is_number() ? node->value<std::int64_t>() : std::nullopt;
    if (!value) refuse(key, "must be a whole number");
    if (*value < low || *value > high) refuse(key, fmt::format("is {}, but must be from {} to {}", *value, low, high));
    return static_cast<int>(*value);
}

std::optional<bool> TomlTable::flag(std::string_view key) const {
    const toml::node* node = document_->find(visit_, key);
    if (node == nullptr) return std::nullopt;
    if (!node->is_boolean()) refuse(key, "must be true or false, without quotes");
    return node->value<bool>();
}

std::optional<std::string> TomlTable::text(std::string_view key) const {
    const toml::node* node = document_->find(visit_, key);
    if (node == nullptr) return std::nullopt;
    if (!node->is_string()) refuse(key, "must be text in quotes");
    return node->value<std::string>();
}

std::optional<int> TomlTable::choice(std::string_view key, const std::vector<std::string>& names) const {
    const auto value = text(key);
    if (!value) return std::nullopt;
    const auto match = std::ranges::find(names, lower_case(*value), lower_case);
    if (match == names.end())
        refuse(key, fmt::format("cannot be {}; {}", toml_quote(*value), suggestion(*value, names)));
    return static_cast<int>(match - names.begin());
}

std::optional<std::vector<float>> TomlTable::numbers(std::string_view key, float low, float high) const {
    const toml::node* node = document_->find(visit_, key);
    if (node == nullptr) return std::nullopt;
    if (!node->is_array()) refuse(key, "must be a list of numbers in [brackets]");
    std::vector<float> values;
    for (const toml::node& item : *node->as_array()) values.push_back(checked_number(*this, key, item, low, high));
    return values;
}

std::optional<Vec3> TomlTable::vector(std::string_view key, float low, float high) const {
    const auto values = numbers(key, low, high);
    if (!values) return std::nullopt;
    if (values->size() != 3) refuse(key, fmt::format("must have three numbers, not {}", values->size()));
    return Vec3((*values)[0], (*values)[1], (*values)[2]);
}

std::optional<std::vector<std::string>> TomlTable::texts(std::string_view key) const {
    const toml::node* node = document_->find(visit_, key);
    if (node == nullptr) return std::nullopt;
    if (!node->is_array()) return std::vector{*text(key)};
    std::vector<std::string> values;
    for (const toml::node& item : *node->as_array()) {
        if (!item.is_string()) refuse(key, "must be a list of texts in quotes");
        values.push_back(item.as_string()->get());
    }
    return values;
}

std::optional<TomlTable> TomlTable::table(std::string_view key) const {
    const toml::node* node = document_->find(visit_, key);
    if (node == nullptr) return std::nullopt;
    if (!node->is_table()) refuse(key, fmt::format("must be a table, written [{}]", key));
    return child(node->as_table(), key);
}

std::vector<TomlTable> TomlTable::tables(std::string_view key) const {
    const toml::node* node = document_->find(visit_, key);
    if (node == nullptr) return {};
    if (!node->is_array()) return {*table(key)};
    std::vector<TomlTable> children;
    for (const toml::node& item : *node->as_array()) {
        if (!item.is_table()) refuse(key, fmt::format("must be tables, each written [[{}]]", key));
        children.push_back(child(item.as_table(), key));
    }
    return children;
}

void TomlTable::refuse_unknown_keys() const {
    for (std::size_t visit = 0; visit < document_->visits.size(); ++visit) {
        const auto& [table, prefix, known] = document_->visits[visit];
        for (const auto& [key, node] : *table) {
            if (std::ranges::find(known, key.str()) != known.end()) continue;
            TomlTable(document_, visit)
                .refuse(key.str(), "is not a known key; " + document_->hint_for(visit, key.str()));
        }
    }
}

std::string toml_quote(std::string_view text) {
    std::string quoted = "\"";
    for (const char letter : text) {
        const auto code = static_cast<unsigned char>(letter);
        if (letter == '"' || letter == '\\') quoted += '\\';
        quoted += code < 0x20 || code == 0x7F ? fmt::format("\\u{:04X}", code) : std::string(1, letter);
    }
    return quoted + '"';
}

std::optional<std::string> nearest_name(std::string_view word, const std::vector<std::string>& names) {
    const std::string lower = lower_case(word);
    std::optional<std::string> nearest;
    std::size_t least = 2 + lower.size() / 4;
    for (const std::string& name : names) {
        // Leaving off a key's unit is the commonest slip.
        const std::size_t distance = name.starts_with(lower + "_") ? 1 : edit_distance(lower, lower_case(name));
        if (distance < least) {
            least = distance;
            nearest = name;
        }
    }
    return nearest;
}

} // namespace crumple::formats
