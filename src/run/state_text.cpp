#include "run/state_text.hpp"

#include "base/text.hpp"
#include "game/fields.hpp"
#include "game/sanitize.hpp"
#include "run/migration.hpp"

#include <strafelab/error.hpp>

#include <fmt/format.h>

#include <cmath>
#include <map>
#include <set>

namespace strafelab {
namespace {

/// No number of a state that was really played comes near this.
constexpr double largest_value = 1e12;

/// Calls `each(key, field, greatest)` for each number, with the keys of vectors spelt out.
template <class Each>
auto number_visitor(std::string prefix, Each each) {
    return [ prefix = std::move(prefix), each ]<class Field, class Range = double>(
        const char* key, Field& field, Range greatest = {}) {
        using Plain = std::remove_const_t<Field>;
        if constexpr (std::is_same_v<Plain, glm::vec3>) {
            for (int axis = 0; axis < 3; ++axis) {
                each(prefix + key + "xyz"[axis], field[axis], 0.0);
            }
        } else if constexpr (std::is_same_v<Range, double> && std::is_integral_v<Plain>) {
            each(prefix + key, field,
                 std::is_same_v<Plain, int>
                     ? 1e6
                     : static_cast<double>(std::numeric_limits<Plain>::max()));
        } else {
            each(prefix + key, field, greatest);
        }
    };
}

void for_each_own_field(auto& snapshot, const auto& visit) {
    for_each_game_field(snapshot.game, visit);
    for_each_health_field(snapshot.game.health, visit);
    for_each_rare_player_field(snapshot.game.player, visit);
    for_each_rare_game_field(snapshot.game, visit);
    visit("bob_phase", snapshot.view.memory.bob_phase);
    visit("step_lag", snapshot.view.memory.step_lag);
    visit("crouch_dip", snapshot.view.memory.crouch_dip);
}

void for_each_saved_missile_field(auto& missile, const auto& visit) {
    for_each_missile_field(missile, visit);
    for_each_rare_missile_field(missile, visit);
}

class StateWriter {
public:
    explicit StateWriter(const Level& level) : level_(level) {}

    /// Adds the fields in which `now` differs from `usual`.
    template <class Thing, class ForEach>
    void add(const std::string& prefix, const Thing& now, const Thing& usual, ForEach for_each) {
        const std::vector<std::string> usual_words = words_of(prefix, usual, for_each);
        const std::vector<std::string> words = words_of(prefix, now, for_each);
        for (std::size_t i = 0; i < words.size(); ++i) {
            constexpr std::size_t position_fields = 3;
            if (words[i] != usual_words[i] || (prefix.empty() && i < position_fields)) {
                add_word(words[i]);
            }
        }
    }

    void add_word(const std::string& word) { text_ += (text_.empty() ? "" : " ") + word; }
    [[nodiscard]] const std::string& text() const { return text_; }

private:
    template <class Thing, class ForEach>
    std::vector<std::string> words_of(const std::string& prefix, const Thing& thing,
                                      ForEach for_each) const {
        std::vector<std::string> words;
        const auto visit =
            number_visitor(prefix, [&]<class Field, class Range>(const std::string& key,
                                                                 const Field& field, Range) {
                if constexpr (std::is_same_v<Range, IsEntityId>) {
                    words.push_back(key + "=" +
                                    (field == no_entity ? "" : level_.entities[field].name));
                } else if constexpr (std::is_floating_point_v<Field>) {
                    words.push_back(key + "=" + number_text(field));
                } else {
                    words.push_back(key + "=" + std::to_string(static_cast<std::int64_t>(field)));
                }
            });
        for_each(thing, visit);
        return words;
    }

    const Level& level_;
    std::string text_;
};

class StateReader {
public:
    StateReader(std::string_view text, const GameState& start, const Level& level)
        : level_(level), snapshot_{start} {
        for (const std::string_view word : words_of(text)) {
            const std::size_t sign = word.find('=');
            if (sign == std::string_view::npos) {
                throw Error("state: expected KEY=VALUE, found " + in_quotes(word));
            }
            given_[lowered(word.substr(0, sign))] = word.substr(sign + 1);
        }
        for (EntityId id = 0; id < level.entities.size(); ++id) {
            entities_[level.entities[id].name] = id;
        }
    }

