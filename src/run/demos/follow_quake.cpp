// Following Quake's demos, which have no commands and a very coarse velocity. Several candidate
// players are carried along, each tries all the keys, and those that agree best are kept.

#include "run/demos/follower.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace strafelab {
namespace {

constexpr std::size_t most_candidates = 6;

/// How the recording client's keys and angles reached its server.
struct Client {
    Settings::Keys keys;
    bool lags = false;  ///< A frame's movement used the angles of the frame before.
};

struct Candidate {
    Player player;
    Command command{};
    float error = 0.0F;
    float score = 0.0F;  ///< Lower is better.
};

/// A key gives half its speed on the frame in which it is pressed.
constexpr std::array<float, 5> key_shares{0.0F, 1.0F, -1.0F, 0.5F, -0.5F};

std::vector<Candidate> successors(Follower& follower, std::span<const Candidate> candidates,
                                  Command command, const DemoFrame& from, const DemoFrame& to) {
    const StateBox box{to, follower.part};
    std::vector<Candidate> all;
    for (const Ground& ground : follower.terrain.grounds_for(from, to)) {
        for (const Candidate& before : candidates) {
            // Jump matters only where it can act. Otherwise, letting go of it is the safer guess.
            const bool may_jump = (before.player.on_ground && to.velocity.z > from.velocity.z) ||
                                  before.player.water_level > 1;
            for (std::size_t keys = 0; keys < (may_jump ? 50U : 25U); ++keys) {
                command.forward = key_shares[keys % 5];
                command.side = key_shares[keys / 5 % 5];
                command.jump = keys >= 25;
                Candidate next{before.player, command};
                next.player.memory.jump_armed = true;
                follower.play(next.player, command, ground);
                next.error = box.error_of(next.player);
                const bool keeps_keys = command.forward == before.command.forward &&
                                        command.side == before.command.side;
                next.score = 0.5F * before.score + next.error + (keeps_keys ? 0.0F : 0.05F) +
                             0.1F * glm::distance(next.player.origin, to.origin);
                all.push_back(next);
            }
        }
    }
    return all;
}

std::vector<Candidate> best_of(const std::vector<Candidate>& all) {
    std::vector<const Candidate*> order;
    order.reserve(all.size());
    for (const Candidate& candidate : all) {
        order.push_back(&candidate);
    }
    std::ranges::stable_sort(order, {}, &Candidate::score);
    std::vector<Candidate> best;
    for (const Candidate* next : order) {
        const auto is_alike = [next](const Candidate& kept) {
            return glm::distance(kept.player.velocity, next->player.velocity) < 0.5F;
        };
        if (best.size() < most_candidates && std::ranges::none_of(best, is_alike)) {
            best.push_back(*next);
        }
    }
    return best;
}

void follow_as(Follower& follower, std::span<const DemoFrame> frames, const Client& client) {
    // Protocol 15 sends angles in a byte.
    const auto sent = [&follower](float degrees) {
        const float step = follower.part.angle_step;
        return std::round(degrees / step) * step;
    };
    follower.settings.keys = client.keys;
    std::vector<Candidate> candidates{
        {follower.player_at(frames[0], follower.terrain.grounds_for(frames[0], frames[0])[0])}};
    for (std::size_t index = 1; index < frames.size(); ++index) {
        const DemoFrame& from = frames[index - 1];
        const DemoFrame& to = frames[index];
        if (to.time == from.time) {
            continue;
        }
        const DemoFrame& view = client.lags ? from : to;
        const Command command{
            .pitch = sent(view.pitch),
            .yaw = sent(view.yaw),
            .milliseconds = std::max(static_cast<float>(1000.0 * (to.time - from.time)), 1.0F)};
        const std::vector<Candidate> all = successors(follower, candidates, command, from, to);
        follower.count(from, to,
                       StateBox{to, follower.part}.fit_of(
                           std::ranges::min(all, {}, &Candidate::error).player));
        candidates = best_of(all);
        for (Candidate& candidate : candidates) {
            if (candidate.error > 0.0F) {
                follower.correct(candidate.player, to, follower.terrain.grounds_for(to, to)[0]);
            }
            candidate.score = std::min(candidate.score, 4.0F);
        }
    }
}

}  // namespace

void follow_quake(Follower& follower) {
    constexpr std::size_t sample_size = 250;
    const std::vector<DemoFrame>& frames = follower.part.frames;
    const auto first =
        std::ranges::find_if(frames.begin(), frames.end() - 1, [](const DemoFrame& frame) {
            return horizontal(frame.velocity) != zero_vector;
        });
    const std::span<const DemoFrame> moving{first, frames.end()};

    // Clients differ in how fast "always run" makes the side keys.
    const Settings::Keys usual = follower.settings.keys;
    Client best{usual};
    std::size_t most_exact = 0;
    for (const float side_factor : {1.0F, 2.0F}) {
        for (const bool lags : {false, true}) {
            const Client client{
                {usual.forward_speed, side_factor * usual.side_speed, usual.up_speed}, lags};
            follow_as(follower, moving.first(std::min(moving.size(), sample_size)), client);
            if (const std::size_t exact = std::exchange(follower.report, {}).exact;
                exact > most_exact) {
                most_exact = exact;
                best = client;
            }
        }
    }
    follow_as(follower, frames, best);
}

}  // namespace strafelab
