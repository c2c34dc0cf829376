#include "movement/rules/contact_slide.hpp"

#include <cassert>
#include <span>

namespace strafelab {
namespace {

class ContactDeflection {
public:
    static constexpr int max_sweeps = 4;

    ContactDeflection(const ContactRules& rules, glm::vec3 velocity)
        : rules_(rules), first_(velocity), base_(velocity) {}

    [[nodiscard]] static glm::vec3 path(const Move& move) { return move.time * move.velocity; }

    [[nodiscard]] bool traps(const Hit& hit) const {
        return rules_.start_solid_traps ? hit.starts_solid : hit.all_solid;
    }

    void advanced(const Move& move) {
        has_advanced_ = true;
        first_contact_ = move.touched.size();
        if (rules_.source == ContactRules::Source::last_advance) {
            base_ = move.velocity;
        }
    }

    bool turn(Move& move, glm::vec3 normal) {
        move.touched.add(normal);
        assert(first_contact_ <= move.touched.size());
        const std::span contacts{move.touched.begin() + first_contact_, move.touched.end()};
        if (rules_.glances && contacts.size() == 1) {
            move.velocity = base_ = along(base_, normal);
            return true;
        }
        const float rise = move.velocity.z;
        move.jammed = !clip_against(contacts, move.velocity);
        if (rules_.ramp_fix && contacts.size() == 2 && contacts[0] == contacts[1] &&
            move.velocity == zero_vector) {
            // Two equal planes have no crease to follow, so push off them.
            constexpr float push_speed = 20.0F;
            move.velocity = horizontal(base_ + push_speed * normal) + rise * upward;
            return false;
        }
        // Turning back would make the player rattle in a corner.
        if (move.jammed || glm::dot(move.velocity, first_) <= 0.0F) {
            move.velocity = zero_vector;
            return false;
        }
        return true;
    }

    /// For the ramp fix: the surface to push off after a bad sweep. It is the sweep's `own` or else
    /// the newest contact, but never `last`. Zero if there is none.
    [[nodiscard]] glm::vec3 surface_to_leave(const Move& move, glm::vec3 own,
                                             glm::vec3 last) const {
        for (std::size_t next = move.touched.size(); own == zero_vector || own == last;) {
            if (next == first_contact_) {
                return zero_vector;
            }
            own = move.touched[--next];
        }
        return own;
    }

    void restart_along(Move& move, glm::vec3 normal) {
        move.velocity = base_ = along(move.velocity, normal);
    }

    [[nodiscard]] bool has_advanced() const { return has_advanced_; }

private:
    [[nodiscard]] float without_crawl(float part) const {
        return std::abs(part) < rules_.crawl ? 0.0F : part;
    }

    [[nodiscard]] glm::vec3 along(glm::vec3 velocity, glm::vec3 normal) const {
        glm::vec3 clip = clipped(velocity, normal, rules_.overclip);
        if (rules_.clips_twice && glm::dot(clip, normal) < 0.0F) {
            clip = clipped(clip, normal);
        }
        return {without_crawl(clip.x), without_crawl(clip.y), without_crawl(clip.z)};
    }

    bool clip_against(std::span<const glm::vec3> contacts, glm::vec3& velocity) const {
        glm::vec3 clip = velocity;
        for (const glm::vec3& contact : contacts) {
            clip = along(rules_.source == ContactRules::Source::last_clip ? clip : base_, contact);
            bool enters_another = false;
            for (const glm::vec3& other : contacts) {
                enters_another =
                    enters_another || (&other != &contact && glm::dot(clip, other) < 0.0F);
            }
            if (!enters_another) {
                velocity = clip;
                return true;
            }
        }
        if (contacts.size() != 2) {
            return false;
        }
        const glm::vec3 across = glm::cross(contacts[0], contacts[1]);
        const glm::vec3 crease = rules_.unit_crease ? unit(across) : across;
        velocity = crease * glm::dot(crease, rules_.crease_from_last_clip ? clip : velocity);
        return true;
    }

    const ContactRules& rules_;
    glm::vec3 first_;
    glm::vec3 base_;
    std::size_t first_contact_ = 0;  ///< In `Move::touched`: those before it were left behind.
    bool has_advanced_ = false;
};

/// Whether a sweep has stuck in a surface that the player should have slid along.
bool is_bad_sweep(const Tick& tick, const Hit& hit, bool is_first) {
    if (is_first) {
        return hit.fraction == 1.0F && !tick.is_free(hit.end);
    }
    return !tick.player.on_ground &&
           (hit.starts_solid || hit.fraction == 0.0F || !tick.is_free(hit.end));
}

void slide_with_ramp_fix(const Tick& tick, Move& move, ContactDeflection& deflection) {
    constexpr int max_sweeps = 8;
    constexpr float nudge = 0.2F;
    glm::vec3 from = move.origin;
    glm::vec3 left{0.0F};  // The surface that was last pushed off.
    bool is_retry = false;
    for (int sweeps = 0; sweeps < max_sweeps && move.velocity != zero_vector; ++sweeps) {
        const Hit hit = tick.sweep_by(from, Float4{ContactDeflection::path(move)});
        const glm::vec3 normal = is_retry ? left : hit.normal;
        is_retry = is_bad_sweep(tick, hit, sweeps == 0);
        if (is_retry) {
            left = deflection.surface_to_leave(move, normal, left);
            if (left == zero_vector) {
                return;
            }
            deflection.restart_along(move, left);
            from += nudge * left;
            continue;
        }
        move.trapped = deflection.traps(hit);
        if (move.trapped) {
            return;
        }
        move.time -= move.time * hit.fraction;
        if (hit.fraction > 0.0F) {
            from = move.origin = hit.end;
            deflection.advanced(move);
        }
        if (hit.fraction == 1.0F) {
            return;
        }
        tick.touch(hit);
        if (!deflection.turn(move, normal)) {
            return;
        }
    }
}

}  // namespace

void slide_on_contacts(const Tick& tick, Move& move, const ContactRules& rules) {
    ContactDeflection deflection{rules, move.velocity};
    if (rules.ramp_fix) {
        slide_with_ramp_fix(tick, move, deflection);
    } else {
        slide(tick, move, deflection);
    }
    if (rules.stalls && move.time > 0.0F && !deflection.has_advanced()) {
        move.velocity = zero_vector;
    }
}

}  // namespace strafelab
