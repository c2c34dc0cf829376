#include "platform/window.hpp"
#include "render/frame.hpp"
#include "render/lab_style.hpp"
#include "render/renderer.hpp"
#include "support/catch.hpp"
#include "support/map_text.hpp"

#include <algorithm>
#include <set>

namespace strafelab::test {

TEST_CASE("fov 90 is upright and 73.74 degrees high in a window of any shape") {
    const glm::ivec2 size =
        GENERATE(glm::ivec2{600, 900}, glm::ivec2{1280, 720}, glm::ivec2{5120, 1440});
    const glm::mat4 lens = projection_for(90.0F, size, 1000.0F);
    CHECK(glm::degrees(2.0F * std::atan(1.0F / lens[1][1])) == near(73.74, 0.005));
    CHECK(lens[1][1] / lens[0][0] == near(static_cast<double>(size.x) / size.y, 1e-5));
}

TEST_CASE("a frame's draw calls do not grow with the number of brushes") {
    SDL_setenv("SDL_VIDEODRIVER", "offscreen", 1);
    const Window window{{64, 64}, true};
    const Quality quality = GENERATE(Quality::low, Quality::high);
    const auto calls_for = [quality](int boxes) {
        std::string brushes;
        for (int box = 0; box < boxes; ++box) {
            const glm::vec3 corner{100 + 4 * box, 0, 0};
            brushes += box_text(corner, corner + 2.0F);
        }
        Renderer renderer;
        renderer.draw(
            {.level = std::make_shared<Level>(level_of(world_text(brushes), Purpose::draw)),
             .camera = camera_of({}, {.origin = {0, 0, 24}}, 0.0F, 0.0F, {})},
            {64, 64}, quality);
        CHECK(glGetError() == GL_NO_ERROR);
        return renderer.draw_calls();
    };
    CHECK(calls_for(1) > 0);
    CHECK(calls_for(1) == calls_for(500));
}

TEST_CASE("the sky has no holes, whichever way one looks") {
    SDL_setenv("SDL_VIDEODRIVER", "offscreen", 1);
    constexpr glm::ivec2 size{96, 54};
    const Window window{size, true};
    Renderer renderer;
    RenderFrame frame{.level = std::make_shared<Level>(level_of(world_text(), Purpose::draw))};
    frame.fov = GENERATE(90.0F, 130.0F);
    std::vector<Colour> pixels(std::size_t{size.x} * size.y);
    int holes = 0;
    for (int view = 0; view < 200; ++view) {
        const auto pitch = static_cast<float>(-(view * 7 % 90));
        frame.camera =
            camera_of({}, {.origin = {300, -70, 900}}, pitch, 17.3F * static_cast<float>(view), {});
        glClear(GL_COLOR_BUFFER_BIT);
        renderer.draw(frame, size, Quality::low);
        glReadPixels(0, 0, size.x, size.y, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
        holes +=
            std::any_of(pixels.begin(), pixels.end(), [](Colour pixel) { return pixel.b == 0; })
                ? 1
                : 0;
    }
    CHECK(holes == 0);
}

TEST_CASE("a gamma of 2 takes the root of the map's own colours") {
    SDL_setenv("SDL_VIDEODRIVER", "offscreen", 1);
    const Window window{{16, 16}, true};
    Renderer renderer;
    RenderFrame frame{.level = std::make_shared<Level>(level_of(world_text(), Purpose::draw)),
                      .camera = camera_of({}, {.origin = {0, 0, 24}}, 80.0F, 0.0F, {})};
    frame.material_set = std::make_shared<MaterialSet>(
        MaterialSet{.materials = {{.colour = glm::vec3{0.2F}}}, .has_textures = true});
    const auto green_with = [&](float gamma) {
        frame.gamma = gamma;
        renderer.draw(frame, {16, 16}, Quality::low);
        Colour pixel{0};
        glReadPixels(8, 8, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, &pixel);
        return pixel.g / 255.0;
    };
    const double plain = green_with(1.0F);
    CHECK((plain > 0.1 && plain < 0.5));
    CHECK(green_with(2.0F) == near(std::sqrt(plain), 1.5 / 255));
}

TEST_CASE("each kind of thing that can be used is drawn in a colour of its own") {
    const std::vector<std::array<std::string, 3>> things{
        {"func_wall", "", "stone"},
        {"func_wall", "", "lab/ladder"},
        {"func_wall", "", "lab/slick"},
        {"func_door", "", "stone"},
        {"func_door", "'spawnflags' '8'", "stone"},
        {"func_door", "'spawnflags' '16'", "stone"},
        {"func_button", "", "stone"},
        {"func_button", "'health' '1'", "stone"},
        {"func_conveyor", "", "stone"},
        {"trigger_start", "", "trigger"},
        {"trigger_checkpoint", "", "trigger"},
        {"trigger_changelevel", "", "trigger"}};
    std::set<std::array<int, 3>> colours;
    for (const auto& [classname, keys, texture] : things) {
        const Level level = level_of(
            world_text() + start_text() +
                entity_text(classname, keys, box_text({100, 0, 8}, {164, 64, 72}, texture)),
            Purpose::draw);
        Triangles shown;
        for (const Side& side : level.sides) {
            if (lab_material_of(level, side) != LabMaterial::hidden) {
                add_lab_triangles(shown, level, side);
            }
        }
        for (const Vertex& vertex : shown) {
            if (vertex.position.z == 8.0F && vertex.normal.x < -0.9F && vertex.colour.a > 0) {
                colours.insert({vertex.colour.r, vertex.colour.g, vertex.colour.b});
            }
        }
    }
    CHECK(colours.size() == things.size());
}

TEST_CASE("a sign's text is set letter by letter, whatever its bytes") {
    const Glyphs glyphs;
    CHECK(glyphs.set("it\u2019s \u65E5\u672C", false).width == glyphs.set("it's ??", false).width);
    CHECK(glyphs.set("caf\u00E9", false).quads.size() == 4);
    CHECK(glyphs.set("\xC1\xE2", false).width == glyphs.set("Ab", false).width);
}

}  // namespace strafelab::test
