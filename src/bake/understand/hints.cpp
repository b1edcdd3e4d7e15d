#include "bake/understand/hints.hpp"

#include "bake/letters.hpp"

#include <algorithm>
#include <array>
#include <string>
#include <vector>

namespace crumple::bake {
namespace {

// Words this long are also recognised when run together with others, as in "leftheadlights".
constexpr std::size_t distinctive_length = 6;

struct Vocabulary {
    Hint hint;
    std::string_view words;
};

// English, German, French, Spanish, Italian, Portuguese and Russian in Latin letters.
constexpr std::array vocabularies{
    Vocabulary{Hint::collider, "collider collision colonly hitbox ucx ubx usp ucp colmesh physmesh"},
    Vocabulary{Hint::front,
               "front fl fr lf rf headlight headlamp bonnet bonet hood grill grille radiator windscreen windshield "
               "wiper dashboard vorne vorn scheinwerfer motorhaube avant phare capot delanter anteriore dianteir "
               "cofano pered kapot"},
    Vocabulary{Hint::rear,
               "rear back rl rr lr bl br taillight taillamp brakelight stoplight reverse boot bootlid trunk tailgate "
               "exhaust muffler spoiler hinten heck auspuff kofferraum arriere coffre traser maletero posteriore "
               "traseir zad bagazhnik"},
    Vocabulary{Hint::paint,
               "paint carpaint bodypaint bodycolor bodycolour lack autolack peinture pintura vernice "
               "karosserie carrosserie carroceria carrozzeria kuzov"},
    Vocabulary{Hint::glass,
               "glass glazing window windscreen windshield glas fenster vitre verre parebrise vidrio "
               "cristal ventana parabris vetro finestrin vidro janela steklo"},
    Vocabulary{Hint::trim, "trim gasket seal rubber frame wiper pillar mirror chrome plastic grill grille bumper"},
    Vocabulary{Hint::lamp,
               "light lamp headlight taillight brakelight foglight stoplight signallight headlamp taillamp "
               "turnsignal indicator blinker optic licht leuchte scheinwerfer phare feu feux faro luz "
               "luces luci fanale farol fara fary"},
    Vocabulary{Hint::interior,
               "interior seat dashboard dash cockpit steering pedal carpet upholstery innenraum sitz "
               "lenkrad interieur siege volant asiento interni sedile salon"},
    Vocabulary{Hint::engine, "engine motor moteur motore dvigatel"},
    Vocabulary{Hint::calliper, "caliper calliper brakepad bremssattel etrier pinza"},
};

// "Light grey" is no lamp.
constexpr std::string_view shades = "grey gray blue green brown metal wood beige plastic leather";

char lowered(char letter) {
    return is_upper(letter) ? static_cast<char>(letter - 'A' + 'a') : letter;
}

// "WheelFLRim.001" gives "wheel", "fl" and "rim".
std::vector<std::string> split_words(std::string_view name) {
    std::vector<std::string> words;
    bool in_word = false;
    for (std::size_t at = 0; at < name.size(); ++at) {
        const bool is_letter = is_upper(name[at]) || is_lower(name[at]);
        if (is_letter) {
            const bool before_lower = at + 1 < name.size() && is_lower(name[at + 1]);
            if (!in_word || (is_upper(name[at]) && (is_lower(name[at - 1]) || before_lower))) words.emplace_back();
            words.back() += lowered(name[at]);
        }
        in_word = is_letter;
    }
    return words;
}

bool mentions(const std::vector<std::string>& words, const std::string& joined, std::string_view keywords) {
    while (!keywords.empty()) {
        const std::string_view keyword = keywords.substr(0, keywords.find(' '));
        keywords.remove_prefix(std::min(keywords.size(), keyword.size() + 1));
        if (keyword.size() >= distinctive_length && joined.find(keyword) != std::string::npos) return true;
        for (const std::string& word : words) {
            const bool plural = word.size() == keyword.size() + 1 && word.back() == 's' && word.starts_with(keyword);
            if (word == keyword || plural) return true;
        }
    }
    return false;
}

} // namespace

Hints::Hints(std::string_view name) {
    std::vector<std::string> words = split_words(name);
    std::string joined;
    for (const std::string& word : words) joined += word;
    if (mentions(words, joined, shades)) std::erase(words, "light");
    for (const Vocabulary& vocabulary : vocabularies) {
        if (mentions(words, joined, vocabulary.words)) add(vocabulary.hint);
    }
}

std::optional<int> detail_level_in(std::string_view name) {
    const std::vector<std::string> words = split_words(name);
    if (std::ranges::find(words, "lod") == words.end()) return std::nullopt;
    std::string lower(name);
    std::ranges::transform(lower, lower.begin(), lowered);
    const std::size_t digit = lower.find_first_not_of("_- 0", lower.rfind("lod") + 3);
    const bool numbered = digit != std::string::npos && lower[digit] >= '1' && lower[digit] <= '9';
    return numbered ? lower[digit] - '0' : 0;
}

} // namespace crumple::bake
