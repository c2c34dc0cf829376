// strafelab_ticks c|cpp PRESET: one side of the benchmark that `run` describes.

extern "C" {
#include "capi/scene.h"
}
#include "promises/shared_scene.hpp"

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <string_view>

namespace {

using namespace strafelab;

constexpr int ticks = 4000;

void print_best(auto play) {
    using Clock = std::chrono::steady_clock;
    std::chrono::duration<double, std::nano> best = std::chrono::hours{1};
    std::uint64_t hash = 0;
    for (int repeat = 0; repeat < 300; ++repeat) {
        const Clock::time_point start = Clock::now();
        hash = play();
        best = std::min<decltype(best)>(best, Clock::now() - start);
    }
    std::printf("%f %llu\n", best.count() / ticks, static_cast<unsigned long long>(hash));
}

void time_cpp(const char* preset_name) {
    const Settings settings = preset(preset_name);
    const World world = test::shared_world();
    const Player start = player_at({0, 300, 64}, settings, world);
    std::vector<Command> commands;
    while (commands.size() < ticks) {
        commands.push_back(test::shared_command(static_cast<int>(commands.size())));
    }
    StepCache cache;
    print_best([&] {
        Player player = start;
        View view;
        for (const Command& command : commands) {
            follow(view, player, step(player, command, settings, world, cache), settings);
        }
        return hash_of(player);
    });
}

void time_c(const char* preset_name) {
    constexpr std::uint32_t axes = STRAFELAB_Y_UP_RIGHT_HANDED;
    const strafelab_vec3 feet = scene_point(axes, 0, 300, 40);
    strafelab_world* world = scene_world(axes);
    strafelab_settings* settings = nullptr;
    strafelab_player* start = nullptr;
    strafelab_player* player = nullptr;
    MUST(strafelab_settings_create(preset_name, &settings));
    MUST(strafelab_player_create(&feet, settings, world, &start));
    MUST(strafelab_player_create(&feet, settings, world, &player));
    std::vector<strafelab_command> commands;
    while (commands.size() < ticks) {
        commands.push_back(scene_command(axes, static_cast<int>(commands.size())));
    }
    print_best([&] {
        strafelab_state state{.size = sizeof state};
        std::uint64_t hash = 0;
        MUST(strafelab_player_copy(player, start));
        for (const strafelab_command& command : commands) {
            strafelab_player_step(player, &command, settings, world, &state);
        }
        MUST(strafelab_player_hash(player, &hash));
        return hash;
    });
}

}  // namespace

int main(int count, char** words) {
    if (count != 3) {
        return 2;
    }
    (std::string_view{words[1]} == "c" ? time_c : time_cpp)(words[2]);
}