    Snapshot read(std::vector<std::string>& warnings) {
        read_own_fields();
        std::set<std::string> owners;
        for (const auto& [key, value] : given_) {
            if (!contains(key, ".")) {
                throw Error("state: unknown key " + in_quotes(key));
            }
            owners.insert(key.substr(0, key.find('.')));
        }
        for (const std::string& owner : owners) {
            read_fields_of(owner);
        }
        for (const auto& [key, value] : given_) {
            if (!lost_.contains(key.substr(0, key.find('.')))) {
                throw Error("state: unknown key " + in_quotes(key));
            }
        }
        if (!lost_.empty()) {
            warnings.push_back(fmt::format(
                "state: skipped {}{}, which the map does not have", in_quotes(*lost_.begin()),
                lost_.size() > 1 ? fmt::format(" and {} more", lost_.size() - 1) : ""));
        }
        sanitize(snapshot_.game, level_);
        return snapshot_;
    }

private:
    template <class Field, class Range>
    void take(const std::string& key, Field& field, Range greatest) {
        const auto entry = given_.extract(key);
        if (!entry) {
            return;
        }
        const std::string_view text = entry.mapped();
        if constexpr (std::is_same_v<Range, IsEntityId>) {
            field = entity_named(lowered(text));
        } else if constexpr (std::is_floating_point_v<Field>) {
            const std::optional<Field> value = parse_number<Field>(text);
            if (!value || std::abs(double{*value}) > largest_value) {
                throw Error(fmt::format("state {}: expected a finite number, found {}", key,
                                        in_quotes(text)));
            }
            field = *value;
        } else {
            const double value = parse_number<double>(text).value_or(-1.0);
            if (value < 0.0 || value > greatest || value != std::floor(value)) {
                throw Error(fmt::format("state {}: expected a whole number from 0 to {}, found {}",
                                        key, static_cast<std::int64_t>(greatest), in_quotes(text)));
            }
            field = static_cast<Field>(static_cast<std::int64_t>(value));
        }
    }

    auto taker(const std::string& prefix) {
        return number_visitor(prefix, [this](const std::string& key, auto& field, auto greatest) {
            take(key, field, greatest);
        });
    }

    EntityId entity_named(const std::string& name) {
        const auto found = entities_.find(name);
        if (found == entities_.end()) {
            lost_.insert(name);
            return no_entity;
        }
        return found->second;
    }

    void read_own_fields() {
        // The model decides which memory there is to fill. A player who has not played has none
        // yet.
        detail::MoveMemory& memory = snapshot_.game.player.memory;
        take("model", memory.model, static_cast<int>(game_rows.size()) - 1);
        take("box_width", memory.box_width, 0.0);
        if (memory.box_width != 0.0F) {
            memory.game = row_of(memory.model).fresh_memory({});
        }
        const auto visit = taker("");
        for_each_own_field(snapshot_, visit);

        // Release 1.0 had one memory for all games, and saved the parts that its game never read.
        for (const GameRow* row : game_rows) {
            std::visit([&visit](auto unused) { unused.fields(unused, visit); },
                       row->fresh_memory({}));
        }
        EntityId floor = no_entity;
        take("stands_on", floor, IsEntityId{});
        memory.underfoot.body = floor == no_entity ? 0 : level_.entities[floor].body;
    }

    /// The number that follows `word` in `owner`, if there is one below `limit`.
    static std::optional<std::size_t> index_in(std::string_view owner, std::string_view word,
                                               std::size_t limit) {
        const double index = owner.starts_with(word)
                                 ? parse_number<double>(owner.substr(word.size())).value_or(-1.0)
                                 : -1.0;
        return index >= 0.0 && index < static_cast<double>(limit)
                   ? std::optional{static_cast<std::size_t>(index)}
                   : std::nullopt;
    }

