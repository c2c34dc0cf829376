#pragma once

// Doors, buttons and plats. door.cpp has what they do, and door_classes.cpp reads their keys.

#include "game/entities/classes.hpp"

namespace strafelab {

/// A mover with two positions, shut and open. Its `count` is 1 once it has been opened.
struct Door final : Behaviour {
    enum class Fires : std::uint8_t { nothing, on_setting_off, when_open, at_both_ends };
    enum class Role : std::uint8_t { door, button, plat };

    Role role = Role::door;
    glm::vec3 shut{0.0F};
    glm::vec3 open{0.0F};
    float speed = 100.0F;
    float wait = 3.0F;  ///< Seconds for which it stays open, or `forever`.
    Fires fires = Fires::nothing;
    bool opens_on_touch = false;
    bool restarts_wait = false;  ///< When it is used while open.
    bool turns_back = false;     ///< It reverses when the player is in its way.
    bool swings_away = false;    ///< It opens to whichever side the player is not on.
    /// Set if an earlier door of its team has the same name, so that the team is used only once.
    bool ignores_use = false;

    [[nodiscard]] EntityTraits traits(const Entity& entity) const override;
    void connect_outputs(Entity& entity, const AddOutputs& add) override;
    void start(const EntityRef& self) const override;
    void use(const EntityRef& self, const Use& use) const override;
    bool input(const EntityRef& self, const Use& use) const override;
    void think(const EntityRef& self, double late) const override;
    void touch(const EntityRef& self, const Command& command) const override;
    void contact(const EntityRef& self) const override;
    void shot(const EntityRef& self) const override;
    void blocked(const EntityRef& self) const override;
    [[nodiscard]] std::uint32_t progress(const Entity& entity,
                                         const EntityState& state) const override;
};

/// How far a door has got.
struct DoorProgress {
    float travelled = 0.0F;    ///< Units from where it is when the level starts.
    bool is_outbound = false;  ///< It is going away from there.
    double wait = 0.0;         ///< Seconds that it will still stay open, if it is.
};

/// The state of a door or plat that has got that far by the time `now`. None for any other entity.
[[nodiscard]] std::optional<EntityState> door_state(const Entity& entity,
                                                    const DoorProgress& progress, double now);

// These are shared with secret doors.

[[nodiscard]] float size_along(glm::vec3 direction, const Box& bounds);
[[nodiscard]] float length_key(const EntityKeys& keys, std::string_view key, float fallback);
/// Seconds, or `forever`.
[[nodiscard]] float wait_of(const EntityKeys& keys, float usual);
void take_message_as_hint(Entity& door, const EntityKeys& keys);
/// Until the door has been opened.
void show_hint(const EntityRef& self);

}  // namespace strafelab
