// Trains, the corners that they go by, and the elevators that call them.

#include "game/entities/classes.hpp"

#include <algorithm>
#include <set>

namespace strafelab {
namespace {

enum class TrainPhase : std::uint8_t { at_corner, on_the_way };

struct PathCorner final : Behaviour {
    EntityId next = no_entity;
    float wait = 0.0F;   ///< Seconds, or `forever`.
    float speed = 0.0F;  ///< On the way from here; 0 for the train's own.
    bool is_jumped_to = false;

    [[nodiscard]] EntityTraits traits(const Entity& /*entity*/) const override {
        return {.needs_no_use = true, .has_progress = false};
    }
};

const PathCorner& corner_at(const EntityRef& self, EntityId id) {
    return self.context.level.entities[id].as<PathCorner>();
}

/// Its `count` is the speed that a corner has set for this leg, in `speed_step`s; 0 for its own.
struct Train final : Behaviour {
    static constexpr float speed_step = 1.0F / 1024.0F;

    glm::vec3 anchor{0.0F};  ///< The point of the train that goes from corner to corner.
    float speed = 100.0F;
    EntityId first_corner = no_entity;

    [[nodiscard]] EntityTraits traits(const Entity& /*entity*/) const override {
        return {.moves = true, .is_gate = true};
    }

    void start(const EntityRef& self) const override {
        self.state.corner = first_corner;
        if (!self.state.off) {
            schedule(self.context.state, self.id, self.now());
        }
    }

    void think(const EntityRef& self, double late) const override {
        // Lateness is made up on the next leg, so that a loop keeps time however long it runs.
        late = std::min(late, double{self.context.dt});
        if (self.phase<TrainPhase>() == TrainPhase::on_the_way) {
            arrive(self, late);
        } else {
            leave_corner(self, late);
        }
    }

    void use(const EntityRef& self, const Use& /*use*/) const override {
        if (!std::exchange(self.state.off, false) && !self.entity.toggles) {
            return;
        }
        if (self.state.due != never) {
            self.halt();
        } else if (self.phase<TrainPhase>() == TrainPhase::on_the_way) {
            head_for(self, self.state.corner, 0.0);
        } else {
            leave_corner(self, 0.0);
        }
    }

    [[nodiscard]] std::uint32_t progress(const Entity& /*entity*/,
                                         const EntityState& state) const override {
        return state.since > 1.0 ? 1 : 0;
    }

    void sanitize(EntityState& state, const Level& level) const override {
        if (state.corner == no_entity || !level.entities[state.corner].is<PathCorner>()) {
            state.corner = first_corner;
        }
    }

    [[nodiscard]] glm::vec3 place_on(const EntityRef& self, EntityId corner) const {
        return self.context.level.entities[corner].start - anchor;
    }

    void head_for(const EntityRef& self, EntityId corner, double late) const {
        self.state.corner = corner;
        self.set_phase(TrainPhase::on_the_way);
        self.travel_to(place_on(self, corner),
                       self.state.count == 0 ? speed
                                             : static_cast<float>(self.state.count) * speed_step,
                       late);
    }

    static void arrive(const EntityRef& self, double late) {
        const PathCorner& corner = corner_at(self, self.state.corner);
        self.set_phase(TrainPhase::at_corner);
        if (corner.wait != forever && corner.next != no_entity) {
            // With no wait it leaves in this very tick, as the think queue comes round to it again.
            const double departure = self.now() - late + double{corner.wait};
            schedule(self.context.state, self.id,
                     corner.is_jumped_to ? self.now() + next_tick + double{corner.wait}
                                         : std::max(departure, 0.0));
        }
        EntityRef{self.context, self.state.corner}.fire();
    }

    void leave_corner(const EntityRef& self, double late) const {
        const PathCorner& here = corner_at(self, self.state.corner);
        if (here.next == no_entity) {
            return;
        }
        if (!corner_at(self, here.next).is_jumped_to) {
            self.state.count = static_cast<std::uint32_t>(here.speed / speed_step);
            head_for(self, here.next, late);
            return;
        }
        const glm::vec3 there = place_on(self, here.next);
        if (is_in_the_way(self.context, self.entity.body, {.offset = there})) {
            self.think_in(0.0F);
            return;
        }
        self.state.from = self.state.to = there;
        self.state.corner = here.next;
        arrive(self, 0.0);
    }
};

/// Sends the train that it targets to the corner that its user names.
struct Elevator final : Behaviour {
    void use(const EntityRef& self, const Use& use) const override {
        const Level& level = self.context.level;
        const std::span<const EntityId> corners = self.group(level.entities[use.by].pathtarget);
        const auto corner = std::ranges::find_if(
            corners, [&level](EntityId id) { return level.entities[id].is<PathCorner>(); });
        if (corner == corners.end()) {
            return;
        }
        for (const EntityId id : self.group(self.entity.target)) {
            const EntityRef called{self.context, id};
            if (called.entity.is<Train>() && called.state.due == never && !called.state.gone) {
                called.state.off = false;
                called.entity.as<Train>().head_for(called, *corner, 0.0);
            }
        }
    }
};

EntityId corner_named(const LevelBuilder& builder, std::string_view name) {
    return builder.entity_of(builder.map_entities().named(name).first_corner);
}

/// The bounds of all the corners that can be reached from a given one. Each is worked out once,
/// however many trains use it.
class Routes {
public:
    explicit Routes(const std::deque<Entity>& entities)
        : entities_(entities), bounds_(entities.size()), seen_(entities.size()) {}

