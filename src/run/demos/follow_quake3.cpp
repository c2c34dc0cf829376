// Following Quake III's demos. A frame has the player's whole state, but the commands between two
// frames are unknown, so they are searched for.

#include "base/random.hpp"
#include "collision/contents.hpp"
#include "run/demos/follower.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace strafelab {
namespace {

/// The commands of one interval.
using Guess = std::vector<Command>;

constexpr int longest_interval = 1000;
constexpr int longest_tick = 66;

/// Splits a time into that many ticks, of nearly equal length.
std::vector<int> even_split(int milliseconds, int count) {
    std::vector<int> lengths;
    lengths.reserve(static_cast<std::size_t>(count));
    for (int tick = 0; tick < count; ++tick) {
        lengths.push_back(milliseconds * (tick + 1) / count - milliseconds * tick / count);
    }
    return lengths;
}

/// The likeliest ways in which a client with ticks of `usual` ms filled a time. It corrects its
/// clock by a millisecond or two in one of them.
std::vector<std::vector<int>> splits_of(int milliseconds, int usual) {
    constexpr int most_places = 12;
    const int count =
        std::max({(milliseconds + usual / 2) / usual, (milliseconds - 1) / longest_tick + 1, 1});
    const int rest = milliseconds - count * usual;
    if (rest == 0 || std::abs(rest) > 2 || usual + rest < 1 || count > most_places) {
        return {even_split(milliseconds, count)};
    }
    std::vector<std::vector<int>> splits(static_cast<std::size_t>(count),
                                         std::vector<int>(static_cast<std::size_t>(count), usual));
    for (std::size_t place = 0; place < splits.size(); ++place) {
        splits[place][place] += rest;
    }
    return splits;
}

/// Searches for the commands from one frame to the next.
class IntervalSearch {
public:
    IntervalSearch(Follower& follower, const DemoFrame& from, const DemoFrame& to, int milliseconds)
        : follower_(follower), from_(from), to_(to), milliseconds_(milliseconds),
          grounds_(follower.terrain.grounds_for(from, to)), start_(starting_player()) {}

    [[nodiscard]] Fit fit() const { return fit_; }

    /// One set of keys is held throughout, and the view turns evenly.
    void guess_plainly(int usual_tick) {
        for (const std::vector<int>& lengths : splits_of(milliseconds_, usual_tick)) {
            for (const Command& keys : likely_keys(to_)) {
                for (const bool jumps : {is_jump_held(to_), !is_jump_held(to_)}) {
                    Guess guess = guess_of(lengths, keys);
                    set_jump(guess, jumps ? 0 : guess.size(), true);
                    consider(guess);
                }
            }
        }
    }

    /// Allows one change of keys and one of jump.
    void try_changes() {
        const Guess plain = best_;
        const std::size_t stride = 1 + plain.size() / 12;
        for (const Command& later : likely_keys(to_)) {
            for (const Command& earlier : {keys_toward(from_.arena.key_direction), Command{}}) {
                for (std::size_t change = 0; change < plain.size(); change += stride) {
                    Guess guess = plain;
                    for (std::size_t tick = 0; tick < guess.size(); ++tick) {
                        set_keys(guess[tick], tick < change ? earlier : later);
                    }
                    const bool may_jump = to_.velocity.z > from_.velocity.z ||
                                          is_jump_held(from_) || is_jump_held(to_) || is_swimming();
                    consider(guess);
                    for (std::size_t press = 0; may_jump && press < guess.size(); press += stride) {
                        set_jump(guess, press, true);
                        consider(guess);
                        set_jump(guess, press, false);
                        consider(guess);
                    }
                }
            }
        }
    }

