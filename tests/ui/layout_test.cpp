#include "support/catch.hpp"
#include "ui/layout.hpp"

#include <glm/common.hpp>

#include <algorithm>
#include <random>

namespace strafelab::test {

TEST_CASE(
    "an overlay gets its wanted_place, or the nearest free place, or shrinks, or is left out") {
    Layout layout{{{10, 10}, {400, 100}}, 6};
    const WantedPlace top{{210, 10}, {0.5F, 0.0F}};
    const auto corner = [](const std::optional<Rect>& rect) {
        return rect.value_or(Rect{}).corner;
    };
    CHECK(corner(layout.place(top, {200, 40})) == glm::vec2{110, 10});
    CHECK(corner(layout.place(top, {200, 40})) == glm::vec2{110, 56});
    CHECK_FALSE(layout.place(top, {120, 40}));
    CHECK(layout.place(top, {120, 40}, {80, 40}).value_or(Rect{}).size == glm::vec2{90, 40});
    CHECK_FALSE(layout.take({{200, 20}, {4, 4}}));
}

TEST_CASE("panes and overlays never overlap or leave a window of any size") {
    std::mt19937 random{GENERATE(range(0U, 40U))};
    const auto up_to = [&random](unsigned most) { return static_cast<float>(random() % most + 1); };
    const glm::vec2 window{up_to(1500), up_to(1200)};
    Layout layout{{{0, 0}, window}, 5};
    std::vector<Rect> rects{layout.dock(Layout::Edge::bottom, up_to(100)),
                            layout.dock(Layout::Edge::top, up_to(300) / 1.7F),
                            layout.dock(Layout::Edge::left, up_to(500))};
    for (int overlay = 0; overlay < 20; ++overlay) {
        const WantedPlace wanted_place{{up_to(1600), up_to(1300)}, {0.5F, 1.0F}};
        if (const auto rect = layout.place(wanted_place, {up_to(900) / 3.0F, up_to(600) / 3.0F})) {
            rects.push_back(*rect);
        }
    }
    for (const Rect& rect : rects) {
        CHECK(glm::clamp(rect.corner, {0, 0}, window) == rect.corner);
        CHECK(glm::clamp(rect.end(), {0, 0}, window) == rect.end());
        CHECK(std::none_of(rects.begin(), rects.end(), [&rect](const Rect& other) {
            const glm::vec2 shared =
                glm::min(rect.end(), other.end()) - glm::max(rect.corner, other.corner);
            return &other != &rect && shared.x > 0.0F && shared.y > 0.0F;
        }));
    }
}

}  // namespace strafelab::test
