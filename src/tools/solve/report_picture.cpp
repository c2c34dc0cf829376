#include "base/box.hpp"
#include "base/text.hpp"
#include "tools/solve/report.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace strafelab {
namespace {

/// ASCII only, since a map's bytes need not be UTF-8.
std::string as_xml(std::string_view text) {
    std::string xml;
    for (const char c : text) {
        xml += c < ' ' || c > '~'
                   ? "?"
                   : (contains("<>&", {&c, 1}) ? fmt::format("&#{};", int{c}) : std::string{c});
    }
    return xml;
}

std::string fill_of(std::uint32_t colour, float light) {
    const auto channel = [&](unsigned shift) {
        return std::lround(static_cast<float>(colour >> shift & 0xFFU) * light);
    };
    return fmt::format("#{:02x}{:02x}{:02x}", channel(16), channel(8), channel(0));
}

std::uint32_t colour_of(Skill skill) {
    return skill_colours[static_cast<std::size_t>(skill)];
}

std::string legend_of(const Findings& findings) {
    std::string svg = R"(<text x="16" y="26" font-size="16" fill="#fff">)";
    for (std::size_t skill = 0; skill <= static_cast<std::size_t>(findings.skill); ++skill) {
        svg += fmt::format(R"(<tspan fill="{}">&#9632;</tspan> {}&#8195;)",
                           fill_of(skill_colours[skill], 1.0F), skill_names[skill]);
    }
    return svg +
           fmt::format(
               R"(<tspan fill="{}">&#9632;</tspan> trap&#8195;&#9679; reached&#8195;&#215; not reached&#8195;Higher floors are lighter.</text>)",
               fill_of(trap_colour, 1.0F));
}

}  // namespace

std::string findings_svg(const Findings& findings, std::vector<FloorPatch> floors) {
    constexpr float width = 1000.0F;
    constexpr glm::vec2 margin{20.0F, 56.0F};
    const glm::vec3 start = findings.level->spawns.front().origin;
    Box bounds{start, start};
    for (const FloorPatch& floor : floors) {
        bounds = united(bounds, {floor.origin, floor.origin});
    }
    for (const SurveyTarget& target : findings.targets) {
        bounds = united(bounds, {target.mark.origin, target.mark.origin});
    }
    bounds = grown(bounds, place_size);
    const glm::vec3 size = bounds.max - bounds.min;
    const float scale = (width - 2.0F * margin.x) / std::max(size.x, size.y);
    const auto place_of = [&](glm::vec3 point) {
        return margin + scale * glm::vec2{point.x - bounds.min.x, bounds.max.y - point.y};
    };

    std::string svg = fmt::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" width="{}" height="{:.0f}" font-family="sans-serif">)"
        R"(<rect width="100%" height="100%" fill="#15181e"/>{})"
        R"(<g shape-rendering="crispEdges">)",
        width, margin.y + margin.x + scale * size.y, legend_of(findings));
    std::ranges::stable_sort(floors, {}, [](const FloorPatch& floor) { return floor.origin.z; });
    for (const FloorPatch& floor : floors) {
        const glm::vec2 corner =
            place_of((glm::floor(floor.origin / place_size) + glm::vec3{0, 1, 0}) * place_size);
        svg += fmt::format(
            R"(<rect x="{0:.1f}" y="{1:.1f}" width="{2:.1f}" height="{2:.1f}" fill="{3}"/>)"
            "\n",
            corner.x, corner.y, scale * place_size.x + 0.2F,
            fill_of(floor.is_trap ? trap_colour : colour_of(floor.skill),
                    0.35F + 0.65F * (floor.origin.z - bounds.min.z) / size.z));
    }
    svg += R"(</g><g stroke="#fff" stroke-width="2">)";
    for (const auto& [mark, skill, seconds] : findings.targets) {
        const glm::vec2 at = place_of(mark.origin);
        svg += fmt::format(
            "<g><title>{}</title>{}</g>\n", as_xml(landmark_text(mark)),
            skill ? fmt::format(R"(<circle cx="{:.1f}" cy="{:.1f}" r="5" fill="{}"/>)", at.x, at.y,
                                fill_of(colour_of(*skill), 1.0F))
                  : fmt::format(
                        R"(<path d="M{:.1f} {:.1f}m-6 -6l12 12m0 -12l-12 12" stroke-width="3"/>)",
                        at.x, at.y));
    }
    return svg + "</g></svg>\n";
}

}  // namespace strafelab