    /// Changes the best guess a little at a time, and keeps what is no worse.
    void climb(bool may_change_lengths) {
        constexpr std::size_t most_ticks = 4000;
        // With no map, a result this far off has met a wall or a slope that no commands make up
        // for.
        constexpr float hopeless = 60.0F;
        if (!follower_.terrain.has_map() && least_error_ > hopeless) {
            return;
        }
        Random random{1};
        for (std::size_t ticks = 0; ticks < most_ticks && fit_ != Fit::exact;
             ticks += best_.size() + 1) {
            Guess guess = best_;
            vary(guess, random, may_change_lengths);
            if (random.odds(0.2F)) {
                vary(guess, random, may_change_lengths);
            }
            consider(guess, true);
        }
    }

private:
    static bool is_jump_held(const DemoFrame& frame) { return (frame.arena.move_flags & 2U) != 0; }

    static void set_keys(Command& command, const Command& keys) {
        command.forward = keys.forward;
        command.side = keys.side;
    }

    /// Jump is `held` from that tick on, and the opposite before it.
    static void set_jump(Guess& guess, std::size_t first, bool held) {
        for (std::size_t tick = 0; tick < guess.size(); ++tick) {
            guess[tick].jump = (tick >= first) == held;
        }
    }

    [[nodiscard]] bool is_swimming() const {
        return is_liquid(grounds_[0].world->contents(from_.origin, Margin::quake3));
    }

    /// The recorded direction is not updated in water.
    [[nodiscard]] std::vector<Command> likely_keys(const DemoFrame& frame) const {
        std::vector<Command> keys{keys_toward(frame.arena.key_direction), {}};
        for (unsigned turn = 1; turn < 8 && is_swimming(); ++turn) {
            keys.push_back(keys_toward(frame.arena.key_direction + turn));
        }
        return keys;
    }

    [[nodiscard]] Player starting_player() const {
        const ArenaState& arena = from_.arena;
        Player player = follower_.player_at(from_, grounds_[0]);
        player.origin = from_.origin;
        player.memory.jump_armed = !is_jump_held(from_);
        const int timer = std::max<int>(arena.timer, 0);
        const detail::Quake3Memory timers{(arena.move_flags & 256U) != 0 ? timer : 0,
                                          (arena.move_flags & 256U) == 0 ? timer : 0};
        detail::GameMemory& game = player.memory.game;
        if (std::holds_alternative<detail::Quake3Memory>(game)) {
            game = timers;
        } else if (std::holds_alternative<detail::CpmMemory>(game)) {
            game = detail::CpmMemory{timers};
        } else if (std::holds_alternative<detail::QuakeLiveMemory>(game)) {
            constexpr std::int64_t long_ago = detail::QuakeLiveMemory::long_ago;
            const std::int64_t since = std::int64_t{arena.command_time} - arena.last_jump;
            game = detail::QuakeLiveMemory{
                timers, static_cast<int>(since < 0 ? long_ago : std::min(since, long_ago))};
        }
        return player;
    }

    void turn_evenly(Guess& guess) const {
        float time = 0.0F;
        for (Command& command : guess) {
            time += command.milliseconds;
            const float share = time / static_cast<float>(milliseconds_);
            command.yaw = sent_angle(from_.yaw + share * shortest_turn(from_.yaw, to_.yaw));
            command.pitch = sent_angle(std::lerp(from_.pitch, to_.pitch, share));
        }
    }

    [[nodiscard]] Guess guess_of(const std::vector<int>& lengths, Command keys) const {
        Guess guess;
        keys.crouch = to_.crouched;
        for (const int length : lengths) {
            keys.milliseconds = static_cast<float>(length);
            guess.push_back(keys);
        }
        turn_evenly(guess);
        return guess;
    }

