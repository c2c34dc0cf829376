#pragma once

// What a map's entities do, in terms that no longer depend on whose map it is.

#include "base/box.hpp"
#include "collision/bodies.hpp"
#include "formats/common/map_data.hpp"
#include "movement/rules/environment.hpp"

#include <array>
#include <limits>
#include <memory>
#include <string>
#include <variant>
#include <vector>

namespace strafelab {

using EntityId = std::uint32_t;
constexpr EntityId no_entity = std::numeric_limits<EntityId>::max();

/// Some entities, in the order of the file: mostly all those of one name. Group 0 is empty.
using GroupId = std::uint32_t;

/// One bit for each of `Level::keys`.
using KeySet = std::uint32_t;

/// As a number of seconds to wait.
constexpr float forever = -1.0F;

struct Spot {
    glm::vec3 origin{0.0F};
    float yaw = 0.0F;
};

// Logic.

/// Fires when it is set off: a trigger, a relay or a pick-up.
struct Trigger {
    float rest = 0.0F;       ///< Seconds for which it is deaf afterwards, or `forever`.
    glm::vec3 facing{0.0F};  ///< A touch counts only within 90 degrees of this.
    KeySet needs = 0;
    KeySet gives = 0;
    bool is_pickup = false;  ///< Only a touch sets it off.
};

struct Counter {
    int count = 2;
    bool quiet = false;
};

/// Fires a while after its latest use or, if it repeats, again and again while it is on.
struct Timer {
    float seconds = 1.0F;
    bool repeats = false;
};

/// Has a switch for each entity that targets it, and fires when all come on.
struct MultiSource {
    static constexpr std::size_t most_switches = 32;
    std::vector<std::vector<EntityId>> switches;  ///< The entities that flip each.
};

/// Stands in for a monster whose death something waits for.
struct MonsterMarker {
    static constexpr float sight = 128.0F;
    static inline const Box box{{-16, -16, -24}, {16, 16, 32}};
    KeySet gives = 0;
};

// Source's wiring.

/// What one of its outputs asks of an entity. The other games have only `use`.
enum class InputKind : std::uint8_t { use, enable, disable, toggle, open, close, trigger };

/// Fires when it is used.
struct Output {
    std::uint32_t times = 0;  ///< 0 for no limit.
};

/// Fires when the player comes into its zone, or leaves it.
struct Sensor {
    bool on_leaving = false;
    bool once = false;
};

struct PlayerName {
    bool is_class = false;
    std::string text;
};

/// As a master, it is open to a player who has one name, or to any other.
struct Filter {
    PlayerName wanted;
    bool is_negated = false;
};

/// Names the player, and targets every filter.
struct PlayerRename {
    PlayerName name;
};

// Movers. A place is an offset from where the body is drawn or, for one that turns, degrees in x.

/// Goes between two places: a door, a button or a plat.
struct Door {
    enum class Fires : std::uint8_t { never, on_setting_off, when_open, at_both_ends };
    enum class Role : std::uint8_t { door, button, plat };

    Role role = Role::door;
    glm::vec3 shut{0.0F};
    glm::vec3 open{0.0F};
    float speed = 100.0F;
    float wait = 3.0F;  ///< Seconds for which it stays open, or `forever`.
    Fires fires = Fires::never;
    /// Source's, for when it has shut, sets off to open, has opened, and sets off to shut.
    std::array<GroupId, 4> outputs{};
    GroupId team = 0;  ///< All that move with it, itself included; none if it is alone.
    KeySet key = 0;
    bool opens_on_touch = false;
    bool restarts_wait = false;  ///< When it is used while open.
    bool turns_back = false;     ///< When the player is in its way.
    bool swings_away = false;    ///< It opens to whichever side the player is not on.
    bool ignores_use = false;    ///< An earlier one of its team has the same name.
};

struct SecretDoor {
    static constexpr float speed = 50.0F;
    glm::vec3 aside{0.0F};
    glm::vec3 open{0.0F};
    float wait = 5.0F;
};

struct Train {
    glm::vec3 anchor{0.0F};  ///< The point of it, as drawn, that goes from corner to corner.
    float speed = 100.0F;
    EntityId first_corner = no_entity;
};

struct PathCorner {
    EntityId next = no_entity;
    float wait = 0.0F;   ///< Seconds, or `forever`.
    float speed = 0.0F;  ///< On the way from here; 0 for the train's own.
    bool is_jumped_to = false;
};

/// Sends the train that it targets to the corner that its user names.
struct Elevator {};

/// Goes round and round. Its place is an angle: of its turn, or of the wave that it follows.
struct Spinner {
    float degrees_per_second = 0.0F;
};

// Walls and floors.

/// Stands still, and may come, go or break.
struct Wall {
    bool breaks = false;
    float breaks_underfoot = forever;  ///< Seconds after it is stood on.
    float breaking_speed = 0.0F;       ///< Units/s into it; 0 for none.
};

struct Conveyor {
    glm::vec3 velocity{0.0F};
    bool is_current = false;  ///< It adds to the wish. Else it carries.
};

// What acts on the player: on touch if it has a zone, and otherwise when it is used.

/// What a teleporter goes on doing to an arriving player, each in seconds.
struct Arrival {
    float no_backing = 0.0F;
    float held = 0.0F;
    float knocked_back = 0.0F;

