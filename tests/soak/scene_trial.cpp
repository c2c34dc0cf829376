#include "base/box.hpp"
#include "base/maths.hpp"
#include "collision/free_spot.hpp"
#include "cvars/presets.hpp"
#include "movement/games/games.hpp"
#include "soak/trial.hpp"
#include "support/dice.hpp"

#include <strafelab/config.hpp>
#include <strafelab/scene.hpp>

#include <map>
#include <set>

namespace strafelab::test {
namespace {

/// A room with walls one unit thick, and a few blocks and slopes in it.
World crowded_room(Dice& dice, float half) {
    std::vector<Brush> brushes;
    for (int side = 0; side < 6; ++side) {
        Box slab{glm::vec3{-half - 1.0F}, glm::vec3{half + 1.0F}};
        (side < 3 ? slab.min : slab.max)[side % 3] = side < 3 ? half : -half;
        brushes.push_back(Brush::box(slab));
    }
    for (unsigned count = dice.below(4); count > 0; --count) {
        const glm::vec3 foot = dice.within({half, half, 0.0F}) - half * upward;
        const float height = dice.between(10, 120);
        brushes.push_back(
            dice.one_in(2)
                ? Brush::box({foot - 40.0F, foot + glm::vec3{40, 40, height}})
                : Brush::hull({foot + glm::vec3{-90, -90, 0}, foot + glm::vec3{90, -90, 0},
                               foot + glm::vec3{0, 90, 0}, foot + height * upward}));
    }
    return World{brushes};
}

/// Players and crates in a room, with movers that go through it and through each other.
class Crowd {
public:
    explicit Crowd(std::uint32_t seed)
        : dice_(seed), room_(crowded_room(dice_, half)), scene_(room_) {
        static const std::vector<std::string_view> presets = preset_names();
        Settings settings = preset(presets[dice_.below(static_cast<unsigned>(presets.size()))]);
        settings.tick_rate = dice_.one_in(3) ? dice_.between(35, 300) : settings.tick_rate;
        scene_.set_settings(settings);
        for (unsigned count = dice_.below(4); count > 0; --count) {
            glm::vec3 size = glm::vec3{60.0F} + dice_.within(glm::vec3{40.0F});
            size[static_cast<int>(dice_.below(3))] = dice_.between(1, 20);
            movers_.push_back(scene_.add_mover(World{{Brush::box({-size, size})}}, {place()}));
        }
        trigger_ = scene_.add_trigger({{-60, -60, -half}, {60, 60, 0}});
        for (unsigned count = 4 + dice_.below(9); count > 0; --count) {
            add_box();
        }
    }

    /// Returns what is wrong after it.
    std::string tick() {
        stir();
        std::map<BodyId, glm::vec3> before;
        for (const auto& [id, command] : boxes_) {
            before[id] = centre(scene_.body(id).bounds);
        }
        const bool has_twin = dice_.one_in(50);
        if (has_twin) {
            twin_ = scene_;
            twin_.load(scene_.save());
            twin_.step();
        }
        scene_.step();
        if (has_twin && twin_.hash() != scene_.hash()) {
            return "a scene that was saved and loaded played otherwise";
        }
        for (const auto& [id, from] : before) {
            if (const char* fault = fault_of(id, from)) {
                return std::string{scene_.body(id).kind == BodyKind::crate ? "a crate "
                                                                           : "a player "} +
                       fault;
            }
        }
        return trigger_fault();
    }

private:
    static constexpr float half = 160.0F;

    glm::vec3 place() { return dice_.within({half, half, 0.4F * half}) - 0.6F * half * upward; }

    void add_box() {
        const glm::vec3 middle = dice_.within(glm::vec3{half - 45.0F});
        const glm::vec3 size = glm::vec3{22.0F} + dice_.within(glm::vec3{14.0F});
        const bool is_player = dice_.one_in(2);
        const Box box = is_player ? player_box(scene_.settings(), false) : Box{-size, size};
        if (is_clear(scene_, middle, box)) {
            boxes_[is_player ? scene_.add_player(middle) : scene_.add_crate(moved(box, middle))] =
                {};
        }
    }

    void stir() {
        for (const BodyId mover : movers_) {
            if (dice_.one_in(60)) {
                Placement goal = scene_.body(mover).placement;
                goal.position = place();
                goal.degrees += dice_.one_in(2) ? dice_.between(-8, 8) : 0.0F;
                scene_.move_to(mover, goal, dice_.between(20, 900));
            }
        }
        for (auto& [id, command] : boxes_) {
            if (scene_.body(id).kind == BodyKind::player) {
                dice_.fidget(command);
                scene_.set_command(id, command);
            }
            if (dice_.one_in(300)) {
                scene_.launch(id, dice_.within(glm::vec3{dice_.one_in(4) ? 3000.0F : 400.0F}));
            }
        }
        if (dice_.one_in(200) && !boxes_.empty()) {
            scene_.remove(boxes_.begin()->first);
            boxes_.erase(boxes_.begin());
            add_box();
        }
    }

    [[nodiscard]] const char* fault_of(BodyId id, glm::vec3 from) const {
        const BodyInfo body = scene_.body(id);
        const glm::vec3 middle = centre(body.bounds);
        if (!std::isfinite(glm::length(middle + body.velocity))) {
            return "has a number that is not finite";
        }
        // Less the rounding of the bounds. Quake II's own sweep lets a graze sink in.
        const bool may_graze = scene_.settings().model == Model::quake2;
        const Box inside =
            grown(moved(body.bounds, -middle), glm::vec3{may_graze ? -0.25F : -0.001F});
        if (scene_.sweep({middle, middle, inside}, id).starts_solid) {
            return "overlaps something";
        }
        return room_.sweep({from, middle, {}}).fraction < 1.0F &&
                       !encloses(grown({}, glm::vec3{half}), {middle, middle})
                   ? "has passed through a wall"
                   : nullptr;
    }

    std::string trigger_fault() {
        for (const SceneEvent& event : scene_.events()) {
            if ((event.kind == SceneEvent::Kind::entered && !inside_.insert(event.body).second) ||
                (event.kind == SceneEvent::Kind::left && inside_.erase(event.body) == 0)) {
                return "a trigger reported the same thing twice";
            }
        }
        const std::vector<BodyId> occupants = scene_.occupants(trigger_);
        return std::set(occupants.begin(), occupants.end()) == inside_
                   ? ""
                   : "a trigger's events do not add up to its occupants";
    }

    Dice dice_;
    World room_;
    Scene scene_;
    Scene twin_;
    BodyId trigger_ = 0;
    std::vector<BodyId> movers_;
    std::map<BodyId, Command> boxes_;
    std::set<BodyId> inside_;
};

}  // namespace

TrialResult random_scene_trial(std::uint32_t seed) {
    Crowd crowd{seed};
    TrialResult result;
    while (result.ticks < 1000 && result.fault.empty()) {
        ++result.ticks;
        result.fault = crowd.tick();
    }
    return result;
}

}  // namespace strafelab::test
