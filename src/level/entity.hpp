#pragma once

// A map's entity once it has been built: what it targets, its body and zone, and its behaviour.
// Nothing here depends on which game the map is for.

#include "base/box.hpp"
#include "base/maths.hpp"
#include "collision/bodies.hpp"
#include "level/behaviour.hpp"

#include <cassert>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace strafelab {

using EntityId = std::uint32_t;
constexpr EntityId no_entity = std::numeric_limits<EntityId>::max();

/// One bit for each of `Level::keys`.
using KeySet = std::uint32_t;

/// A wait, in seconds, that never ends.
constexpr float forever = -1.0F;

struct Spot {
    glm::vec3 origin{0.0F};
    float yaw = 0.0F;
};

/// What a Source output asks of an entity. The other games have only `use`.
enum class InputKind : std::uint8_t {
    use,
    enable,
    disable,
    toggle,
    open,
    close,
    trigger,
    lock,
    unlock,
    set_position,
    set_speed,
    modify_speed,
    test_activator,
};

/// What a use asks of something that can be on or off.
enum class Switching : std::uint8_t { off, on, toggle };

/// How a mover's place gives its body's pose. A place is an offset from where the body is drawn
/// or, for one that turns or waves, degrees in x. A crate has no place here: it is a dynamic body.
struct Motion {
    enum class Kind : std::uint8_t { slides, turns, waves, crate };

    Kind kind = Kind::slides;
    Pose middle{};  ///< The middle of a wave.
    Pose reach{};   ///< How far a wave goes to each side.
    /// If set, the mover rotates or oscillates without end. Otherwise it travels to a goal.
    std::optional<float> degrees_per_second{};
};

/// Where a teleporter leads.
struct Teleport {
    Spot destination;
    /// If set, the player moves by this offset and keeps the view.
    std::optional<glm::vec3> shift{};
    bool is_dormant = false;  ///< It works only just after it has been used.
    GroupId passengers = 0;   ///< The monsters in it, which go through when it is used.
};

/// What is drawn at an entity's place.
enum class Prop : std::uint8_t { none, key, pickup, marker, weapon, ammunition, power_up };

/// The space that `Prop::marker` takes. It is not solid, and a rocket hits it in passing.
inline const Box marker_box{{-16, -16, -24}, {16, 16, 32}};

/// Its address stands for a kind of behaviour. A program may be built without RTTI.
template <class Kind>
inline char kind_tag = 0;

/// An entity that does something. It never changes: what happens to it is in an `EntityState`.
struct Entity {
    std::shared_ptr<Behaviour> behaviour;
    const char* kind = nullptr;  ///< Its `kind_tag`.
    /// Identifies it in saved states. It is unique, and editing other entities does not change it.
    std::string name;
    std::size_t line = 0;
    EntityTraits traits{};
    std::string classname{};
    std::string targetname{};

    // What firing does, in this order.
    float delay = 0.0F;
    std::string message{};
    GroupId killtarget = 0;
    GroupId target = 0;
    Switching switching = Switching::toggle;
    InputKind input = InputKind::use;
    float input_value = 0.0F;

    std::vector<GroupId> outputs{};  ///< Further groups that it uses, when its behaviour says so.
    /// The entities that move and are shot with it, itself included; 0 if it is alone.
    GroupId team = 0;
    GroupId pathtarget = 0;       ///< If it uses an elevator: the corner that the train is sent to.
    EntityId master = no_entity;  ///< It works only while this one is open.
    KeySet needs_keys = 0;
    KeySet gives_keys = 0;
    /// Shown to a player who touches it: a door's until it has been opened, or an item's name.
    std::string hint{};
    bool starts_off = false;
    bool toggles = false;  ///< Each use switches it on or off.
    bool is_shootable = false;

    BodyId body = 0;  ///< 0 for none.
    BodyId zone = 0;
    glm::vec3 start{0.0F};  ///< Its starting place or, if it has no body, its origin.
    Box travel{};           ///< All the places that it can slide to.
    Motion motion{};
    Prop prop = Prop::none;
    std::optional<Teleport> teleport{};

    /// Only for a kind's own file, to find related entities: a door's team, or a train's corners.
    template <class Kind>
    [[nodiscard]] bool is() const {
        return kind == &kind_tag<Kind>;
    }
    template <class Kind>
    [[nodiscard]] Kind& as() const {
        assert(is<Kind>());
        return static_cast<Kind&>(*behaviour);
    }

    /// The pose of its body when it is at `place`.
    [[nodiscard]] Pose pose_at(glm::vec3 place) const {
        if (motion.kind == Motion::Kind::slides || motion.kind == Motion::Kind::crate) {
            return {.offset = place};
        }
        if (motion.kind == Motion::Kind::turns) {
            return {.degrees = place.x};
        }
        const float wave = sin_cos(place.x).sin;
        return {motion.reach.offset * wave, motion.middle.degrees + motion.reach.degrees * wave};
    }
};

}  // namespace strafelab