    void vary_lengths(Guess& guess, Random& random) const {
        const std::size_t tick = random.below(guess.size());
        const auto place = guess.begin() + static_cast<std::ptrdiff_t>(tick);
        Command& other = guess[random.below(guess.size())];
        const float part =
            std::ceil(random.between(0.0F, random.odds(0.5F) ? 1.0F : place->milliseconds - 1.0F));
        if (tick > 0 && random.odds(0.2F) &&
            place[-1].milliseconds + place->milliseconds <= longest_tick) {
            place->milliseconds += place[-1].milliseconds;
            guess.erase(place - 1);
        } else if (part >= 1.0F && part < place->milliseconds) {
            place->milliseconds -= part;
            if (random.odds(0.25F)) {
                Command first = *place;
                first.milliseconds = part;
                guess.insert(place, first);
            } else {
                other.milliseconds += part;
            }
        }
        if (random.odds(0.5F)) {
            turn_evenly(guess);
        }
    }

    /// The last command's view is the frame's, so that one is left as it is.
    void vary_view(std::span<Command> commands, const Guess& guess, Random& random) const {
        const float turn = std::abs(shortest_turn(from_.yaw, to_.yaw));
        const float nudge =
            random.within((turn + 0.05F) * random.one_of({0.5F, 0.15F, 0.04F, 0.01F}));
        const float tilt = random.within(0.2F * std::abs(to_.pitch - from_.pitch));
        // With fixed ticks, all the commands of one of the client's frames have the same view.
        const auto after = static_cast<std::size_t>(&commands.back() - guess.data()) + 1;
        const std::optional<float> end =
            random.odds(0.25F)
                ? std::optional{random.one_of({from_.yaw, commands.front().yaw,
                                               guess[std::min(after, guess.size() - 1)].yaw})}
                : std::nullopt;
        for (Command& command : commands) {
            if (&command != &guess.back()) {
                command.yaw = sent_angle(end.value_or(command.yaw + nudge));
                command.pitch += tilt;
            }
        }
    }

    void vary(Guess& guess, Random& random, bool may_change_lengths) const {
        const std::size_t tick = random.below(guess.size());
        const std::span<Command> all{guess};
        const std::span<Command> some =
            random.one_of({all.subspan(tick, 1), all.subspan(tick), all.first(tick + 1)});
        if (may_change_lengths && random.odds(0.4F)) {
            vary_lengths(guess, random);
        } else if (random.odds(from_.yaw == to_.yaw ? 0.1F : 0.75F)) {
            vary_view(some, guess, random);
        } else {
            const float kind = random.between(0.0F, 1.0F);
            const bool held = random.odds(0.5F);
            const Command keys =
                random.odds(0.2F) ? Command{} : keys_toward(static_cast<unsigned>(random.below(8)));
            for (Command& command : some) {
                set_keys(command, kind < 0.65F ? keys : command);
                command.jump = kind >= 0.65F && kind < 0.9F ? held : command.jump;
                command.crouch = kind >= 0.9F ? held : command.crouch;
            }
        }
    }

    void try_in(const Ground& ground, Player player, const Guess& guess, bool takes_equal) {
        constexpr float exact_distance = 0.002F;
        constexpr float exact_speed = 0.02F;
        for (const Command& command : guess) {
            follower_.play(player, command, ground);
        }
        const glm::vec3 way = glm::abs(player.origin - to_.origin);
        const glm::vec3 speeds = glm::abs(player.velocity - to_.velocity);
        const bool is_exact = std::max({way.x, way.y, way.z}) <= exact_distance &&
                              std::max({speeds.x, speeds.y, speeds.z}) <= exact_speed;
        const bool is_close = StateBox{to_, follower_.part}.fit_of(player) != Fit::off;
        fit_ = std::max(fit_, is_exact ? Fit::exact : (is_close ? Fit::close : Fit::off));
        const float error = 30.0F * glm::length(way) + glm::length(speeds);
        if (best_.empty() || error < least_error_ || (takes_equal && error == least_error_)) {
            least_error_ = error;
            best_ = guess;
        }
    }

    void consider(const Guess& guess, bool takes_equal = false) {
        for (const Ground& ground : grounds_) {
            if (fit_ != Fit::exact) {
                try_in(ground, start_, guess, takes_equal);
            }
            // The file does not say whether a jump would be a double one.
            Player primed = start_;
            if (auto* memory = std::get_if<detail::CpmMemory>(&primed.memory.game);
                memory != nullptr && fit_ != Fit::exact &&
                to_.velocity.z > std::max(from_.velocity.z, 280.0F)) {
                memory->double_jump = longest_interval;
                try_in(ground, primed, guess, takes_equal);
            }
        }
    }

