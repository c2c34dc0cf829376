#pragma once

// Procedural meshes for everything that is not the level.

#include "level/level.hpp"
#include "render/glyphs.hpp"
#include "render/vertex.hpp"

#include <strafelab/collider.hpp>

namespace strafelab {

/// The launcher, around the eye: x forward, y left and z up.
[[nodiscard]] Triangles gun_triangles();

void add_rocket(Triangles& triangles, glm::vec3 position, glm::vec3 direction, float flown);

/// `age` runs from 0 to 1.
void add_burst(Triangles& triangles, glm::vec3 position, float age);

/// A see-through figure that fills `box`, with a visor on the side that it faces.
void add_figure(Triangles& triangles, const Box& box, float yaw, Colour colour);

/// An upright key, turned by `yaw`.
void add_key(Triangles& triangles, glm::vec3 middle, float yaw, Colour colour);

void add_ball(Triangles& triangles, glm::vec3 middle, float radius, Colour colour);

/// The launcher as an item to take, turned by `yaw`.
void add_weapon(Triangles& triangles, glm::vec3 middle, float yaw);

void add_gem(Triangles& triangles, glm::vec3 middle, Colour colour);

/// One segment of a line in the world, as a quad that faces the eye.
void add_stroke(Triangles& triangles, glm::vec3 from, glm::vec3 to, glm::vec3 eye, Colour colour);

void add_ring(Triangles& triangles, glm::vec3 middle, float radius, Colour colour);

/// Adds a sign's board and then its letters, centred on its origin. A sign without a message is a
/// bare label, as wide as the sign.
void add_sign(Triangles& triangles, const Sign& sign, const Glyphs& glyphs);

}  // namespace strafelab
