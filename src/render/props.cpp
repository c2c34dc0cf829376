#include "render/props.hpp"

#include "base/box.hpp"
#include "base/maths.hpp"

#include <algorithm>

namespace strafelab {
namespace {

struct Finish {
    Colour colour{0};
    float glow = 0.0F;
    float gloss = 1.0F;
};

/// A surface of revolution. Its outline is a list of distances along the axis, and radii.
struct Lathe {
    glm::vec3 origin{0.0F};
    glm::vec3 axis{1.0F, 0.0F, 0.0F};
    int sides = 28;
    bool smooth = false;  ///< Else each piece of the outline has its own shading.
};

void add_lathe(Triangles& triangles, const Lathe& shape, const std::vector<glm::vec2>& outline,
               const Finish& finish) {
    const glm::vec3 u =
        unit(glm::cross(shape.axis, std::abs(shape.axis.z) < 0.9F ? upward : glm::vec3{1, 0, 0}));
    const glm::vec3 v = glm::cross(shape.axis, u);
    for (std::size_t i = 0; i + 1 < outline.size(); ++i) {
        for (int side = 0; side < shape.sides; ++side) {
            const auto vertex = [&](std::size_t point, int corner) {
                const auto outward = [&](float turns) {
                    const SinCos angle =
                        sin_cos(360.0F * (turns + 0.5F) / static_cast<float>(shape.sides));
                    return u * angle.cos + v * angle.sin;
                };
                const glm::vec2 run = shape.smooth
                                          ? outline[std::min(point + 1, outline.size() - 1)] -
                                                outline[std::max<std::size_t>(point, 1) - 1]
                                          : outline[i + 1] - outline[i];
                const bool faceted = shape.sides <= 8;
                const glm::vec3 facing =
                    outward(faceted ? static_cast<float>(side) + 0.5F : static_cast<float>(corner));
                return Vertex{shape.origin + shape.axis * outline[point].x +
                                  outward(static_cast<float>(corner)) * outline[point].y,
                              unit(facing * run.x - shape.axis * run.y),
                              {finish.glow, finish.gloss},
                              finish.colour};
            };
            add_quad(triangles, vertex(i, side), vertex(i, side + 1), vertex(i + 1, side + 1),
                     vertex(i + 1, side));
        }
    }
}

/// A ball, or with a `length` a capsule, from its origin along its axis.
void add_capsule(Triangles& triangles, Lathe shape, float radius, float length,
                 const Finish& finish) {
    std::vector<glm::vec2> outline;
    for (int step = 0; step <= 11; ++step) {
        const SinCos angle = sin_cos(18.0F * static_cast<float>(step <= 5 ? step : step - 1));
        outline.emplace_back((step <= 5 ? 0.0F : length + 1e-3F) - radius * angle.cos,
                             radius * angle.sin);
    }
    shape.smooth = true;
    add_lathe(triangles, shape, outline, finish);
}

}  // namespace

Triangles gun_triangles() {
    const Finish shell{rgb(0xEEF0F4), 0.0F, 0.7F};
    const Finish metal{rgb(0x39445A)};
    const Finish accent{rgb(0xF7832B), 0.0F, 0.6F};
    const Finish light{rgb(0x7FF0FF), 1.0F, 0.0F};
    const glm::vec3 breech{9.0F, -10.5F, -10.6F};
    const glm::vec3 axis = unit({1.0F, 0.05F, 0.06F});
    const Lathe round{breech, axis};
    const Lathe angular{breech, axis, 8};

    Triangles gun;
    add_lathe(gun, round, {{-4, 0}, {-4, 2.0F}, {6, 2.0F}, {6, 1.55F}, {19, 1.55F}}, metal);
    add_lathe(gun, angular, {{0, 2.0F}, {1.2F, 2.75F}, {7.6F, 2.75F}, {9.4F, 2.15F}, {9.4F, 1.5F}},
              shell);
    add_lathe(gun, angular, {{5.2F, 2.7F}, {5.3F, 2.85F}, {6.3F, 2.85F}, {6.4F, 2.7F}}, accent);
    for (const float along : {10.3F, 11.9F, 13.5F}) {
        add_lathe(gun, round,
                  {{along, 1.5F}, {along + 0.1F, 1.8F}, {along + 0.6F, 1.8F}, {along + 0.7F, 1.5F}},
                  light);
    }
    add_lathe(gun, angular, {{15, 1.5F}, {15.2F, 2.0F}, {16.4F, 2.4F}, {19.4F, 2.4F}}, shell);
    add_lathe(
        gun, angular,
        {{19.4F, 2.4F}, {19.4F, 2.6F}, {20.6F, 2.6F}, {21.2F, 2.1F}, {21.2F, 1.4F}, {19, 1.4F}},
        accent);
    // A rail along the top with its sight, and a tank on the inner side.
    add_lathe(gun, {breech + 2.55F * upward, axis, 4},
              {{1.6F, 0}, {2.0F, 0.6F}, {17.4F, 0.45F}, {18.0F, 0}}, metal);
    add_lathe(gun, {breech + axis * 17.0F + 2.6F * upward, upward, 4},
              {{0, 0.4F}, {0.95F, 0.2F}, {0.95F, 0}}, accent);
    add_capsule(gun, {breech + glm::vec3{3.0F, 2.7F, -1.2F}, axis}, 0.95F, 8.0F, metal);
    return gun;
}

void add_rocket(Triangles& triangles, glm::vec3 position, glm::vec3 direction, float flown) {
    const Lathe shape{position, direction, 12};
    const float tail = std::min(flown, 160.0F);
    add_lathe(triangles, shape, {{-10, 0}, {-10, 2.2F}, {-4, 2.2F}, {0, 0}}, {rgb(0xEEF0F4)});
    add_capsule(triangles, {position - 12.0F * direction, direction, 12}, 3.0F, 0.0F,
                {rgb(0xFFE9A8), 1.0F, 0.0F});
    add_lathe(triangles, shape, {{-12.0F - tail, 0}, {-14, 4.0F}, {-10, 0}},
              {rgb(0xFF9A3D, 0.55F), 1.0F, 0.0F});
}

void add_burst(Triangles& triangles, glm::vec3 position, float age) {
    const float left = 1.0F - age;
    const float spread = 1.0F - left * left * left;
    const Lathe ball{position, upward, 20};
    add_capsule(triangles, ball, 26.0F * spread * left, 0.0F, {rgb(0xFFF6D6), 1.0F, 0.0F});
    add_capsule(triangles, ball, 8.0F + 44.0F * spread, 0.0F,
                {blend(rgb(0xFFC247, 0.75F), rgb(0xF2591D, 0.0F), age), 1.0F, 1.0F});
    for (int spark = 0; spark < 14; ++spark) {
        const auto index = static_cast<float>(spark);
        const glm::vec3 way = view_axes(-70.0F + 10.0F * index, 137.5F * index).forward;
        add_lathe(triangles, {position + way * (96.0F * spread), way, 4},
                  {{-22.0F * left, 0}, {0, 1.6F * left}, {3, 0}}, {rgb(0xFFDE7A), 1.0F, 0.0F});
    }
}

void add_figure(Triangles& triangles, const Box& box, float yaw, Colour colour) {
    const glm::vec3 size = extent(box);
    const float radius = 0.42F * std::min(size.x, size.z);
    const glm::vec3 feet{centre(box).x, centre(box).y, box.min.z};
    const Axes axes = yaw_axes(yaw);
    const glm::vec3 face = feet + (size.z - radius) * upward + 0.8F * radius * axes.forward;
    add_capsule(triangles, {face - 0.4F * radius * axes.right, axes.right, 12}, 0.3F * radius,
                0.8F * radius, {{255, 255, 255, colour.a}, 1.0F});
    add_capsule(triangles, {feet + radius * upward, upward, 20}, radius, size.z - 2.0F * radius,
                {colour, 0.45F});
}

void add_key(Triangles& triangles, glm::vec3 middle, float yaw, Colour colour) {
    const Finish finish{colour, 0.55F};
    const Axes axes = yaw_axes(yaw);
    add_lathe(triangles, {middle - 18.0F * upward, upward, 12}, {{0, 0}, {0, 1.8F}, {23, 1.8F}},
              finish);
    for (const float height : {-16.0F, -10.0F}) {
        add_lathe(triangles, {middle + height * upward, axes.right, 4},
                  {{0, 2.2F}, {8, 2.2F}, {8, 0}}, finish);
    }
    add_lathe(triangles, {middle + 11.0F * upward, axes.forward, 20},
              {{-1.6F, 4}, {-1.6F, 8}, {1.6F, 8}, {1.6F, 4}, {-1.6F, 4}}, finish);
}

void add_ball(Triangles& triangles, glm::vec3 middle, float radius, Colour colour) {
    add_capsule(triangles, {middle, upward, 12}, radius, 0.0F, {colour, 1.0F, 0.0F});
}

void add_weapon(Triangles& triangles, glm::vec3 middle, float yaw) {
    const Lathe shape{middle, yaw_axes(yaw).forward, 8};
    add_lathe(triangles, shape, {{-18, 0}, {-18, 4}, {-14, 6}, {-2, 6}, {1, 3.5F}, {12, 3.5F}},
              {rgb(0xEEF0F4), 0.3F});
    add_lathe(triangles, shape, {{12, 3.5F}, {12, 5.5F}, {18, 5.5F}, {18, 0}},
              {rgb(0xF7832B), 0.5F});
}

void add_gem(Triangles& triangles, glm::vec3 middle, Colour colour) {
    add_lathe(triangles, {middle, upward, 6}, {{-13, 0}, {0, 9}, {13, 0}}, {colour, 0.45F});
}

void add_stroke(Triangles& triangles, glm::vec3 from, glm::vec3 to, glm::vec3 eye, Colour colour) {
    const auto vertex = [&](glm::vec3 point, float side) {
        // Never thinner than about a pixel and a half.
        const float half_width = 0.5F + 0.0016F * glm::distance(point, eye);
        return Vertex{point + unit(glm::cross(to - from, eye - point)) * (side * half_width),
                      upward,
                      {1.0F, 0.0F},
                      colour};
    };
    add_quad(triangles, vertex(from, -1.0F), vertex(from, 1.0F), vertex(to, 1.0F),
             vertex(to, -1.0F));
}

void add_ring(Triangles& triangles, glm::vec3 middle, float radius, Colour colour) {
    add_lathe(triangles, {middle, upward}, {{0.0F, radius}, {1.5F, radius}, {1.5F, 0.8F * radius}},
              {colour, 1.0F, 0.0F});
}

}  // namespace strafelab
