#pragma once

#include <strafelab/error.hpp>
#include <strafelab/mover.hpp>

#include <glm/vec3.hpp>

#include <cstdint>
#include <filesystem>
#include <limits>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace strafelab {

namespace detail {
struct SceneData;
}  // namespace detail

/// Names a body of a scene, as `Hit::body` and `Contact::body` do. 0 is none. Those that you add
/// get numbers from 2^30 to 2^31, so keep any numbers that you give to `with_body` below that.
using BodyId = std::uint32_t;

enum class BodyKind : std::uint8_t { player, crate, mover, trigger };

/// A body as it is now.
struct BodyInfo {
    BodyId id = 0;
    BodyKind kind = BodyKind::mover;

    /// A player's origin; the middle of a crate, or of a trigger that you added; a mover's
    /// placement. For a map's other bodies, how they have moved from where the map draws them.
    Placement placement{};
    Box bounds{};
    glm::vec3 velocity{
        0.0F};               ///< Units/s. For a player or a crate, relative to what they stand on.
    bool is_present = true;  ///< A map's wall may vanish, and its trigger or key be used up.

    // Of a map's body. They last as long as the scene and its copies.
    std::string_view classname{};
    std::string_view name{};  ///< Its `targetname`.
};

struct CrateOptions {
    float push_speed = 100.0F;  ///< Units/s at which players push it, up to their own top speed.
    float friction = 1.0F;      ///< A sliding crate slows down by this times gravity.
};

/// Something that happened during a tick. On a bonus course, a lap's events have the `text`
/// "bonus".
struct SceneEvent {
    enum class Kind : std::uint8_t {
        entered,     ///< `body` has entered the trigger `other`.
        left,        ///< `body` has left it, or one of the two has been removed.
        blocked,     ///< `body` has kept the mover `other` from moving.
        fired,       ///< The map has triggered its entities named `text`. `other` sent it, or is 0.
        message,     ///< The map shows `text` to the player.
        teleported,  ///< The map has put the player elsewhere, facing the yaw `value`.
        clock_started,  ///< The player's lap has begun.
        checkpoint,     ///< The player has passed a checkpoint, after `value` seconds.
        finished,       ///< The player has reached a finish or an exit, after `value` seconds.
    };

    Kind kind = Kind::entered;
    BodyId body = 0;  ///< The player or crate that it happened to, or that caused it; else 0.
    BodyId other = 0;
    float value = 0.0F;
    std::string text{};
};

/// A whole game: a world that stands still, and players, crates, movers and triggers in it. As a
/// `Collider` it is all that is solid, players included.
///
/// A call with a number that is not finite or out of range, or with an id that names no such body,
/// throws `Error` and changes nothing. A scene is for one thread at a time; copies are independent.
class Scene final : public Collider {
public:
    explicit Scene(const World& still = World{}, const Settings& settings = {});

    /// A copy has all the state, and shares the shapes. Copying into a scene that has had the same
    /// bodies allocates nothing.
    Scene(const Scene& other);
    Scene& operator=(const Scene& other);
    ~Scene() override;

    /// For all the players. Crates fall by its gravity, and `step` covers its `tick_length`.
    [[nodiscard]] const Settings& settings() const;
    void set_settings(const Settings& settings);

    /// Adds a player at `origin`, or at the nearest free spot. Two players collide only if
    /// both were added with `collides`.
    BodyId add_player(glm::vec3 origin, bool collides = true);
    /// Adds a box that falls, stacks, slides and can be pushed. There must be room for it.
    BodyId add_crate(const Box& box, const CrateOptions& options = {});
    /// Adds a shape that you move, and that carries and pushes players and crates.
    BodyId add_mover(const World& shape, const Placement& placement = {});
    /// Adds a box that stops nothing, and reports the players and crates that enter and leave it.
    BodyId add_trigger(const Box& box);
    /// Removes a body that you added.
    void remove(BodyId body);

    /// What the player asks for, in every tick until you set another. Its `up` and `milliseconds`
    /// must be 0.
    void set_command(BodyId player, const Command& command);