    Box from(EntityId first) {
        std::vector<EntityId> way;
        Box bounds = no_box();
        EntityId at = first;
        for (; at != no_entity && !seen_[at]; at = entities_[at].as<PathCorner>().next) {
            seen_[at] = true;
            bounds_[at] = no_box();
            bounds = united(bounds, {entities_[at].start, entities_[at].start});
            way.push_back(at);
        }
        // Corners later on the path get the earlier ones' bounds too, which does no harm.
        bounds = at == no_entity ? bounds : united(bounds, bounds_[at]);
        for (const EntityId corner : way) {
            bounds_[corner] = bounds;
        }
        return bounds;
    }

private:
    const std::deque<Entity>& entities_;
    std::vector<Box> bounds_;
    std::vector<bool> seen_;
};

}  // namespace

void add_train(LevelBuilder& builder, const EntityKeys& keys) {
    const Role role = keys.in(Dialect::half_life) && keys.flag(8) ? Role::scenery : Role::obstacle;
    if (builder.map_entities().named(keys.text("target")).first_corner == nullptr) {
        if (keys.text("target").empty() ||
            builder.map_entities().named(keys.text("target")).exists) {
            keys.warn("this func_train targets no path_corner, so it stands still");
        }
        add_static(builder, keys, role);
        return;
    }
    Shape shape = builder.shape(keys, role);
    const Box bounds = is_empty(shape.bounds) ? Box{} : shape.bounds;
    Train train;
    train.anchor = keys.by_game(bounds.min, bounds.min, builder.pivot(keys), centre(bounds));
    train.speed = std::abs(keys.speed(100.0F));
    Entity& entity = builder.add(keys, train);
    entity.starts_off = keys.is_named() && !keys.by_game(false, keys.flag(1), true, false);
    entity.toggles = keys.by_game(false, keys.flag(2), false, true);
    entity.target = 0;
    builder.give_body(std::move(shape), Accent::mover);
}

void add_path_corner(LevelBuilder& builder, const EntityKeys& keys) {
    if (!builder.map_entities().has_class("func_train")) {
        builder.count_as_not_run(keys);
        return;
    }
    const float wait = keys.nonzero("wait", keys.in(Dialect::quake) ? 0.1F : 0.0F);
    const bool halts = keys.in(Dialect::half_life) ? keys.flag(1) || wait < 0.0F
                                                   : wait < 0.0F && !keys.in(Dialect::quake3);
    const bool has_speed = keys.in(Dialect::quake3) || keys.in(Dialect::half_life);
    PathCorner corner;
    corner.wait = halts ? forever : std::max(wait, 0.0F);
    corner.speed =
        has_speed && keys.number("speed", 0.0F) != 0.0F ? std::abs(keys.speed(0.0F)) : 0.0F;
    corner.is_jumped_to = keys.flag(keys.by_game(0U, 1U, 0U, 2U));
    Entity& entity = builder.add(keys, corner);
    entity.start = keys.origin();
    entity.travel = {entity.start, entity.start};
    entity.target =
        keys.in(Dialect::quake)
            ? 0
            : builder.group(keys.text(keys.by_game("", "pathtarget", "target", "message")));
    if (!keys.in(Dialect::quake2)) {
        entity.message.clear();
    }
}

void add_elevator(LevelBuilder& builder, const EntityKeys& keys) {
    builder.add(keys, Elevator{});
}

void link_trains(LevelBuilder& builder) {
    std::deque<Entity>& entities = builder.entities();
    for (EntityId id = 0; id < entities.size(); ++id) {
        if (entities[id].is<PathCorner>()) {
            entities[id].as<PathCorner>().next =
                corner_named(builder, builder.keys_of(id).text("target"));
        }
    }

    Routes routes{entities};
    Box calls = no_box();  // Wherever an elevator may send a train.
    std::set<GroupId> called;
    for (EntityId id = 0; id < entities.size(); ++id) {
        calls = united(calls,
                       routes.from(corner_named(builder, builder.keys_of(id).text("pathtarget"))));
        if (entities[id].is<Elevator>()) {
            called.insert(entities[id].target);
        }
    }

    for (EntityId id = 0; id < entities.size(); ++id) {
        if (entities[id].is<Train>()) {
            auto& train = entities[id].as<Train>();
            const EntityKeys keys = builder.keys_of(id);
            train.first_corner = corner_named(builder, keys.text("target"));
            const bool is_called = called.contains(builder.group(keys.text("targetname")));
            entities[id].start = entities[train.first_corner].start - train.anchor;
            entities[id].travel =
                moved(united(routes.from(train.first_corner), is_called ? calls : no_box()),
                      -train.anchor);
        }
    }
}

}  // namespace strafelab
