#pragma once

#include "bake/draft.hpp"

#include <crumple/bake.hpp>

namespace crumple::bake {

// Works out how a model stands, how large it is and what each of its surfaces is. The draft's one part is "body".
// Fills in the report but for its warnings, which go to the draft. Throws Failure if the model is not a car.
Draft understand_car(const Model& model, const BakeSettings& settings, BakeReport& report);

} // namespace crumple::bake
