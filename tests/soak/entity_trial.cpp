#include "cvars/presets.hpp"
#include "soak/trial.hpp"
#include "support/dice.hpp"
#include "support/playing.hpp"

namespace strafelab::test {
namespace {

/// Writes a room with walls one unit thick, whose movers go through it and through each other.
class MapMaker {
public:
    explicit MapMaker(Dice& dice) : dice_(dice) {}

    std::string map() {
        std::string still;
        for (int side = 0; side < 6; ++side) {
            Box slab{glm::vec3{-half_ - 1.0F}, glm::vec3{half_ + 1.0F}};
            (side < 3 ? slab.min : slab.max)[side % 3] = side < 3 ? half_ : -half_;
            still += box_text(slab.min, slab.max);
        }
        for (unsigned count = dice_.below(4); count > 0; --count) {
            still += slab_at(place(), dice_.one_in(4) ? "lab/ladder" : "stone");
        }
        std::string text = entity_text("worldspawn", "", still) + start_text("0 0 130");
        for (unsigned count = 2 + dice_.below(7); count > 0; --count) {
            text += mover();
        }
        return text;
    }

private:
    /// In the lower half of the room.
    glm::vec3 place() {
        return glm::round(dice_.within({half_, half_, 0.4F * half_}) - 0.7F * half_ * upward);
    }

    static std::string text_of(glm::vec3 point) {
        return number_text(point.x) + " " + number_text(point.y) + " " + number_text(point.z);
    }

    std::string key(const char* name, float low, float high) {
        return std::string{" '"} + name + "' '" + number_text(dice_.between(low, high)) + "'";
    }

    std::string flags(std::initializer_list<int> choices) {
        const int chosen = choices.begin()[dice_.below(static_cast<unsigned>(choices.size()))];
        return " 'spawnflags' '" + std::to_string(chosen) + "'";
    }

    std::string slab_at(glm::vec3 middle, const char* texture = "stone") {
        glm::vec3 size = glm::round(glm::vec3{70.0F} + dice_.within(glm::vec3{50.0F}));
        size[static_cast<int>(dice_.below(3))] = std::round(dice_.between(1, 30));
        return box_text(middle - size, middle + size, texture);
    }

    std::string train(glm::vec3 middle) {
        const std::string name = "c" + std::to_string(trains_++) + "_";
        std::string keys = "'target' '" + name + "0'";
        keys += key("speed", 20, 900);
        std::string text = entity_text("func_train", keys, slab_at(middle));
        for (int corner = 0; corner < 3; ++corner) {
            keys = "'target' '" + name + std::to_string((corner + 1) % 3) + "'";
            keys += key("wait", 0, 0.5F);
            text += point_text("path_corner", name + std::to_string(corner),
                               text_of(place() - glm::vec3{60.0F, 60.0F, 0.0F}), keys);
        }
        return text;
    }

    // Each draw from the dice is a statement of its own, so their order is the same everywhere.
    std::string mover() {
        constexpr std::array classes{"func_door",     "func_plat",    "func_door_rotating",
                                     "func_rotating", "func_bobbing", "func_conveyor",
                                     "func_pendulum"};
        const glm::vec3 middle = place();
        const unsigned kind = dice_.below(classes.size() + 2);
        if (kind >= classes.size()) {
            return train(middle);
        }
        const std::string_view classname = classes[kind];
        const bool turns = contains(classname, "rotating") || classname == "func_pendulum";
        std::string keys = turns ? "'origin' '" + text_of(middle) + "'" : "";
        keys +=
            classname == "func_bobbing" ? key("speed", 1, 5) : key("speed", 20, turns ? 200 : 900);
        keys += key("wait", 0, 1);
        keys += key("height", 20, 200);
        keys += key("lip", -100, 8);
        keys += dice_.one_in(3) ? " 'angle' '-2'" : key("angle", 0, 360);
        keys += classname == "func_rotating" ? flags({1, 1, 3, 5, 9}) : "";
        return entity_text(classes[kind], keys, slab_at(middle));
    }

    Dice& dice_;
    float half_ = 192.0F;
    int trains_ = 0;
};

const char* fault_after_tick(Play& game, glm::vec3 before) {
    if (!std::isfinite(glm::length(game.origin() + game.state.player.velocity))) {
        return "a number is not finite";
    }
    if (game.is_in_solid()) {
        return "the player ended in solid";
    }
    const Hit way = game.level.still().sweep({before, game.origin(), {}});
    return way.fraction < 1.0F ? "the player passed through solid" : "";
}

}  // namespace

TrialResult random_machine_trial(std::uint32_t seed) {
    static const std::vector<std::string_view> presets = preset_names();
    Dice dice{seed};
    const std::string name{presets[dice.below(static_cast<unsigned>(presets.size()))]};
    Play game{MapMaker{dice}.map(), name.c_str()};
    Settings& settings = game.tuning.settings;
    settings.tick_rate = dice.one_in(3) ? dice.between(35, 500) : settings.tick_rate;

    TrialResult result;
    Command command;
    GameState twin;
    while (result.ticks < 2000 && result.fault.empty()) {
        ++result.ticks;
        dice.fidget(command);
        const bool fires = dice.one_in(200);
        const bool has_twin = dice.one_in(20);
        if (has_twin) {
            twin = game.state;
            SceneCache empty{game.level.bodies};
            play_tick(twin, {command, fires}, game.tuning, game.level, empty);
        }
        const glm::vec3 before = game.origin();
        const bool was_placed = game.tick(command, fires).placed_facing.has_value();
        result.fault = has_twin && twin != game.state
                           ? "a copy with an empty cache played otherwise"
                           : fault_after_tick(game, was_placed ? game.origin() : before);
    }
    return result;
}

}  // namespace strafelab::test
