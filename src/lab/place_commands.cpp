#include "lab/place_commands.hpp"

#include "base/text.hpp"
#include "lab/viewpoint.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace strafelab {

void do_viewpos(Lab& lab, const Words& /*words*/) {
    const glm::vec3 origin = lab.game().player().origin;
    const glm::vec2 angles = viewpoint_of(lab).angles;
    lab.notices().tell(fmt::format("setpos {} {} {} {} {}", number_text(origin.x),
                                   number_text(origin.y), number_text(origin.z),
                                   number_text(angles.x), number_text(angles.y)));
}

void do_setpos(Lab& lab, const Words& words) {
    constexpr float limit = 500000.0F;
    if (words.size() != 4 && words.size() != 6) {
        throw Error("expected 'setpos X Y Z [PITCH YAW]'");
    }
    const auto number = [&](std::size_t index) {
        const std::optional<float> value = parse_number<float>(words[index]);
        if (!value || std::abs(*value) > limit) {
            throw Error(fmt::format("setpos: expected a number within {:.0f}, found {}", limit,
                                    in_quotes(words[index])));
        }
        return *value;
    };
    const glm::vec3 origin{number(1), number(2), number(3)};
    const glm::vec2 angles =
        words.size() == 6 ? glm::vec2{number(4), number(5)} : viewpoint_of(lab).angles;
    lab.put_player_at(origin);
    lab.controls().face(std::clamp(angles.x, -90.0F, 90.0F), std::remainder(angles.y, 360.0F));
}

void do_ruler(Lab& lab, const Words& words) {
    if (words.size() > 1 && joined(words, 1) != "off") {
        throw Error("expected 'ruler [off]'");
    }
    if (words.size() > 1 || lab.ruler().to()) {
        lab.ruler().clear();
    } else if (const std::optional<Hit> aimed = aimed_surface(lab)) {
        lab.ruler().mark(aimed->end);
    } else {
        throw Error("aim at a surface to put the ruler there");
    }
}

}  // namespace strafelab