    /// Sends a mover to a placement at `speed` units/s, or within one tick. Any turn is made in the
    /// first tick. While a player or a crate cannot give way, it waits.
    void move_to(BodyId mover, const Placement& goal,
                 float speed = std::numeric_limits<float>::infinity());

    /// Puts a player's origin, or the middle of a crate or trigger, at `position`, and keeps its
    /// velocity. A player or a crate goes to the nearest free spot within `reach`; with none, this
    /// returns false.
    [[nodiscard]] bool teleport(BodyId body, glm::vec3 position, float reach = 16.0F);

    /// Sets a player's or crate's velocity. The ground or a ladder does not take it away.
    void launch(BodyId body, glm::vec3 velocity);

    /// In the next tick, uses the map's entities of that `targetname`, as a trigger that `player`
    /// has touched would. With 0, it is the first player. Returns false if the map has no such
    /// entity.
    bool fire(std::string_view name, BodyId player = 0);
    /// In the next tick, shoots one of the map's bodies. Returns false unless it can be shot.
    bool shoot(BodyId body, BodyId player = 0);

    /// Plays one tick. It allocates nothing, unless triggers report more than 64 events and 4 for
    /// each body.
    void step();

    /// What happened in the last tick.
    [[nodiscard]] std::vector<SceneEvent> events() const;
    /// What the last tick did to a player. Add `turned` to the yaw of their next command.
    [[nodiscard]] const Events& events_of(BodyId player) const;

    // The references that these and `events_of` give last until a body is added or removed.
    [[nodiscard]] const Player& player(BodyId player) const;
    [[nodiscard]] const Command& command(BodyId player) const;

    /// Seconds on the player's lap clock.
    [[nodiscard]] double lap_time(BodyId player) const;
    [[nodiscard]] BodyInfo body(BodyId body) const;
    /// The map's bodies, and then yours.
    [[nodiscard]] std::vector<BodyId> bodies() const;

    /// The map's first spawn point, as an origin for `add_player`, and its yaw; else zero.
    [[nodiscard]] glm::vec3 start() const;
    [[nodiscard]] float start_yaw() const;
    /// What was skipped in the map, each with its file and line.
    [[nodiscard]] std::vector<std::string> warnings() const;

    [[nodiscard]] Hit sweep(const Sweep& sweep) const override;
    /// The same, through the body `ignored`.
    [[nodiscard]] Hit sweep(const Sweep& sweep, BodyId ignored) const;
    /// A sweep of a point, which passes through clip brushes.
    [[nodiscard]] Hit ray(glm::vec3 from, glm::vec3 to, BodyId ignored = 0) const;
    /// The bodies that overlap a box, triggers included. For the static world, ask `sweep` whether
    /// the box `starts_solid`.
    [[nodiscard]] std::vector<BodyId> overlaps(const Box& box) const;
    /// The players and crates that are in a trigger.
    [[nodiscard]] std::vector<BodyId> occupants(BodyId trigger) const;
    [[nodiscard]] Contents contents(glm::vec3 point, Margin margin) const override;
    [[nodiscard]] bool has_hulls() const override;

    /// The same for scenes in the same state, on every platform. Compare it only within one
    /// release. It allocates nothing.
    [[nodiscard]] std::uint64_t hash() const;

    /// All the state, but not the shapes of the world and the movers. The bytes are the same on
    /// every platform, and later releases load them.
    [[nodiscard]] std::vector<std::uint8_t> save() const;

    /// Takes on the saved state, to the bit. This scene must be of the same map or world, and have
    /// the saved movers under the same ids. Its other bodies are replaced.
    void load(std::span<const std::uint8_t> bytes);

private:
    friend struct detail::SceneData;
    explicit Scene(std::unique_ptr<detail::SceneData> data);

    std::unique_ptr<detail::SceneData> data_;
};

/// A map, as `load_map` reads it, with its doors, lifts, triggers, teleporters, crates and clock
/// running. It has no player yet. Throws `Error` if it cannot be read.
[[nodiscard]] Scene load_scene(const std::filesystem::path& file, const Settings& settings = {});

/// The same from a map's bytes. `name` is for messages. It opens no file.
[[nodiscard]] Scene load_scene_bytes(std::string_view bytes, std::string_view name = "map",
                                     const Settings& settings = {});

}  // namespace strafelab
