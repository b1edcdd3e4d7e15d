#include "bake/panels/names.hpp"

#include "bake/letters.hpp"

#include <algorithm>
#include <array>

namespace crumple::bake::panels {
namespace {

// For each PartKind: English, German, French, Spanish, Italian, Portuguese, Dutch, Polish, Russian, Japanese, Chinese.
// A word of five bytes or more also counts inside a longer one, as in "motorhaube".
constexpr std::array<std::string_view, 6> kind_words{
    "",
    "door doors tur tuer tür porte portiere portière puerta porta portiera sportello deur portier drzwi dver дверь "
    "Дверь ドア 车门",
    "bonnet bonet hood haube capot capo capó capô cofano motorkap maska kapot капот Капот ボンネット 引擎盖",
    "boot bootlid trunk tailgate liftgate hatch decklid kofferraum klappe coffre hayon maletero baul bagagliaio "
    "portellone malas kofferbak klapa bagaznik bagazhnik багажник Багажник トランク 后备箱",
    "bumper bump stossstange stoßstange stossfaenger stoßfänger choc chocs choque paragolpes defensa paraurti zderzak "
    "bamper бампер Бампер バンパー 保险杠",
    "fender wing mudguard kotflugel kotfluegel kotflügel aile aleta guardabarros parafango paralama spatbord blotnik "
    "krylo крыло Крыло フェンダー 翼子板",
};
constexpr std::size_t shortest_stem = 5;
constexpr std::string_view default_words =
    "empty null node group object obj dummy locator root scene transform game helper point camera light lamp sun "
    "target armature bone joint end pivot parent collection";

bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

bool is_letter(char c) {
    return is_upper(c) || is_lower(c) || static_cast<unsigned char>(c) >= 0x80;
}

std::vector<std::string> words_and_numbers(std::string_view name) {
    std::vector<std::string> words;
    for (std::size_t i = 0; i < name.size(); ++i) {
        const char c = name[i];
        if (!is_letter(c) && !is_digit(c)) continue;
        const char before = i > 0 ? name[i - 1] : ' ';
        const char after = i + 1 < name.size() ? name[i + 1] : ' ';
        const bool continues = is_digit(c) ? is_digit(before) : is_letter(before);
        const bool capital_starts = is_upper(c) && (is_lower(before) || is_lower(after));
        if (!continues || capital_starts) words.emplace_back();
        words.back() += is_upper(c) ? static_cast<char>(c - 'A' + 'a') : c;
    }
    return words;
}

template <class Test>
bool any_listed(std::string_view list, Test test) {
    while (!list.empty()) {
        const std::string_view word = list.substr(0, list.find(' '));
        if (test(word)) return true;
        list.remove_prefix(std::min(word.size() + 1, list.size()));
    }
    return false;
}

std::string side_word(float side) {
    return side > 0 ? "left" : "right";
}

std::string end_word(float end) {
    return end > 0 ? "front" : "rear";
}

} // namespace

std::vector<std::string> words_of(std::string_view name) {
    std::vector<std::string> words = words_and_numbers(name);
    std::erase_if(words, [](const std::string& word) { return is_digit(word.front()); });
    return words;
}

std::string plain_name(std::string_view name) {
    std::string joined;
    for (const std::string& word : words_and_numbers(name)) joined += (joined.empty() ? "" : "_") + word;
    return joined;
}

bool names_kind(std::string_view name, PartKind kind) {
    return std::ranges::any_of(words_of(name), [&](const std::string& word) {
        return any_listed(kind_words[static_cast<std::size_t>(kind)], [&](std::string_view known) {
            return known.size() >= shortest_stem ? word.find(known) != std::string::npos : word == known;
        });
    });
}

bool is_default_name(std::string_view name) {
    return std::ranges::all_of(words_of(name), [](const std::string& word) {
        return any_listed(default_words, [&](std::string_view known) { return word == known; });
    });
}

std::string door_name(int rank, float side) {
    return "door_" + (rank < 2 ? end_word(rank == 0 ? 1 : -1) : std::to_string(rank + 1)) + "_" + side_word(side);
}

std::string back_door_name(float side) {
    return "door_back_" + side_word(side);
}

std::string fender_name(float end, float side) {
    return "fender_" + end_word(end) + "_" + side_word(side);
}

std::string bumper_name(float end) {
    return "bumper_" + end_word(end);
}

} // namespace crumple::bake::panels
