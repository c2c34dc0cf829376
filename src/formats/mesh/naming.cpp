#include "formats/mesh/naming.hpp"

#include "base/text.hpp"

namespace strafelab {
namespace {

constexpr std::size_t proxy_prefix_size = 4;

std::string without_copy_number(std::string_view name) {
    return lowered(name.substr(0, name.find_last_not_of("0123456789 ._-()") + 1));
}

/// Godot takes `-hint` or `_hint` at the end of a name, and `$hint` anywhere.
bool has_hint(std::string_view name, const std::string& hint) {
    const std::string stem = without_copy_number(name);
    return stem.ends_with("-" + hint) || stem.ends_with("_" + hint) || contains(stem, "$" + hint);
}

/// A convex, box, sphere or capsule collider.
bool is_proxy(std::string_view name) {
    const std::string prefix = lowered(name.substr(0, proxy_prefix_size));
    return prefix == "ucx_" || prefix == "ubx_" || prefix == "usp_" || prefix == "ucp_";
}

/// "wall_01" without its "_01", where `mark` is the underscore.
std::string without_number(const std::string& name, char mark) {
    const std::size_t last = name.find_last_not_of("0123456789");
    return last != std::string::npos && name[last] == mark ? name.substr(0, last) : name;
}

}  // namespace

MeshRole role_named(std::string_view name) {
    if (is_marked_no_import(name) || has_hint(name, "navmesh") || has_hint(name, "occonly")) {
        return {.is_drawn = false, .is_solid = false};
    }
    const bool is_unseen =
        is_proxy(name) || has_hint(name, "colonly") || has_hint(name, "convcolonly");
    const bool is_convex = has_hint(name, "convcolonly") || has_hint(name, "convcol");
    return {.is_drawn = !is_unseen,
            .is_convex = is_convex,
            .is_collider = is_unseen || is_convex || has_hint(name, "col")};
}

bool is_marked_no_import(std::string_view name) {
    return has_hint(name, "noimp");
}

bool names_a_start(std::string_view name) {
    const std::string stem = without_copy_number(name);
    return stem == "start" || stem == "spawn" || stem == "info_player_start";
}

std::optional<std::string> proxied_name(const std::string& name,
                                        const std::set<std::string>& names) {
    if (!is_proxy(name)) {
        return std::nullopt;
    }
    // Blender names a copy of the pair "wall.001" and "UCX_wall_00.001".
    const std::string whole = name.substr(proxy_prefix_size);
    const std::string original = without_number(whole, '.');
    const std::string stem = without_number(original, '_');
    for (const std::string& owner : {whole, stem + whole.substr(original.size()), original, stem}) {
        if (names.contains(owner)) {
            return owner;
        }
    }
    return std::nullopt;
}

}  // namespace strafelab