    bool operator==(const Arrival&) const = default;
};

struct Teleporter {
    Spot destination;
    float speed = 0.0F;  ///< Of the arriving player, the way that the destination faces.
    Arrival arrival{};
    bool keeps_velocity = false;
    bool fires = false;
    bool is_dormant = false;  ///< It works only just after it has been used.
    GroupId passengers = 0;   ///< The markers in it.
    /// With one, it moves the player by that and keeps the view.
    std::optional<glm::vec3> shift{};
};

/// How a pad treats the level or the upward part of the velocity.
struct PadPart {
    std::optional<float> own_way{};  ///< A speed, in the direction that the player has.
    bool adds = false;
    bool mirrors = false;
};

struct Pad {
    glm::vec3 velocity{0.0F};
    std::optional<glm::vec3> apex{};  ///< From the pad. With one, `velocity` is not used.
    bool once = false;
    PadPart across{};
    PadPart up{};
    bool never_reverses = false;
};

struct SpeedChange {
    float speed = 100.0F;
    glm::vec3 axes{0.0F};                  ///< 1 for each that counts.
    std::optional<glm::vec3> direction{};  ///< Without one, the player's own.
    bool is_percentage = false;
    bool adds = false;
};

/// Respawns the player.
struct Death {};

struct GravityChange {
    float factor = 1.0F;
};

/// Acts for as long as the player is in it.
struct Volume {
    float grip = 1.0F;
    glm::vec3 wind{0.0F};     ///< Its horizontal part carries, and its upward part accelerates.
    glm::vec3 current{0.0F};  ///< On a player who is wet.
};

/// One brush of a `func_ladder`. It is a zone, and a body too in a model whose ladders are solid.
struct LadderSpace {
    glm::vec3 outward{0.0F};
    float back = 0.0F;  ///< Its two sides, as distances along `outward`.
    float front = 0.0F;
    bool is_two_sided = false;
    std::shared_ptr<const LadderVolume> whole{};
};

struct CourseMark {
    enum class Role : std::uint8_t {
        start,  ///< The clock starts when it is left.
        starting_gun,
        checkpoint,  ///< Must be passed, in order.
        split,       ///< May be passed.
        finish,
        exit,
    };

    Role role = Role::finish;
    int order = 0;  ///< Of a checkpoint: 1, 2, 3 and so on.
    Spot resume{};  ///< Where the course is taken up again.
};

/// What a use asks of something that can be on or off.
enum class Switching : std::uint8_t { off, on, toggle };

/// How a mover's place gives its body's pose.
struct Motion {
    enum class Kind : std::uint8_t { slides, turns, waves };

    Kind kind = Kind::slides;
    Pose middle{};  ///< Of a wave,
    Pose reach{};   ///< and how far it goes to each side.
};

/// What is drawn at an entity's place.
enum class Prop : std::uint8_t { none, key, pickup, marker };

/// An entity that does something. It never changes: what it has done is a `EntityState`.
struct Entity {
    using Kind = std::variant<Trigger, Counter, Timer, MultiSource, MonsterMarker, Door, SecretDoor,
                              Train, PathCorner, Elevator, Spinner, Wall, Conveyor, Teleporter, Pad,
                              SpeedChange, Death, GravityChange, Volume, LadderSpace, CourseMark,
                              Output, Sensor, Filter, PlayerRename>;

    Kind kind;
    std::string name;  ///< For saved states. No other has it, and no edit of another changes it.
    std::size_t line = 0;

    // What firing does, in this order.
    float delay = 0.0F;
    std::string message{};
    GroupId killtarget = 0;
    GroupId target = 0;
    Switching switching = Switching::toggle;
    InputKind order = InputKind::use;

    std::string hint{};           ///< Shown to a player who touches it, until it has been opened.
    EntityId master = no_entity;  ///< A `MultiSource` or `Filter` that must be open for it to work.
    GroupId pathtarget = 0;       ///< For an `Elevator` that it uses.
    bool starts_off = false;
    bool toggles = false;  ///< Each use switches it on or off.
    bool is_shootable = false;

    BodyId body = 0;  ///< 0 for none.
    BodyId zone = 0;
    glm::vec3 start{0.0F};  ///< Its first place; of one without a body, its origin.
    Box travel{};           ///< All the places that it can slide to.
    Motion motion{};
    Prop prop = Prop::none;

    template <class Wanted>
    [[nodiscard]] const Wanted* as() const {
        return std::get_if<Wanted>(&kind);
    }
    template <class Wanted>
    [[nodiscard]] bool is() const {
        return std::holds_alternative<Wanted>(kind);
    }

    /// The pose of its body when it is at `place`.
    [[nodiscard]] Pose pose_at(glm::vec3 place) const {
        if (motion.kind == Motion::Kind::slides) {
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
