// What is solid in a mesh file, and what is drawn.

#include "formats/mesh/triangulate.hpp"
#include "support/catch.hpp"
#include "support/files.hpp"
#include "support/mesh_levels.hpp"

#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <meshoptimizer.h>

#include <random>

namespace strafelab::test {
namespace {

/// Of the highest solid surface at a place in the file's metres.
float height_at(const Level& level, float x, float z) {
    const glm::vec3 top{x / 0.0254F, -z / 0.0254F, 2000.0F};
    return level.still().sweep({top, top - 4000.0F * upward, {}}).end.z * 0.0254F;
}

/// How many triangles are drawn within 1.5 m of that x, above the ground.
std::ptrdiff_t drawn_near(const Level& level, float x) {
    return std::ranges::count_if(level.sides, [x](const Side& side) {
        return side.polygon.kind == SurfaceKind::solid &&
               std::ranges::all_of(side.polygon.corners, [x](const Corner& corner) {
                   return std::abs(corner.position.x * 0.0254F - x) < 1.5F;
               });
    });
}

/// A box 2 m wide on the ground.
int add_block(Gltf& file, const std::string& name, float x, float height) {
    const int mesh = file.add_mesh(Soup{}.box({{x - 1, 0, -1}, {x + 1, height, 1}}));
    return file.add("nodes", {{"name", name}, {"mesh", mesh}});
}

/// The triangles have the polygon's area, and none faces the other way, so they cover just it.
void check_cover(const std::vector<glm::dvec3>& corners) {
    glm::dvec3 normal{0.0};
    for (std::size_t i = 0; i < corners.size(); ++i) {
        normal += glm::cross(corners[i], corners[(i + 1) % corners.size()]);
    }
    double area = 0.0;
    for (const auto& [a, b, c] : triangulate(corners)) {
        area += glm::length(glm::cross(corners[b] - corners[a], corners[c] - corners[a]));
    }
    REQUIRE(area == near(glm::length(normal), 1e-4 * glm::length(normal)));
}

}  // namespace

TEST_CASE("a concave face is covered exactly, from any corner and in any plane") {
    std::mt19937 random{1};
    const auto any = [&random] { return static_cast<double>(random() % 2001) / 1000.0 - 1.0; };
    std::vector<std::vector<glm::dvec2>> outlines{
        {{0, 0}, {3, 0}, {3, 3}, {2, 3}, {2, 1}, {1, 1}, {1, 3}, {0, 3}},
        {{0, 0}, {1, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 2}, {0, 2}, {0, 1}},
        {{0, 0}, {9, -1}, {8, 0}, {9, 1}},
        {{0, 0}, {3, 0}, {3, 3}, {0, 3}, {0, 0}, {1, 1}, {1, 2}, {2, 2}, {2, 1}, {1, 1}}};
    for (int corners = 4; corners < 60; ++corners) {
        outlines.emplace_back();
        for (int i = 0; i < corners; ++i) {
            const double angle = 6.283185307 * i / corners;
            outlines.back().push_back(glm::dvec2{std::cos(angle), std::sin(angle)} * (1.1 + any()));
        }
    }
    for (const std::vector<glm::dvec2>& outline : outlines) {
        for (std::size_t first = 0; first < std::min<std::size_t>(outline.size(), 10); ++first) {
            const glm::dvec3 u{any(), any(), any()};
            const glm::dvec3 v = glm::cross(u, {any(), any(), any()});
            std::vector<glm::dvec3> corners;
            for (std::size_t i = 0; i < outline.size(); ++i) {
                const glm::dvec2 point = outline[(first + i) % outline.size()];
                corners.push_back(glm::round((u * point.x + v * point.y + 5.0) * 1e7) / 1e7);
            }
            check_cover(corners);
        }
    }
    const Level level = mesh_level("a.obj", "v 0 0 0\nv 9 0 0\nv 9 0 9\nv 6 0 9\nv 6 0 3\nv 3 0 3\n"
                                            "v 3 0 9\nv 0 0 9\nf 8 7 6 5 4 3 2 1\n");
    CHECK(height_at(level, 1.5F, 8) == near(0, 0.01));
    CHECK(height_at(level, 7.5F, 8) == near(0, 0.01));
    CHECK(height_at(level, 4.5F, 6) < -1.0F);
}

TEST_CASE("a convex hull is closed and holds every point") {
    std::mt19937 random{2};
    for (const unsigned steps : {2U, 3U, 5U, 1000U}) {
        std::vector<glm::dvec3> points(200);
        for (glm::dvec3& point : points) {
            point =
                glm::dvec3{random() % steps, random() % steps, random() % steps} / (steps - 1.0);
        }
        const std::vector<TriangleIndices> hull = convex_hull(points);
        REQUIRE(hull.size() >= 12);
        glm::dvec3 sum{0.0};
        for (const auto& [a, b, c] : hull) {
            const glm::dvec3 normal = glm::cross(points[b] - points[a], points[c] - points[a]);
            sum += normal;
            REQUIRE(std::ranges::all_of(points, [&, a = a](glm::dvec3 point) {
                return glm::dot(normal, point - points[a]) < 1e-5;
            }));
        }
        CHECK(glm::length(sum) < 1e-9);
    }
    CHECK(convex_hull(std::vector<glm::dvec3>{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {1, 1, 0}}).empty());
}

TEST_CASE("names say what is solid and what is drawn") {
    Gltf file = gltf_of(yard());
    const int child = add_block(file, "child", -20, 1);
    file.add("nodes", {{"name", "Notes-noimp"}, {"children", {child}}});
    add_block(file, "Walk-NavMesh.001", -16, 1);
    add_block(file, "Fence-colonly", -12, 1);
    add_block(file, "UCX_Rock_00", -8, 1);
    add_block(file, "Rock", -8, 2);
    add_block(file, "Rock_01", -4, 2);
    const int hidden = add_block(file, "Spare", 4, 1);
    file.add("nodes", {{"children", {hidden, add_block(file, "Gate-col", 8, 1)}},
                       {"extensions", {{"KHR_node_visibility", {{"visible", false}}}}}});
    file.add("nodes",
             {{"name", "Steps-convcolonly"},
              {"mesh", file.add_mesh(
                           Soup{}.box({{11, 0, -1}, {13, 1, 1}}).box({{13, 0, -1}, {15, 3, 1}}))}});
    file.json["extensionsRequired"] = {"KHR_node_visibility"};

    const Level level = mesh_level("a.glb", file.glb());
    for (const auto& [x, height, drawn] : std::vector<std::tuple<float, float, int>>{{-20, 0, 0},
                                                                                     {-16, 0, 0},
                                                                                     {-12, 1, 0},
                                                                                     {-8, 1, 12},
                                                                                     {-4, 2, 12},
                                                                                     {4, 0, 0},
                                                                                     {8, 1, 0},
                                                                                     {12, 2, 0}}) {
        CAPTURE(x);
        CHECK(height_at(level, x, 0) == near(height, 0.01));
        CHECK(drawn_near(level, x) == drawn);
    }
    CHECK(level.left_out == LeftOut{{"objects that are hidden or marked as not for play", 3}});
}

TEST_CASE("OMI_physics_shape is solid and unseen, unless it is a trigger") {
    Gltf file = gltf_of(yard());
    const int wedge =
        file.add_mesh(Soup{}.box({{-1, 0, -1}, {0, 1, 1}}).box({{1, 0, -1}, {2, 3, 1}}));
    file.json["extensions"]["OMI_physics_shape"]["shapes"] = Gltf::Json::parse(R"([
        {"type": "box", "box": {"size": [1, 3, 1]}}, {"type": "sphere", "sphere": {"radius": 2}},
        {"type": "capsule", "capsule": {"radius": 0.5, "height": 5}},
        {"type": "cylinder", "cylinder": {"radius": 1, "height": 1}},
        {"type": "convex", "convex": {"mesh": 1}}, {"type": "trimesh", "trimesh": {"mesh": 1}}])");
    REQUIRE(wedge == 1);
    const auto add_shape = [&file](int x, const char* use, int shape) {
        file.add("nodes", {{"translation", {x, 0, 0}},
                           {"extensions", {{"OMI_physics_body", {{use, {{"shape", shape}}}}}}}});
    };
    for (int shape = 0; shape < 6; ++shape) {
        add_shape(4 * shape, "collider", shape);
    }
    add_shape(-4, "trigger", 0);
    file.add("nodes", {{"translation", {-8, 1, 0}},
                       {"extensions", {{"OMI_physics_shape", {{"shape", 0}}}}}});