    Follower& follower_;
    const DemoFrame& from_;
    const DemoFrame& to_;
    int milliseconds_;
    std::vector<Ground> grounds_;
    Player start_;
    Guess best_;
    float least_error_ = 0.0F;
    Fit fit_ = Fit::off;
};

/// Calls `visit(from, to, milliseconds)` for each interval in which commands were played, until it
/// returns false.
template <class Visit>
void for_each_interval(Follower& follower, Visit visit) {
    const std::vector<DemoFrame>& frames = follower.part.frames;
    for (std::size_t index = 1; index < frames.size(); ++index) {
        const DemoFrame& from = frames[index - 1];
        const DemoFrame& to = frames[index];
        const std::int64_t time = std::int64_t{to.arena.command_time} - from.arena.command_time;
        follower.use_cvars_of(to);
        const bool is_usable =
            time > 0 && time <= longest_interval && to.disturbance < Disturbance::teleport;
        if (time != 0 && is_moving(from, to) &&
            !visit(from, to, is_usable ? static_cast<int>(time) : 0)) {
            return;
        }
    }
}

/// Quake Live's gain for the forward key is for each command, however long that is.
void use_tick(Follower& follower, int milliseconds, float usual_gain) {
    follower.settings.arena.bunny_hop = usual_gain * 8.0F / static_cast<float>(milliseconds);
}

/// The length of the client's frames that explains the most intervals.
int usual_tick_of(Follower& follower, float usual_gain) {
    constexpr std::size_t sample_size = 400;
    int best = 8;
    std::size_t most_explained = 0;
    for (const int length :
         {8, 4, 7, 6, 5, 3, 2, 9, 10, 11, 12, 13, 14, 16, 17, 20, 25, 33, longest_tick}) {
        std::size_t tried = 0;
        std::size_t explained = 0;
        use_tick(follower, length, usual_gain);
        for_each_interval(
            follower, [&](const DemoFrame& from, const DemoFrame& to, int milliseconds) {
                if (milliseconds > 0) {
                    IntervalSearch search{follower, from, to, milliseconds};
                    search.guess_plainly(length);
                    explained +=
                        search.fit() == Fit::exact ? 8U : (search.fit() == Fit::close ? 1U : 0U);
                }
                return ++tried < sample_size;
            });
        best = explained > most_explained ? length : best;
        most_explained = std::max(most_explained, explained);
    }
    return best;
}

}  // namespace

Command keys_toward(unsigned direction) {
    constexpr std::array<float, 8> forward{1, 1, 0, -1, -1, -1, 0, 1};
    return {.forward = forward[direction % 8], .side = forward[(direction + 2) % 8]};
}

void follow_quake3(Follower& follower) {
    const bool is_fixed = follower.part.has_fixed_ticks;
    const float usual_gain = follower.settings.arena.bunny_hop;
    const int usual_tick =
        is_fixed ? std::max(1, static_cast<int>(std::lround(1000.0F / follower.settings.tick_rate)))
                 : usual_tick_of(follower, usual_gain);
    use_tick(follower, usual_tick, usual_gain);
    for_each_interval(follower, [&](const DemoFrame& from, const DemoFrame& to, int milliseconds) {
        Fit fit = Fit::off;
        if (milliseconds > 0) {
            IntervalSearch search{follower, from, to, milliseconds};
            search.guess_plainly(usual_tick);
            if (search.fit() != Fit::exact && to.disturbance == Disturbance::none) {
                search.try_changes();
                search.climb(!is_fixed);
            }
            fit = search.fit();
        }
        follower.count(from, to, fit);
        return true;
    });
}

}  // namespace strafelab
