// Plays the course of rollback_test.gd with the C++ library, and prints the saved player for each
// preset, as JSON. The add-on must reach the same bytes.

#include <strafelab/config.hpp>
#include <strafelab/save.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace {

using namespace strafelab;

/// From Godot's metres, with y up.
glm::vec3 in_units(glm::vec3 v) {
    return glm::vec3{v.x, 0.0F - v.z, v.y} / 0.0254F;
}

/// Godot's `String.hash` of the node's path.
std::uint32_t body_named(const std::string& name) {
    std::uint32_t hash = 5381;
    for (const char letter : "/root/Case/" + name) {
        hash = hash * 33 + static_cast<std::uint32_t>(letter);
    }
    return hash;
}

Brush box(const std::string& name, glm::vec3 middle, glm::vec3 size) {
    const glm::vec3 one = in_units(middle - size / 2.0F);
    const glm::vec3 other = in_units(middle + size / 2.0F);
    return Brush::box({{one.x, other.y, one.z}, {other.x, one.y, other.z}})
        .with_body(body_named(name));
}

Command command_at(int tick) {
    return {.forward = 1.0F,
            .side = static_cast<float>(tick / 50 % 3 - 1),
            .jump = tick % 90 < 20,
            .crouch = tick % 400 > 340,
            .yaw = 90.0F + static_cast<float>(tick % 720) / 2.0F};
}

}  // namespace

int main() {
    const World world{{box("Floor", {0, -0.5F, 0}, {64, 1, 64}),
                       box("Step", {0, 0.125F, -4}, {8, 0.25F, 2}),
                       box("North", {0, 2, -8}, {32, 4, 1}), box("West", {-8, 2, 0}, {1, 4, 32})}};
    const char* separator = "{";
    for (const PresetInfo& info : list_presets()) {
        const Settings settings = preset(info.name);
        Player player = player_at(in_units({0, 1, 0}) + glm::vec3{0, 0, 24}, settings, world);
        for (int tick = 0; tick < 1000; ++tick) {
            step(player, command_at(tick), settings, world);
        }
        fmt::print(R"({}"{}": "{:02x}")", separator, info.name, fmt::join(save_player(player), ""));
        separator = ",\n";
    }
    fmt::print("}}\n");
}