    const Level level = mesh_level("a.glb", file.glb());
    for (const auto& [x, height] : std::vector<std::pair<float, float>>{{0, 1.5F},
                                                                        {4, 2},
                                                                        {8, 2.5F},
                                                                        {12, 0.5F},
                                                                        {16.5F, 2.5F},
                                                                        {20.5F, 0},
                                                                        {21.5F, 3},
                                                                        {-4, 0},
                                                                        {-8, 2.5F}}) {
        CAPTURE(x);
        CHECK(height_at(level, x, 0) == near(height, 0.01));
        CHECK(drawn_near(level, x) == 0);
    }
}

TEST_CASE("instances of a mesh are all there") {
    Gltf file = gltf_of(yard());
    const auto block = static_cast<std::size_t>(add_block(file, "block", 0, 1));
    const int places = file.add_accessor(std::vector<glm::vec3>{{5, 0, 0}, {9, 1, 0}}, "VEC3");
    file.json["nodes"][block]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"]
             ["TRANSLATION"] = places;
    const Level level = mesh_level("a.glb", file.glb());
    CHECK(height_at(level, 0, 0) == near(0, 0.01));
    CHECK(height_at(level, 5, 0) == near(1, 0.01));
    CHECK(height_at(level, 9, 0) == near(2, 0.01));
}

