// Collects a car's pieces into named nodes.
#pragma once

#include "finishes.hpp"

#include <crumple/model_file.hpp>

namespace crumple::stock {

// Cars are drawn on their left side. Whatever has a name ending in "_left" has a mirror image ending in "_right".
bool is_sided(const std::string& name);

class Assembly {
public:
    Assembly(const std::string& root_name, Vec3 paint_colour);

    // Declares a node and, if it is sided, its twin. A node that is never declared is a child of the root.
    void declare(const std::string& name, const std::string& parent = {}, Vec3 origin_m = Vec3(0));
    // Adds a mesh, in the node's own space.
    void add(const std::string& node, Finish finish, const Mesh& mesh);
    // Adds a mesh and its mirror image, which goes to the node's twin if it has one.
    void add_pair(const std::string& node, Finish finish, const Mesh& mesh);

    const Model& model() const { return model_; }

private:
    int node_index(const std::string& name);
    int material_index(Finish finish);

    Model model_;
    Vec3 paint_colour_;
    std::vector<Finish> finishes_; // of each material
};

} // namespace crumple::stock
