// ASCII only, so that names are read the same way in every locale.
#pragma once

namespace crumple::bake {

inline bool is_upper(char letter) {
    return letter >= 'A' && letter <= 'Z';
}

inline bool is_lower(char letter) {
    return letter >= 'a' && letter <= 'z';
}

} // namespace crumple::bake
