#pragma once

// Mesh files, written as exporters write them.

#include "support/meshes.hpp"

#include <nlohmann/json.hpp>

#include <cstring>
#include <string>

namespace strafelab::test {

/// Numbers here are the file's: metres, with y up.
struct Gltf {
    using Json = nlohmann::json;

    Json json{{"asset", {{"version", "2.0"}}}};
    std::string buffer;

    /// These return the new item's index.
    int add(const char* list, Json item) {
        json[list].push_back(std::move(item));
        return static_cast<int>(json[list].size()) - 1;
    }

    int add_view(const void* bytes, std::size_t size) {
        const std::size_t offset = buffer.size();
        buffer.resize((offset + size + 3) / 4 * 4);
        std::memcpy(&buffer[offset], bytes, size);
        return add("bufferViews", {{"buffer", 0}, {"byteOffset", offset}, {"byteLength", size}});
    }

    template <class Item>
    int add_accessor(const std::vector<Item>& items, const char* type, int component = 5126) {
        return add("accessors",
                   {{"bufferView", add_view(items.data(), items.size() * sizeof(Item))},
                    {"count", items.size()},
                    {"type", type},
                    {"componentType", component}});
    }

    int add_mesh(const Soup& soup) {
        const Json primitive{{"attributes", {{"POSITION", add_accessor(soup.points, "VEC3")}}},
                             {"indices", add_accessor(soup.indices, "SCALAR", 5125)}};
        return add("meshes", {{"primitives", Json::array({primitive})}});
    }

    [[nodiscard]] Json& primitive() { return json["meshes"][0]["primitives"][0]; }

    /// The text of a .gltf whose buffer is at `uri`.
    [[nodiscard]] std::string text(const std::string& uri) const {
        Json whole = json;
        whole["buffers"][0] = {{"byteLength", buffer.size()}};
        if (!uri.empty()) {
            whole["buffers"][0]["uri"] = uri;
        }
        return whole.dump();
    }

    [[nodiscard]] std::string glb() const {
        const auto word = [](std::size_t number) {
            return std::string{static_cast<char>(number), static_cast<char>(number >> 8U),
                               static_cast<char>(number >> 16U), static_cast<char>(number >> 24U)};
        };
        std::string head = text("");
        head.resize((head.size() + 3) / 4 * 4, ' ');
        return "glTF" + word(2) + word(28 + head.size() + buffer.size()) + word(head.size()) +
               "JSON" + head + word(buffer.size()) + std::string{"BIN\0", 4} + buffer;
    }
};

/// A square of ground that faces up, 2000 units across.
inline Soup yard() {
    return Soup{}.flat({-25.4F, 0, 25.4F}, {50.8F, 0, 0}, {0, 0, -50.8F});
}

/// Of one node.
inline Gltf gltf_of(const Soup& soup) {
    Gltf file;
    file.add("nodes", {{"mesh", file.add_mesh(soup)}, {"name", "ground"}});
    return file;
}

inline const std::string yard_obj =
    "v -25.4 0 25.4\nv 25.4 0 25.4\nv 25.4 0 -25.4\nv -25.4 0 -25.4\n";

/// A TGA of one red texel.
inline const std::string red_picture{"\0\0\2\0\0\0\0\0\0\0\0\0\1\0\1\0\x18\0\0\0\xFF", 21};

}  // namespace strafelab::test
