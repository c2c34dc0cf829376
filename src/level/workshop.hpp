#pragma once

#include "level/entities.hpp"
#include "level/shapes.hpp"

#include <deque>
#include <map>
#include <set>

namespace strafelab {

/// A level while it is being built, and the tools that each class of entity builds with.
class Workshop {
public:
    Workshop(MapData& map, Level& level);

    [[nodiscard]] Level& level() { return level_; }
    /// The keys of Source's outputs that reach something that is run.
    [[nodiscard]] std::set<const Property*>& outputs_run() { return outputs_run_; }
    [[nodiscard]] const Entities& entities() const { return entities_; }

    /// Empty for an entity without brushes. Ask once for each entity.
    [[nodiscard]] Shape shape(const Keys& keys, Role role);
    /// Of the shape that was last asked for; empty if none was.
    [[nodiscard]] Box model_bounds(const Entity& entity) const;
    /// The middle of its `origin` brush, or else its `origin`.
    [[nodiscard]] glm::vec3 pivot(const Keys& keys) const;
    /// Through that, along Z, or along X or Y for one of these flags.
    [[nodiscard]] Hinge hinge(const Keys& keys, unsigned x_flag, unsigned y_flag) const;
    /// The point entity that it targets, or null with a warning.
    [[nodiscard]] const Entity* destination(const Keys& keys);
    /// Warns that an entity is skipped because of its target, which `fault` goes on to describe.
    void skip_for_target(const Keys& keys, const std::string& fault);
    [[nodiscard]] bool was_skipped_for_target(const Entity& entity) const {
        return skipped_lines_.contains(entity.line);
    }

    /// Makes a shape part of the still world.
    void merge(Shape shape);
    /// Draws a shape, and no more.
    void show(Shape shape, BodyId body = 0, Accent accent = Accent::none);
    /// Counts an entity among those that we do not run.
    void leave_idle(const Keys& keys) { idle_.push_back(&keys.entity()); }

    /// Adds the entity's machine under its name, wired as its keys say. The reference stays valid.
    Machine& add(const Keys& keys, Machine::Kind kind);
    /// Adds a machine that is only a part of the entity, with no name and no wiring.
    Machine& add_part(const Keys& keys, Machine::Kind kind);
    /// Of the machine last added.
    [[nodiscard]] MachineId last() const { return static_cast<MachineId>(machines_.size() - 1); }
    [[nodiscard]] std::deque<Machine>& machines() { return machines_; }
    [[nodiscard]] Keys keys_of(MachineId id) const { return sources_[id]; }
    [[nodiscard]] MachineId machine_of(const Entity* entity) const;

    // These are for the machine last added.
    void give_body(Shape shape, Accent accent, const Hinge& hinge = {});
    /// The zone of a trigger, as large as the map's game takes it to be.
    void give_trigger_zone(Shape shape, Accent accent = Accent::none);
    void give_exact_zone(Shape shape, Accent accent = Accent::none);

    void give_zone(MachineId id, std::vector<Brush> brushes);
    /// For a machine that matters farther out than its body or zone goes.
    void widen(BodyId body, const Box& range) {
        plans_[body - 1].range = united(plans_[body - 1].range, range);
    }
    /// Of a machine's body or zone, as it is drawn.
    [[nodiscard]] Box bounds(BodyId body) const { return drawn_[body - 1]; }

    [[nodiscard]] const std::vector<Brush>& brushes(BodyId body) const {
        return plans_[body - 1].brushes;
    }

    [[nodiscard]] GroupId group(std::string_view name);
    [[nodiscard]] GroupId add_group(std::vector<MachineId> members);
    /// The key that an item's class stands for; none past the 32nd kind.
    [[nodiscard]] KeySet key(std::string_view classname);

    // These are for when all entities have been added.

    /// Gives the level its still world, and the bodies and machines as they are so far.
    void assemble();
    /// Makes the body of a machine part of the still world too, where it starts.
    void freeze(MachineId id);

    [[nodiscard]] const std::vector<Brush>& still_brushes() const { return still_; }
    [[nodiscard]] const std::vector<const Entity*>& idle() const { return idle_; }

private:
    BodyId add_plan(MachineId owner, BodyPlan plan, const Box& drawn);
    [[nodiscard]] std::string name_for(const Keys& keys);

    MapData& map_;
    Level& level_;
    std::set<const Property*> outputs_run_;
    Entities entities_;
    std::vector<Brush> still_;
    std::vector<Hulls> still_hulls_;
    std::vector<Mesh> still_meshes_;
    std::optional<World> world_;
    std::vector<BodyPlan> plans_;
    std::vector<Box> drawn_;
    std::deque<Machine> machines_;
    std::vector<Keys> sources_;
    std::map<const Entity*, MachineId> machine_of_;
    std::map<const Entity*, Box> model_bounds_;
    std::map<std::string, GroupId> groups_;
    std::map<std::string, int> names_;
    std::vector<const Entity*> idle_;
    std::set<std::size_t> skipped_lines_;
};

}  // namespace strafelab
