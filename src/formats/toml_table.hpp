// Checked reading of the TOML files that people write. Every fault throws a Failure that names the line and the key.
#pragma once

#include <crumple/math.hpp>

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace crumple::formats {

// Each getter returns nothing when its key is absent, and remembers the key as a known one.
class TomlTable {
public:
    static TomlTable read(const std::filesystem::path& path);
    static TomlTable parse(std::string_view text, const std::string& source_name);

    std::optional<float> number(std::string_view key, float low, float high) const;
    std::optional<int> integer(std::string_view key, int low, int high) const;
    std::optional<bool> flag(std::string_view key) const;
    std::optional<std::string> text(std::string_view key) const;
    // The position of the value among `names`, whatever its case.
    std::optional<int> choice(std::string_view key, const std::vector<std::string>& names) const;
    std::optional<Vec3> vector(std::string_view key, float low, float high) const;
    std::optional<std::vector<float>> numbers(std::string_view key, float low, float high) const;
    std::optional<std::vector<std::string>> texts(std::string_view key) const;
    std::optional<TomlTable> table(std::string_view key) const;
    // [[key]], or a single [key].
    std::vector<TomlTable> tables(std::string_view key) const;

    bool has(std::string_view key) const;
    bool holds_text(std::string_view key) const;
    void require(std::string_view key) const;
    // Fails with "<file>, line <n>: <key> <complaint>".
    [[noreturn]] void refuse(std::string_view key, const std::string& complaint) const;
    // Call once, on any table, after reading: refuses the first key of the file that no getter asked for.
    void refuse_unknown_keys() const;

private:
    struct Document;
    TomlTable(std::shared_ptr<Document> document, std::size_t visit);
    TomlTable child(const void* table, std::string_view key) const;

    std::shared_ptr<Document> document_;
    std::size_t visit_;
};

// `text` as a TOML string, quotes included.
std::string toml_quote(std::string_view text);

// The name that `word` is most likely a misspelling of, if any is close.
std::optional<std::string> nearest_name(std::string_view word, const std::vector<std::string>& names);

} // namespace crumple::formats
