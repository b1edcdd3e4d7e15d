// assimp's OBJ parser silently skips or misreads untidy lines, so it is given a tidied copy.
#include "formats/foreign/assimp_scene.hpp"
#include "formats/foreign/read.hpp"
#include "formats/text.hpp"

#include <algorithm>
#include <charconv>
#include <functional>
#include <utility>

namespace crumple::formats::foreign {
namespace {

using Words = std::vector<std::string_view>;

constexpr std::string_view no_break_space = "\xC2\xA0";

std::size_t blank_length(std::string_view text) {
    if (static_cast<std::uint8_t>(text[0]) <= ' ') return 1;
    return text.starts_with(no_break_space) ? no_break_space.size() : 0;
}

void append_words(std::string_view line, Words& words) {
    while (!line.empty()) {
        std::size_t length = 0;
        while (length < line.size() && blank_length(line.substr(length)) == 0) ++length;
        // A name may hold or start with "#", so a comment after a statement must start with it alone, or follow data.
        const bool is_name = words.size() == 1 && words[0] != "f" && length > 1;
        if (line[0] == '#' && !is_name) return;
        if (length > 0) words.push_back(line.substr(0, length));
        line.remove_prefix(length > 0 ? length : blank_length(line));
    }
}

// Calls `visit` with the words and the line number of each statement, with continued lines joined.
void for_each_statement(std::string_view text, const std::function<void(const Words&, std::size_t)>& visit) {
    Words words;
    for (std::size_t line = 1; !text.empty(); ++line) {
        const std::size_t end = std::min(text.find('\n'), text.size());
        append_words(text.substr(0, end), words);
        text.remove_prefix(std::min(end + 1, text.size()));
        if (words.empty()) continue;
        if (words.back().ends_with('\\') && !text.empty()) {
            words.back().remove_suffix(1);
            if (words.back().empty()) words.pop_back();
            continue;
        }
        visit(words, line);
        words.clear();
    }
}

std::string joined(std::span<const std::string_view> words) {
    std::string text;
    for (const std::string_view word : words) text.append(text.empty() ? "" : " ").append(word);
    return text;
}

std::string_view unquoted(std::string_view text) {
    return text.size() > 2 && text.front() == '"' && text.back() == '"' ? text.substr(1, text.size() - 2) : text;
}

[[noreturn]] void fail_at(std::size_t line, const std::string& problem) {
    throw Failure("line " + std::to_string(line) + " " + problem);
}

struct Part {
    std::string object;
    std::string group;

    auto operator<=>(const Part&) const = default;
};

// Turns the numbered runs into a node for each object, with a child for each of its groups.
std::vector<ModelNode> named_nodes(std::vector<ModelNode> runs, const std::vector<Part>& parts) {
    std::vector<ModelNode> nodes;
    std::map<Part, int> node_of_part;
    const auto node_for = [&](const Part& part, int parent) {
        const auto [entry, is_new] = node_of_part.emplace(part, static_cast<int>(nodes.size()));
        if (is_new) nodes.push_back({valid_utf8(part.group.empty() ? part.object : part.group), parent});
        return entry->second;
    };
    for (ModelNode& run : runs) {
        for (Mesh& mesh : run.meshes) {
            const Part& part = parts.at(std::stoul(run.name));
            const int object = part.object.empty() ? -1 : node_for({part.object, ""}, -1);
            ModelNode& node = nodes[node_for(part, object)];
            mesh.name = node.name;
            node.meshes.push_back(std::move(mesh));
        }
    }
    return nodes;
}

class ObjTidier {
public:
    explicit ObjTidier(Import& import) : import_(import) {}

    void add(const Words& words, std::size_t line) {
        const std::string_view keyword = words[0];
        if (keyword == "mtllib") return add_libraries(std::span(words).subspan(1));
        if (keyword == "v" || keyword == "vn" || keyword == "vt") return add_numbers(words, line);
        if (keyword == "l" || keyword == "p") import_.warn("points and lines are left out");
        if (keyword == "surf") import_.warn("free-form surfaces are left out; export them as polygons");
        if (keyword == "f") return add_face(words, line);
        if (keyword == "usemtl") material_ = joined(words) + "\n";
        if (keyword != "o" && keyword != "g") return;
        const std::string name = joined(std::span(words).subspan(1));
        const bool no_group = name == "default" || name == "(null)" || name == current_.object;
        current_ = keyword == "o" ? Part{name, ""} : Part{current_.object, no_group ? "" : name};
    }

