// A small puzzle game in the terminal. The door is open only while something is on the plate, and
// the goal is on a ledge that is too high to jump onto.
//
// Type w, a, s or d to walk for a quarter of a second, j to jump, . to wait and u to undo. Several
// may stand on one line, and a number in front repeats one, as in 4d.

#include <strafelab/config.hpp>
#include <strafelab/scene.hpp>

#include <algorithm>
#include <iostream>
#include <string>
#include <vector>

using namespace strafelab;

namespace {

World level() {
    return World{{Brush::box({{0, 0, -16}, {896, 256, 0}}),      // The floor.
                  Brush::box({{-32, 0, 0}, {0, 256, 400}}),      // Four walls around it.
                  Brush::box({{896, 0, 0}, {928, 256, 400}}),    //
                  Brush::box({{0, -32, 0}, {896, 0, 400}}),      //
                  Brush::box({{0, 256, 0}, {896, 288, 400}}),    //
                  Brush::box({{480, 0, 0}, {512, 128, 400}}),    // Beside the door.
                  Brush::box({{768, 0, 0}, {896, 256, 128}})}};  // The ledge.
}

struct Puzzle {
    Scene scene{level(), preset("default")};
    BodyId player = scene.add_player({48, 64, 24});
    BodyId crate = scene.add_crate({{128, 32, 0}, {192, 96, 64}});
    BodyId plate = scene.add_trigger({{416, 32, 0}, {480, 96, 4}});
    BodyId door = scene.add_mover(World{{Brush::box({{480, 128, 0}, {512, 256, 128}})}});
    BodyId lift = scene.add_mover(World{{Brush::box({{672, 0, -8}, {768, 256, 2}})}});
    BodyId goal = scene.add_trigger({{832, 0, 128}, {896, 256, 200}});

    void tick(const Command& command) {
        const bool is_pressed = !scene.occupants(plate).empty();
        scene.move_to(door, {.position = {0, 0, is_pressed ? 128 : 0}}, 800);
        const bool is_ridden = scene.player(player).origin.x > 690.0F;
        scene.move_to(lift, {.position = {0, 0, is_ridden ? 126 : 0}}, 128);
        scene.set_command(player, command);
        scene.step();
    }

    /// Holds a key for a quarter of a second.
    void press(char key) {
        const std::size_t quarter_turns = std::string{"dwas"}.find(key);
        const bool walks = quarter_turns != std::string::npos;
        const Command command{.forward = walks ? 1.0F : 0.0F,
                              .jump = key == 'j',
                              .yaw = walks ? 90.0F * static_cast<float>(quarter_turns) : 0.0F};
        const auto ticks = static_cast<int>(0.25F / tick_length(scene.settings()));
        for (int count = 0; count < ticks; ++count) {
            tick(command);
        }
    }

    [[nodiscard]] bool is_solved() const {
        const std::vector<BodyId> arrived = scene.occupants(goal);
        return std::ranges::count(arrived, player) > 0;
    }

    /// What shows in a square of the view from above.
    [[nodiscard]] char letter_at(float x, float y) const {
        const Box square{{x + 2, y + 2, 1}, {x + 14, y + 30, 250}};
        const std::vector<BodyId> found = scene.overlaps(square);
        const bool is_open = scene.body(door).placement.position.z > 64.0F;
        for (const auto& [body, letter] : {std::pair{player, '@'},
                                           {crate, 'C'},
                                           {door, is_open ? ':' : 'D'},
                                           {plate, '_'},
                                           {lift, '^'},
                                           {goal, '*'}}) {
            if (std::ranges::count(found, body) > 0) {
                return letter;
            }
        }
        const Hit ground = scene.ray({x + 8, y + 16, 500}, {x + 8, y + 16, -8});
        return ground.end.z > 300.0F ? '#' : (ground.end.z > 100.0F ? '=' : '.');
    }

    void draw() const {
        for (int row = 8; row >= -1; --row) {
            for (int column = -1; column <= 56; ++column) {
                std::cout << letter_at(16.0F * static_cast<float>(column),
                                       32.0F * static_cast<float>(row));
            }
            std::cout << '\n';
        }
        std::cout << "@ you  C crate  _ plate  D door  ^ lift  * goal.  Keys: w a s d j . u\n";
    }
};

/// Returns whether the puzzle was solved before the input ended.
bool play() {
    Puzzle puzzle;
    std::vector<Scene> history;
    puzzle.draw();
    for (std::string line; std::getline(std::cin, line); puzzle.draw()) {
        int repeats = 0;
        for (const char key : line) {
            if (key >= '0' && key <= '9') {
                repeats = std::min(10 * repeats + (key - '0'), 99);
            } else if (key == 'u' && !history.empty()) {
                puzzle.scene = history.back();
                history.pop_back();
            } else if (key != ' ' && key != 'u') {
                history.push_back(puzzle.scene);
                for (repeats = std::max(repeats, 1); repeats > 0; --repeats) {
                    puzzle.press(key);
                }
            }
        }
        if (puzzle.is_solved()) {
            puzzle.draw();
            return true;
        }
    }
    return false;
}

}  // namespace

int main() {
    try {
        const bool is_solved = play();
        std::cout << (is_solved ? "Solved!\n" : "Not solved.\n");
        return is_solved ? 0 : 1;
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 2;
    }
}
