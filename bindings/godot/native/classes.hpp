#pragma once

// The three handles of strafelab.h, as classes for GDScript. They add no rule of their own. A
// method that returns a bool returns false on failure, and a `Failure` then says why.

#include "binding.hpp"

namespace strafelab::godot {

template <class T>
using Handle = std::unique_ptr<T, void (*)(T*)>;

/// The library's last failure on this thread.
class Failure final : public Instance {
public:
    static constexpr const char* name = "StrafelabNativeFailure";

    [[nodiscard]] std::string get_message() const { return strafelab_error(); }
};

class Settings final : public Instance {
public:
    static constexpr const char* name = "StrafelabNativeSettings";

    Settings() { reset("default"); }

    bool reset(const std::string& preset);
    bool set_cvar(const std::string& cvar, float value);
    [[nodiscard]] float get_cvar(const std::string& cvar) const;
    // Each is a list with commas.
    [[nodiscard]] std::string get_preset_names() const;
    [[nodiscard]] std::string get_cvar_names() const;
    /// Whether the model of these settings reads the cvar at that index of the list.
    [[nodiscard]] bool is_read(std::uint32_t index) const;
    bool load(const std::vector<char>& text, const std::string& file);
    [[nodiscard]] std::string get_warnings() const { return warnings_; }
    [[nodiscard]] float get_tick_length() const;

    [[nodiscard]] const strafelab_settings* handle() const { return handle_.get(); }

private:
    Handle<strafelab_settings> handle_{nullptr, strafelab_settings_destroy};
    std::string warnings_;
};

class World final : public Instance {
public:
    static constexpr const char* name = "StrafelabNativeWorld";

    /// Keeps a shape for the next `build`. A mesh has three points for each triangle.
    void add_shape(std::uint32_t kind, std::vector<Vector3> points, std::uint32_t contents,
                   std::uint32_t body, std::uint32_t surface, float friction);
    /// Replaces all that the world holds, movers too, with the shapes that were added.
    bool build(float metres_per_unit);

    bool add_mover(std::uint32_t body, const std::shared_ptr<World>& shape, Vector3 position,
                   Quaternion rotation);
    bool remove_mover(std::uint32_t body);
    /// Unless it `pushes`, the mover is there at once.
    bool move(std::uint32_t body, Vector3 position, Quaternion rotation, bool pushes);

    [[nodiscard]] strafelab_world* handle() const { return handle_.get(); }

private:
    Handle<strafelab_world> handle_{nullptr, strafelab_world_destroy};
    std::vector<strafelab_shape> shapes_;
    std::vector<std::vector<Vector3>> points_;  ///< Of each shape.
};

class Player final : public Instance {
public:
    static constexpr const char* name = "StrafelabNativePlayer";

    /// Makes a new player, at rest, in a world that has been built.
    bool spawn(std::shared_ptr<World> world, Vector3 feet);
    void set_settings(std::shared_ptr<Settings> settings) { settings_ = std::move(settings); }

    /// Returns the bits of the tick's events, or -1 on failure.
    std::int64_t step(float forward, float side, float pitch, float yaw, std::uint32_t held);
    bool launch(Vector3 velocity);
    bool teleport(Vector3 feet, float reach);
    [[nodiscard]] Transform3D get_camera(float pitch, float yaw, float blend) const;

    [[nodiscard]] std::vector<char> save() const;
    bool load(const std::vector<char>& bytes);
    [[nodiscard]] std::int64_t get_hash() const;

    template <auto field>
    [[nodiscard]] auto get() const {
        strafelab_state state{.size = sizeof state};
        strafelab_player_state(handle_.get(), &state);
        return state.*field;
    }
    /// Contact -1 is the ground.
    template <auto field>
    [[nodiscard]] auto get_contact(std::int64_t index) const {
        return contact(index).*field;
    }

private:
    [[nodiscard]] strafelab_contact contact(std::int64_t index) const;
    [[nodiscard]] const strafelab_settings* settings() const {
        return settings_ ? settings_->handle() : nullptr;
    }
    [[nodiscard]] const strafelab_world* world() const {
        return world_ ? world_->handle() : nullptr;
    }

    Handle<strafelab_player> handle_{nullptr, strafelab_player_destroy};
    std::shared_ptr<Settings> settings_;
    std::shared_ptr<World> world_;
};

}  // namespace strafelab::godot
