// Half-Life's multisource, which other entities name as their master.

#include "game/entities/classes.hpp"

#include <algorithm>
#include <bit>

namespace strafelab {
namespace {

/// Has a switch for each entity that targets it, and is open while all are on. Its `count` has a
/// bit for each switch.
struct MultiSource final : Behaviour {
    static constexpr std::size_t most_switches = 32;
    std::vector<std::vector<EntityId>> switches;  ///< The entities that flip each, in order.

    [[nodiscard]] EntityTraits traits(const Entity& /*entity*/) const override {
        return {.needs_no_use = switches.empty()};
    }

    void use(const EntityRef& self, const Use& use) const override {
        const auto found =
            std::ranges::find_if(switches, [&use](const std::vector<EntityId>& users) {
                return std::ranges::binary_search(users, use.by);
            });
        if (found != switches.end()) {
            self.state.count ^= 1U << static_cast<unsigned>(found - switches.begin());
            if (is_open(self.state)) {
                self.fire();
            }
        }
    }

    void button_returned(const EntityRef& self, const Use& button) const override {
        use(self, button);
    }

    [[nodiscard]] bool is_open(const EntityState& state) const override {
        return std::popcount(state.count) >= std::ssize(switches);
    }

    [[nodiscard]] std::uint32_t progress(const Entity& /*entity*/,
                                         const EntityState& state) const override {
        return static_cast<std::uint32_t>(std::popcount(state.count));
    }
};

}  // namespace

void add_multisource(LevelBuilder& builder, const EntityKeys& keys) {
    builder.add(keys, MultiSource{});
}

void link_masters(LevelBuilder& builder) {
    std::deque<Entity>& entities = builder.entities();
    std::map<GroupId, std::vector<std::vector<EntityId>>> users;
    for (EntityId id = 0; id < entities.size(); ++id) {
        // The parts of one entity follow each other, and share a switch.
        auto& switches = users[entities[id].target];
        if (switches.empty() || &builder.keys_of(switches.back().back()).map_entity() !=
                                    &builder.keys_of(id).map_entity()) {
            switches.emplace_back();
        }
        switches.back().push_back(id);
    }
    for (EntityId id = 0; id < entities.size(); ++id) {
        const EntityKeys keys = builder.keys_of(id);
        const EntityId master =
            builder.entity_of(builder.map_entities().named(keys.text("master")).first);
        entities[id].master =
            master != no_entity && entities[master].is<MultiSource>() ? master : no_entity;

        if (entities[id].is<MultiSource>() && keys.is_named()) {
            const auto& all = users[builder.group(keys.text("targetname"))];
            entities[id].as<MultiSource>().switches.assign(
                all.begin(), all.begin() + static_cast<std::ptrdiff_t>(
                                               std::min(all.size(), MultiSource::most_switches)));
            if (all.size() > MultiSource::most_switches) {
                keys.warn("a multisource heeds only the first " +
                          std::to_string(MultiSource::most_switches) + " entities that target it");
            }
        }
    }
}

}  // namespace strafelab