TEST_CASE("meshopt's packing gives the same level") {
    const Soup soup = yard().box({{0, 0, 0}, {2, 3, 2}});
    Gltf file = gltf_of(soup);
    const std::string hash = mesh_level("a.glb", file.glb()).hash;
    std::vector<unsigned char> packed(4096);
    const auto repack = [&](std::size_t view, std::size_t size, const char* mode, std::size_t count,
                            int stride) {
        const auto added = static_cast<std::size_t>(file.add_view(packed.data(), size));
        Gltf::Json extension = file.json["bufferViews"][added];
        extension.update({{"mode", mode}, {"count", count}, {"byteStride", stride}});
        file.json["bufferViews"][view].update(
            {{"buffer", 1}, {"extensions", {{"EXT_meshopt_compression", extension}}}});
    };
    repack(0,
           meshopt_encodeVertexBuffer(packed.data(), packed.size(), soup.points.data(),
                                      soup.points.size(), 12),
           "ATTRIBUTES", soup.points.size(), 12);
    repack(1,
           meshopt_encodeIndexSequence(packed.data(), packed.size(), soup.indices.data(),
                                       soup.indices.size()),
           "INDICES", soup.indices.size(), 4);
    file.json["buffers"][1] = {{"byteLength", 9999}};
    file.json["extensionsRequired"] = {"EXT_meshopt_compression"};
    CHECK(mesh_level("a.glb", file.glb()).hash == hash);

    file.json["bufferViews"][0]["extensions"]["EXT_meshopt_compression"]["byteLength"] = 40;
    CHECK_THROWS_WITH(mesh_level("a.glb", file.glb()), says("a.glb: buffer view 0 is damaged"));
}

TEST_CASE("Draco's packing gives the same shape") {
    const Soup soup = yard().box({{0, 0, 0}, {2, 3, 2}});
    draco::TriangleSoupMeshBuilder builder;
    builder.Start(static_cast<int>(soup.indices.size() / 3));
    const int id = builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
    for (std::uint32_t i = 0; i < soup.indices.size(); i += 3) {
        builder.SetAttributeValuesForFace(
            id, draco::FaceIndex{i / 3}, &soup.points[soup.indices[i]],
            &soup.points[soup.indices[i + 1]], &soup.points[soup.indices[i + 2]]);
    }
    draco::Encoder encoder;
    encoder.SetAttributeQuantization(draco::GeometryAttribute::POSITION, 14);
    draco::EncoderBuffer packed;
    REQUIRE(encoder.EncodeMeshToBuffer(*builder.Finalize(), &packed).ok());

    Gltf file = gltf_of(yard());
    const int view = file.add_view(packed.data(), packed.size());
    file.primitive()["extensions"]["KHR_draco_mesh_compression"] = {
        {"bufferView", view}, {"attributes", {{"POSITION", 0}}}};
    file.json["extensionsRequired"] = {"KHR_draco_mesh_compression"};
    const Level level = mesh_level("a.glb", file.glb());
    CHECK(level.counts.faces == 14);
    CHECK(height_at(level, 1, 1) == near(3, 0.01));

    file.json["bufferViews"].back()["byteLength"] = 20;
    CHECK_THROWS_WITH(mesh_level("a.glb", file.glb()), says("primitive 0 has damaged Draco data"));
}

TEST_CASE("files that Blender exports are read as they are meant") {
    TempFolder folder;
    if (std::system("command -v blender >/dev/null") != 0) {
        WARN("Skipped: Blender is not installed");
        return;
    }
    const std::string command =
        "blender -b --factory-startup --python-exit-code 1 -P '" STRAFELAB_SOURCE
        "/tests/formats/mesh/export_from_blender.py' -- '" +
        folder.path().string() + "' >/dev/null";
    REQUIRE(std::system(command.c_str()) == 0);
    for (const std::string name : {"level.glb", "level 10%.gltf", "level.obj"}) {
        CAPTURE(name);
        const Level level = open_level(read_map_at(folder / name), Purpose::draw);
        CHECK(warning_lines(level).empty());
        for (const auto& [x, height, drawn] :
             std::vector<std::tuple<float, float, int>>{{-16, 0, 0},
                                                        {-12, 0, 0},
                                                        {-8, 1, 0},
                                                        {-4, 1, 0},
                                                        {4, 1, 12},
                                                        {8, 1, 12},
                                                        {12, 2, 12}}) {
            CAPTURE(x);
            CHECK(height_at(level, x, 0) == near(height, 0.01));
            CHECK(drawn_near(level, x) == drawn);
        }
        CHECK(height_at(level, 1.5F, -18) == near(1, 0.01));  // An arm of the U, and its gap.
        CHECK(height_at(level, 4.5F, -18) == near(0, 0.01));
    }
}

}  // namespace strafelab::test
