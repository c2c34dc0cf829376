#include "movement/rules/contact_slide.hpp"

#include <span>

namespace strafelab {
namespace {

class ContactDeflection {
public:
    static constexpr int most_sweeps = 4;

    ContactDeflection(const ContactRules& rules, glm::vec3 velocity)
        : rules_(rules), first_(velocity), base_(velocity) {}

    [[nodiscard]] static glm::vec3 path(const Move& move) { return move.time * move.velocity; }

    [[nodiscard]] bool traps(const Hit& hit) const {
        return rules_.start_solid_traps ? hit.starts_solid : hit.all_solid;
    }

    void advanced(const Move& move) {
        first_contact_ = move.touched.size();
        if (rules_.source == ContactRules::Source::last_advance) {
            base_ = move.velocity;
        }
    }

    bool turn(Move& move, glm::vec3 normal) const {
        move.touched.add(normal);
        const std::span contacts{move.touched.begin() + first_contact_, move.touched.end()};
        move.jammed = !clip_against(contacts, move.velocity);
        // Turning back would make the player rattle in a corner.
        if (move.jammed || glm::dot(move.velocity, first_) <= 0.0F) {
            move.velocity = zero_vector;
            return false;
        }
        return true;
    }

private:
    /// Tiny parts of a clipped velocity become zero.
    static float without_crawl(float part) { return std::abs(part) < 0.1F ? 0.0F : part; }

    bool clip_against(std::span<const glm::vec3> contacts, glm::vec3& velocity) const {
        glm::vec3 clip = velocity;
        for (const glm::vec3& contact : contacts) {
            clip = clipped(rules_.source == ContactRules::Source::last_clip ? clip : base_, contact,
                           rules_.overclip);
            clip = {without_crawl(clip.x), without_crawl(clip.y), without_crawl(clip.z)};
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
        // Not a unit vector, so a crease that is not square also slows the player.
        const glm::vec3 crease = glm::cross(contacts[0], contacts[1]);
        velocity = crease * glm::dot(crease, rules_.crease_from_last_clip ? clip : velocity);
        return true;
    }

    const ContactRules& rules_;
    glm::vec3 first_;
    glm::vec3 base_;
    std::size_t first_contact_ = 0;  ///< In `Move::touched`: those before it were left behind.
};

}  // namespace

void slide_on_contacts(const Tick& tick, Move& move, const ContactRules& rules) {
    ContactDeflection deflection{rules, move.velocity};
    slide(tick, move, deflection);
}

}  // namespace strafelab
