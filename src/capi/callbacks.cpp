// A caller's collision as a `Collider`. An invalid answer throws `Error`, which aborts the tick.

#include "base/box.hpp"
#include "capi/handles.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <stdexcept>

namespace strafelab::capi {
namespace {

/// Units. The widest that the movement allows, since engines' sweeps are good to about a
/// millimetre.
constexpr float callback_gap = 0.125F;

void require_success(std::int32_t result) {
    if (result != 0) {
        throw std::runtime_error("the collider gave up, with " + std::to_string(result));
    }
}

class Callbacks final : public Collider {
public:
    Callbacks(const Space& space, const strafelab_collider& theirs)
        : space_(space), theirs_(theirs) {}

    [[nodiscard]] Hit sweep(const Sweep& sweep) const override {
        const glm::vec3 middle = centre(sweep.box);
        const strafelab_vec3 half = space_.out(0.5F * extent(sweep.box));
        const strafelab_sweep question{sizeof question,
                                       space_.out(sweep.from + middle),
                                       space_.out(sweep.to + middle),
                                       {half.x, std::abs(half.y), std::abs(half.z)}};
        strafelab_hit answer{.size = sizeof answer, .fraction = 1.0F};
        require_success(theirs_.sweep(theirs_.user, &question, &answer));
        require(answer.fraction >= 0.0F && answer.fraction <= 1.0F, "the collider's fraction",
                "must be from 0 to 1");

        Hit hit{.end = sweep.to,
                .starts_solid = answer.starts_solid != 0 || answer.all_solid != 0,
                .all_solid = answer.all_solid != 0};
        if (!hit.all_solid && answer.fraction < 1.0F && sweep.from != sweep.to) {
            stop_short(hit, sweep, answer);
        }
        return hit;
    }

    [[nodiscard]] Contents contents(glm::vec3 point, Margin /*margin*/) const override {
        std::uint32_t answer = STRAFELAB_EMPTY;
        if (theirs_.contents != nullptr) {
            const strafelab_vec3 question = space_.out(point);
            require_success(theirs_.contents(theirs_.user, &question, &answer));
        }
        return contents_in(answer);
    }

private:
    void stop_short(Hit& hit, const Sweep& sweep, const strafelab_hit& answer) const {
        const glm::vec3 normal = space_.direction_in(answer.normal);
        const float length = glm::length(normal);
        require(length > 0.5F && length < 2.0F, "the collider's normal", "is not a unit vector");
        hit.normal = normal / length;

        const glm::vec3 way = sweep.to - sweep.from;
        const float approach = -glm::dot(way, hit.normal);
        hit.fraction = approach > 0.0F ? std::max(0.0F, answer.fraction - callback_gap / approach)
                                       : answer.fraction;
        hit.end = sweep.from + hit.fraction * way;
        hit.contents = Contents::solid;
        hit.surface = surface_in(answer.surface, answer.friction);
        hit.body = answer.body;
    }

    Space space_;
    strafelab_collider theirs_;
};

}  // namespace
}  // namespace strafelab::capi

using namespace strafelab::capi;

strafelab_status strafelab_world_wrap(const strafelab_space* space,
                                      const strafelab_collider* collider, strafelab_world** world) {
    return guarded([&] {
        strafelab_world*& place = cleared(world, "the place for the world");
        require(given(collider, "the collider").sweep != nullptr, "the collider's sweep",
                "is null");
        auto made = std::make_unique<strafelab_world>(space);
        made->callbacks = std::make_shared<const Callbacks>(made->space, *collider);
        place = made.release();
    });
}
