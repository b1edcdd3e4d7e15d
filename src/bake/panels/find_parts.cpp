#include "bake/panels/find_parts.hpp"

namespace crumple::bake {

void find_parts(Draft& draft, const PanelSettings& /*settings*/) {
    draft.node_of_mesh.clear();
}

} // namespace crumple::bake
