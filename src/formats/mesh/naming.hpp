#pragma once

// What editors and engines mean by the names of nodes and objects.

#include <optional>
#include <set>
#include <string>
#include <string_view>

namespace strafelab {

/// What a node's or an object's triangles are for.
struct MeshRole {
    bool is_drawn = true;
    bool is_solid = true;
    bool is_convex = false;  ///< What is solid is their convex hull.
    /// It is explicitly a collider, and so stays solid when it is hidden.
    bool is_collider = false;
};

/// By Godot's suffixes, such as `-colonly`, and Unreal's prefixes, such as `UCX_`.
[[nodiscard]] MeshRole role_named(std::string_view name);

/// Whether it has Godot's `-noimp`, which leaves out a node's children too.
[[nodiscard]] bool is_marked_no_import(std::string_view name);

/// Editors number copies as "start.001", "start_2" or "Start (1)".
[[nodiscard]] bool names_a_start(std::string_view name);

/// If `name` is that of a proxy such as `UCX_NAME_01`, the one of `names` that it stands for. All
/// are in lower case.
[[nodiscard]] std::optional<std::string> proxied_name(const std::string& name,
                                                      const std::set<std::string>& names);

}  // namespace strafelab