    std::vector<Part> parts;
    std::string geometry = "mtllib model.mtl\n";
    std::string materials = "# assimp refuses a very short file\n";
    std::size_t triangles = 0;

private:
    // Writes a decimal comma as a point, as exporters in many locales fail to.
    void add_numbers(const Words& words, std::size_t line) {
        const std::size_t needed = words[0] == "vt" ? 1 : 3;
        if (words.size() <= needed) fail_at(line, "has too few numbers; the file may be truncated");
        geometry += words[0];
        for (const std::string_view word : std::span(words).subspan(1)) {
            std::string number(word.substr(word.starts_with('+') ? 1 : 0));
            std::ranges::replace(number, ',', '.');
            double value = 0;
            const char* end = number.data() + number.size();
            // Old Windows programs print a number that is not finite as "1.#QNAN" or "-1.#IND".
            if (number.find(".#") != std::string::npos || lower_case(number).find("nan") != std::string::npos) {
                number = "nan";
            } else if (std::from_chars(number.data(), end, value).ptr != end) {
                fail_at(line, "has " + in_quotes(word) + " where a number belongs");
            }
            // assimp takes a word for a number only if it starts with a digit or a minus sign.
            geometry.append(number.starts_with('.') ? " 0" : " ").append(number);
        }
        geometry += words.size() == 2 ? " 0\n" : "\n";
        if (words[0] == "v") limits::vertices.check(++vertices_);
    }

    void add_face(const Words& words, std::size_t line) {
        const std::size_t corners = words.size() - 1;
        if (corners < 3) fail_at(line, "has a face of fewer than three corners; the file may be truncated");
        for (const std::string_view corner : std::span(words).subspan(1)) {
            if (corner.find_first_not_of("0123456789/-+") == std::string_view::npos) continue;
            fail_at(line, "has " + in_quotes(corner) + " where a vertex's number belongs");
        }
        limits::polygon_corners.check(corners);
        limits::triangles.check(triangles += corners - 2);
        // assimp misplaces faces when a name returns, so it sees each run of faces under a new number.
        if (parts.empty() || parts.back() != current_) {
            geometry.append("o ").append(std::to_string(parts.size())).append("\n");
            parts.push_back(current_);
            limits::meshes.check(parts.size());
        }
        geometry.append(std::exchange(material_, "")).append(joined(words)).append("\n");
    }

    // The words may be one name with spaces, or several names.
    void add_libraries(std::span<const std::string_view> words) {
        std::size_t first = 0;
        for (std::size_t last = 0; last < words.size(); ++last) {
            if (last + 1 < words.size() && !lower_case(unquoted(words[last])).ends_with(".mtl")) continue;
            add_library(unquoted(joined(words.subspan(first, last + 1 - first))));
            first = last + 1;
        }
    }

    std::filesystem::path find_library(std::string_view name) {
        try {
            return import_.search(name);
        } catch (const Failure& failure) {
            // People rename the pair of files, and the reference stays as it was.
            try {
                return import_.locate(import_.file().filename().replace_extension(".mtl").string());
            } catch (const Failure&) {
                throw Failure(failure.what());
            }
        }
    }

    void add_library(std::string_view name) {
        if (!libraries_.emplace(name).second) return;
        try {
            for_each_statement(import_.read_text(find_library(name)), [&](const Words& words, std::size_t) {
                std::string statement = joined(words);
                if (words[0] != "newmtl") std::erase(statement, '"');
                materials.append(statement).append("\n");
            });
        } catch (const Failure& failure) {
            import_.warn(std::string("materials are left plain: ") + failure.what());
        }
    }

    Import& import_;
    std::set<std::string> libraries_;
    Part current_;
    std::string material_; // a "usemtl" line that waits for its first face
    std::size_t vertices_ = 0;
};

} // namespace

void read_obj(std::string_view text, Import& import) {
    ObjTidier tidier(import);
    for_each_statement(text, [&](const Words& words, std::size_t line) { tidier.add(words, line); });
    if (tidier.triangles == 0) throw Failure("it has no faces");
    read_with_assimp({{"model.obj", tidier.geometry}, {"model.mtl", tidier.materials}}, "model.obj", import);
    import.model.nodes = named_nodes(std::move(import.model.nodes), tidier.parts);
}

} // namespace crumple::formats::foreign
