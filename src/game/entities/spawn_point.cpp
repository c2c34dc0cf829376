// A Quake III spawn point that has a target. Defrag maps hand out weapons in this way.

#include "game/entities/classes.hpp"

namespace strafelab {
namespace {

/// It thinks on the first tick after a player has spawned at it.
struct SpawnPoint final : Behaviour {
    [[nodiscard]] EntityTraits traits(const Entity& /*entity*/) const override {
        return {.needs_no_use = true, .has_progress = false};
    }

    void think(const EntityRef& self, double /*late*/) const override {
        if (self.context.items) {
            self.fire();
        }
    }
};

}  // namespace

void add_spawn_point(LevelBuilder& builder, const EntityKeys& keys) {
    builder.add(keys, SpawnPoint{});
}

}  // namespace strafelab