    void read_fields_of(const std::string& owner) {
        GameState& game = snapshot_.game;
        const auto visit = taker(owner + ".");
        if (const auto rocket = index_in(owner, "rocket", decltype(game.missiles)::limit)) {
            game.missiles.resize(std::max(game.missiles.size(), *rocket + 1));
            for_each_saved_missile_field(game.missiles[*rocket], visit);
        } else if (const auto firing = index_in(owner, "firing", decltype(game.firings)::limit)) {
            game.firings.resize(std::max(game.firings.size(), *firing + 1));
            for_each_firing_field(game.firings[*firing], visit);
        } else if (contains(owner, "@")) {
            if (const EntityId id = entity_named(owner); id != no_entity) {
                for_each_entity_field(game.entities[id], visit);
                read_crate(owner, game.dynamics.slot_of(level_.entities[id].body));
            }
        } else if (owner.starts_with("mover") || owner.starts_with("trigger")) {
            migrate_fields_of(owner);
        }
    }

    void read_crate(const std::string& owner, Slot slot) {
        if (slot == no_slot) {
            return;
        }
        Dynamics& dynamics = snapshot_.game.dynamics;
        const auto visit = taker(owner + ".");
        for_each_crate_field(dynamics[slot], visit);
        EntityId floor = no_entity;
        bool is_on_player = false;
        take(owner + ".stands_on", floor, IsEntityId{});
        visit("on_player", is_on_player);
        dynamics[slot].crate.ground = is_on_player         ? dynamics.bodies().back().id
                                      : floor == no_entity ? 0
                                                           : level_.entities[floor].body;
    }

    void migrate_fields_of(const std::string& owner) {
        if (!migration_) {
            migration_.emplace(level_);
        }
        const StateValue value = [&](const char* key) {
            double number = 0.0;
            take(owner + "." + key, number, 0.0);
            return number;
        };
        const auto mover = index_in(owner, "mover", level_.entities.size());
        const auto trigger = index_in(owner, "trigger", level_.entities.size());
        if (!(mover && migration_->read_mover(*mover, value, snapshot_.game)) &&
            !(trigger && migration_->read_trigger(*trigger, value, snapshot_.game))) {
            lost_.insert(owner);
        }
    }

    const Level& level_;
    Snapshot snapshot_;
    std::map<std::string, std::string_view> given_;
    std::map<std::string_view, EntityId> entities_;
    std::set<std::string> lost_;
    std::optional<StateMigration> migration_;
};

}  // namespace

std::string state_text(const Snapshot& snapshot, const GameState& start, const Level& level) {
    const GameState& game = snapshot.game;
    Snapshot usual{start};
    usual.game.player.memory.game =
        std::visit([]<class Memory>(const Memory&) { return detail::GameMemory{Memory{}}; },
                   game.player.memory.game);

    StateWriter writer{level};
    writer.add("", snapshot, usual,
               [](auto& thing, auto& visit) { for_each_own_field(thing, visit); });
    if (const BodyId floor = game.player.memory.underfoot.body; floor != 0) {
        writer.add_word("stands_on=" + level.owner_of(floor).name);
    }
    for (std::size_t i = 0; i < game.missiles.size(); ++i) {
        writer.add(fmt::format("rocket{}.", i), game.missiles[i], {},
                   [](auto& thing, auto& visit) { for_each_saved_missile_field(thing, visit); });
    }
    for (std::size_t i = 0; i < game.firings.size(); ++i) {
        writer.add(fmt::format("firing{}.", i), game.firings[i], {},
                   [](auto& thing, auto& visit) { for_each_firing_field(thing, visit); });
    }
    for (EntityId id = 0; id < level.entities.size(); ++id) {
        if (game.entities[id] != start.entities[id]) {
            writer.add(level.entities[id].name + ".", game.entities[id], start.entities[id],
                       [](auto& thing, auto& visit) { for_each_entity_field(thing, visit); });
        }
    }
    for (Slot slot = 0; slot < level.crates.size(); ++slot) {
        const DynamicBody& body = game.dynamics[slot];
        const std::string prefix = level.owner_of(body.id).name + ".";
        writer.add(prefix, body, start.dynamics[slot],
                   [](auto& thing, auto& visit) { for_each_crate_field(thing, visit); });
        if (const BodyId floor = body.crate.ground; floor != 0) {
            writer.add_word(prefix + (level.has_owner(floor)
                                          ? "stands_on=" + level.owner_of(floor).name
                                          : "on_player=1"));
        }
    }
    return writer.text();
}

Snapshot parse_state(std::string_view text, const GameState& start, const Level& level,
                     std::vector<std::string>& warnings) {
    return StateReader{text, start, level}.read(warnings);
}

}  // namespace strafelab
