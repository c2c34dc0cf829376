#include "classes.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <numbers>
#include <numeric>

namespace strafelab::godot {
namespace {

/// Runs a C function that makes a handle, and keeps the old one if that fails.
template <class T>
bool replace(Handle<T>& handle, auto create, auto... arguments) {
    T* made = nullptr;
    if (create(arguments..., &made) != STRAFELAB_OK) {
        return false;
    }
    handle.reset(made);
    return true;
}

strafelab_placement placement_of(Vector3 position, Quaternion rotation) {
    const float sine = std::hypot(rotation.x, rotation.y, rotation.z);
    const float degrees = std::atan2(sine, rotation.w) * (360.0F / std::numbers::pi_v<float>);
    return {position, {rotation.x, rotation.y, rotation.z}, sine == 0.0F ? 0.0F : degrees};
}

}  // namespace

bool Settings::reset(const std::string& preset) {
    return replace(handle_, strafelab_settings_create, preset.c_str());
}

bool Settings::set_cvar(const std::string& cvar, float value) {
    std::array<char, 64> text{};
    std::to_chars(text.data(), &text.back(), value, std::chars_format::fixed);
    return strafelab_settings_set(handle_.get(), cvar.c_str(), text.data()) == STRAFELAB_OK;
}

float Settings::get_cvar(const std::string& cvar) const {
    float value = 0.0F;
    strafelab_settings_get(handle(), cvar.c_str(), &value);
    return value;
}

std::string Settings::get_preset_names() const {
    std::string names;
    strafelab_preset preset{.size = sizeof preset};
    for (std::uint32_t i = 0; strafelab_preset_at(i, &preset) == STRAFELAB_OK; ++i) {
        names.append(i == 0 ? "" : ",").append(preset.name);
    }
    return names;
}

std::string Settings::get_cvar_names() const {
    std::string names;
    strafelab_cvar cvar{.size = sizeof cvar};
    for (std::uint32_t i = 0; strafelab_cvar_at(handle(), i, &cvar) == STRAFELAB_OK; ++i) {
        names.append(i == 0 ? "" : ",").append(cvar.name);
    }
    return names;
}

bool Settings::is_read(std::uint32_t index) const {
    strafelab_cvar cvar{.size = sizeof cvar};
    return strafelab_cvar_at(handle(), index, &cvar) == STRAFELAB_OK && cvar.is_read != 0;
}

bool Settings::load(const std::vector<char>& text, const std::string& file) {
    const char* warnings = "";
    const strafelab_status status =
        strafelab_settings_load(handle_.get(), text.data(), text.size(), file.c_str(), &warnings);
    warnings_ = warnings;
    return status == STRAFELAB_OK;
}

float Settings::get_tick_length() const {
    float seconds = 0.0F;
    strafelab_settings_tick_length(handle(), &seconds);
    return seconds;
}

void World::add_shape(std::uint32_t kind, std::vector<Vector3> points, std::uint32_t contents,
                      std::uint32_t body, std::uint32_t surface, float friction) {
    const auto count = static_cast<std::uint32_t>(points.size());
    shapes_.push_back({.size = sizeof(strafelab_shape),
                       .kind = kind,
                       .points = points_.emplace_back(std::move(points)).data(),
                       .point_count = count,
                       .index_count = kind == STRAFELAB_MESH ? count : 0,
                       .contents = contents,
                       .body = body,
                       .surface = surface,
                       .friction = friction});
}

bool World::build(float metres_per_unit) {
    std::vector<strafelab_shape> shapes = std::exchange(shapes_, {});
    const std::vector<std::vector<Vector3>> points = std::exchange(points_, {});

    // Every mesh's indices are 0, 1, 2 and so on, so they share the longest list.
    const auto longest = std::ranges::max_element(shapes, {}, &strafelab_shape::index_count);
    std::vector<std::uint32_t> indices(longest == shapes.end() ? 0 : longest->index_count);
    std::iota(indices.begin(), indices.end(), 0U);
    for (strafelab_shape& shape : shapes) {
        shape.indices = indices.data();
    }
    const strafelab_space space{sizeof space, STRAFELAB_Y_UP_RIGHT_HANDED, metres_per_unit};
    return replace(handle_, strafelab_world_create, &space, shapes.data(),
                   static_cast<std::uint32_t>(shapes.size()));
}

// NOLINTBEGIN(readability-make-member-function-const): these change what the handle points to.

bool World::add_mover(std::uint32_t body, const std::shared_ptr<World>& shape, Vector3 position,
                      Quaternion rotation) {
    const strafelab_placement placement = placement_of(position, rotation);
    return strafelab_world_add_mover(handle(), body, shape ? shape->handle() : nullptr,
                                     &placement) == STRAFELAB_OK;
}

bool World::remove_mover(std::uint32_t body) {
    return strafelab_world_remove_mover(handle(), body) == STRAFELAB_OK;
}

bool World::move(std::uint32_t body, Vector3 position, Quaternion rotation, bool pushes) {
    const strafelab_placement to = placement_of(position, rotation);
    return strafelab_world_move(handle(), body, pushes ? nullptr : &to, &to) == STRAFELAB_OK;
}

// NOLINTEND(readability-make-member-function-const)

bool Player::spawn(std::shared_ptr<World> world, Vector3 feet) {
    world_ = std::move(world);
    return replace(handle_, strafelab_player_create, &feet, settings(), this->world());
}

std::int64_t Player::step(float forward, float side, float pitch, float yaw, std::uint32_t held) {
    const strafelab_command command{sizeof command, held, forward, side, pitch, yaw};
    strafelab_state state{.size = sizeof state};
    const strafelab_status status =
        strafelab_player_step(handle_.get(), &command, settings(), world(), &state);
    return status == STRAFELAB_OK ? std::int64_t{state.events} : -1;
}

bool Player::launch(Vector3 velocity) {
    return strafelab_player_launch(handle_.get(), &velocity) == STRAFELAB_OK;
}

bool Player::teleport(Vector3 feet, float reach) {
    return strafelab_player_teleport(handle_.get(), &feet, reach, settings(), world()) ==
           STRAFELAB_OK;
}

Transform3D Player::get_camera(float pitch, float yaw, float blend) const {
    strafelab_camera camera{.size = sizeof camera, .forward = {0, 0, -1}, .up = {0, 1, 0}};
    strafelab_player_camera(handle_.get(), settings(), pitch, yaw, blend, &camera);
    // The basis has the columns right, up and back.
    const Vector3 ahead = camera.forward;
    const Vector3 up = camera.up;
    return {{Vector3{ahead.y * up.z - ahead.z * up.y, up.x, -ahead.x},
             Vector3{ahead.z * up.x - ahead.x * up.z, up.y, -ahead.y},
             Vector3{ahead.x * up.y - ahead.y * up.x, up.z, -ahead.z}},
            camera.eye};
}

std::vector<char> Player::save() const {
    std::vector<char> bytes(STRAFELAB_SAVE_LIMIT);
    std::size_t length = 0;
    strafelab_player_save(handle_.get(), bytes.data(), bytes.size(), &length);
    bytes.resize(length);
    return bytes;
}

bool Player::load(const std::vector<char>& bytes) {
    return strafelab_player_load(handle_.get(), bytes.data(), bytes.size()) == STRAFELAB_OK;
}

std::int64_t Player::get_hash() const {
    std::uint64_t hash = 0;
    strafelab_player_hash(handle_.get(), &hash);
    return static_cast<std::int64_t>(hash);
}

strafelab_contact Player::contact(std::int64_t index) const {
    strafelab_contact found{.size = sizeof found};
    if (index < 0) {
        strafelab_player_ground(handle_.get(), &found);
    } else {
        strafelab_player_contact(handle_.get(), static_cast<std::uint32_t>(index), &found);
    }
    return found;
}

}  // namespace strafelab::godot
