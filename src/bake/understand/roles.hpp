// What each surface of the body is. The scene is in the car's frame, in metres.
#pragma once

#include "bake/understand/palette.hpp"

#include <algorithm>

namespace crumple::bake {

// What the stages below know about the body.
struct Survey {
    Survey(const Scene& scene, const Palette& colours, const CarModel& outline);

    // The share of a patch's area that can be seen from above, from a side or from an end.
    float exposed_share(const Scene& scene, const Patch& patch) const;
    float painted_share(const Scene& scene, const Patch& patch) const;
    // Of the faces that can be seen.
    Tone mean_tone(const Scene& scene, const Patch& patch) const;
    bool is_paint_coloured(const Scene& scene, std::uint32_t face) const;

    const Palette* palette;
    const CarModel* car; // its bounds, wheels and cabin
    Patch body;
    Paint paint;
    std::vector<bool> exposed; // for each face
};

// Each of these takes faces that are still trim, in this order.
std::vector<Pane> mark_panes(Scene& scene, const Survey& survey);
std::vector<Lamp> mark_lamps(Scene& scene, const Survey& survey);
void mark_paint_and_insides(Scene& scene, const Survey& survey);

// Whether a face is still trim, and the settings leave it free to be `role`.
bool may_become(const Scene& scene, std::uint32_t face, MeshRole role);

// Splits faces along the edges where the mesh or the colour changes. What is merely drawn on a texture, across the
// edges, stays joined to its surroundings.
std::vector<Patch> colour_patches(const Scene& scene, const Palette& palette, const FaceIds& faces);

// Joins the patches for which `belong_together` holds, largest first.
std::vector<Patch> merge_patches(const Scene& scene, std::vector<Patch> patches,
                                 const std::function<bool(const Patch& larger, const Patch& smaller)>& belong_together);

// `stem`, or with a number if it is taken.
template <class Named>
std::string unused_name(const std::vector<Named>& existing, const std::string& stem) {
    std::string name = stem;
    for (int number = 2; std::ranges::find(existing, name, &Named::name) != existing.end(); ++number) {
        name = stem + "_" + std::to_string(number);
    }
    return name;
}

} // namespace crumple::bake
