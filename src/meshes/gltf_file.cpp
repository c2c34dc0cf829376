#include "meshes/gltf_file.hpp"

#include "base/text.hpp"
#include "meshes/readers.hpp"

#include <nlohmann/json.hpp>

#include <cstring>

namespace strafelab {
namespace {

template <class Number>
Number number_at(std::string_view bytes, std::size_t offset) {
    Number number{};
    std::memcpy(&number, bytes.substr(offset, sizeof number).data(), sizeof number);
    return number;
}

std::string_view json_of_glb(std::string_view bytes, const Import& import) {
    constexpr std::size_t header = 20;
    if (bytes.size() >= header && number_at<std::uint32_t>(bytes, 4) != 2) {
        import.fail(
            fmt::format("is glTF {}, and only glTF 2 is read", number_at<std::uint32_t>(bytes, 4)));
    }
    if (bytes.size() < header || number_at<std::uint32_t>(bytes, 8) > bytes.size() ||
        number_at<std::uint32_t>(bytes, 12) > bytes.size() - header) {
        import.fail("is cut short");
    }
    return bytes.substr(header, number_at<std::uint32_t>(bytes, 12));
}

/// tinygltf follows nesting on the stack, and spends up to 2 kB on an object.
void limit_structure(std::string_view json, const Import& import) {
    constexpr int deepest = 64;
    constexpr std::size_t most_objects = 500000;
    constexpr std::size_t most_values = 8 * most_objects;
    int depth = 0;
    std::size_t objects = 0;
    std::size_t values = 0;
    bool in_string = false;
    for (std::size_t at = 0; at < json.size(); ++at) {
        const char c = json[at];
        in_string = in_string != (c == '"');
        if (in_string) {
            at += c == '\\' ? 1 : 0;
            continue;
        }
        depth += (c == '{' || c == '[' ? 1 : 0) - (c == '}' || c == ']' ? 1 : 0);
        objects += c == '{' ? 1 : 0;
        values += c == ',' || c == '[' ? 1 : 0;
        if (depth > deepest || objects > most_objects || values > most_values) {
            import.fail(
                fmt::format("its JSON passes the limit of {} objects, {} values or {} levels",
                            most_objects, most_values, deepest));
        }
    }
}

/// Those that change only how a surface looks can be done without.
bool can_do_without(const std::string& extension) {
    return extension == "KHR_mesh_quantization" || contains(extension, "_materials_") ||
           contains(extension, "_texture_") || contains(extension, "_lights_");
}

/// What tinygltf would take on trust, or refuse in words that hide the cause.
void check_outline(const nlohmann::json& root, const Import& import) {
    const auto list = [&root](const char* key) {
        static const nlohmann::json none = nlohmann::json::array();
        const auto found = root.find(key);
        return found != root.end() && found->is_array() ? std::cref(*found) : std::cref(none);
    };
    if (!root.is_object() || !root.contains("asset") ||
        !root["asset"].value("version", "").starts_with("2")) {
        import.fail("is not glTF 2");
    }
    for (const nlohmann::json& extension : list("extensionsRequired").get()) {
        if (!can_do_without(extension.get<std::string>())) {
            import.fail("needs the extension " + in_quotes(extension.get<std::string>()) +
                        ", which is not read; export it without compression or instancing");
        }
    }
    constexpr double most_bytes = 512.0 * 1024 * 1024;
    std::vector<double> sizes;
    double all = 0.0;
    for (const nlohmann::json& buffer : list("buffers").get()) {
        all += std::abs(sizes.emplace_back(buffer.value("byteLength", 0.0)));
        if (all > most_bytes) {
            import.fail("its buffers pass the limit of 512 MiB in all");
        }
    }
    for (std::size_t index = 0; const nlohmann::json& view : list("bufferViews").get()) {
        const double buffer = view.value("buffer", -1.0);
        const double offset = view.value("byteOffset", 0.0);
        const double length = view.value("byteLength", 0.0);
        if (buffer < 0.0 || buffer >= static_cast<double>(sizes.size()) || offset < 0.0 ||
            length < 1.0 || offset + length > sizes[static_cast<std::size_t>(buffer)]) {
            import.fail(fmt::format("buffer view {} is not within a buffer", index));
        }
        ++index;
    }
}

void check_json(std::string_view json, const Import& import) {
    const auto cause = [](const std::exception& error) {
        const std::string_view text = error.what();
        const std::size_t start = text.find("] ") + 2;
        return one_line(
            text.substr(start, std::min(text.find("; last read"), start + 160) - start));
    };
    limit_structure(json, import);
    try {
        check_outline(nlohmann::json::parse(json), import);
    } catch (const nlohmann::json::parse_error& error) {
        import.fail("is not glTF: " + cause(error));
    } catch (const nlohmann::json::exception& error) {
        import.fail("has a bad asset, extension, buffer or view: " + cause(error));
    }
}

/// Buffers come through the import, so that tinygltf never opens a file itself.
template <class Callbacks>
Callbacks callbacks_for(Import& import) {
    Callbacks files{};
    files.user_data = &import;
    files.FileExists = [](const std::string& /*name*/, void* /*data*/) { return true; };
    files.ExpandFilePath = [](const std::string& name, void* /*data*/) { return name; };
    files.ReadWholeFile = [](std::vector<unsigned char>* out, std::string* /*error*/,
                             const std::string& name, void* data) {
        // It has taken any plus for a space.
        Import& from = *static_cast<Import*>(data);
        std::string plain = name;
        std::replace(plain.begin(), plain.end(), ' ', '+');
        try {
            const std::string bytes =
                from.read_beside(!from.has_beside(name) && from.has_beside(plain) ? plain : name);
            out->assign(bytes.begin(), bytes.end());
        } catch (const Error& error) {
            from.fail(std::string{"cannot read a buffer: "} + error.what());
        }
        return true;
    };
    files.WriteWholeFile = [](std::string*, const std::string&, const std::vector<unsigned char>&,
                              void*) { return false; };
    if constexpr (requires { files.GetFileSizeInBytes; }) {  // From version 2.8.
        files.GetFileSizeInBytes = [](std::size_t* size, std::string*, const std::string&, void*) {
            *size = 1;
            return true;
        };
    }
    return files;
}

bool keep_undecoded(tinygltf::Image* image, int /*index*/, std::string* /*error*/,
                    std::string* /*warning*/, int /*width*/, int /*height*/,
                    const unsigned char* bytes, int size, void* /*data*/) {
    if (image->bufferView < 0) {
        image->image.assign(bytes, bytes + size);
    }
    return true;
}

std::size_t size_of_component(int type) {
    switch (type) {
    case TINYGLTF_COMPONENT_TYPE_BYTE:
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
        return 1;
    case TINYGLTF_COMPONENT_TYPE_SHORT:
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
        return 2;
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT:
    case TINYGLTF_COMPONENT_TYPE_FLOAT:
        return 4;
    default:
        return 0;
    }
}

}  // namespace

tinygltf::Model load_gltf(std::string_view bytes, Import& import) {
    check_json(is_glb(bytes) ? json_of_glb(bytes, import) : bytes, import);
    tinygltf::TinyGLTF loader;
    loader.SetFsCallbacks(callbacks_for<tinygltf::FsCallbacks>(import));
    loader.SetImageLoader(keep_undecoded, nullptr);

    // It may read 8 bytes past the end of a .glb whose last chunk claims them.
    std::vector<unsigned char> padded(bytes.size() + 8);
    std::memcpy(padded.data(), bytes.data(), bytes.size());
    const auto size = static_cast<unsigned>(bytes.size());
    tinygltf::Model model;
    std::string error;
    std::string warning;
    bool loaded = false;
    try {
        loaded = is_glb(bytes)
                     ? loader.LoadBinaryFromMemory(&model, &error, &warning, padded.data(), size)
                     : loader.LoadASCIIFromString(&model, &error, &warning, bytes.data(), size, "");
    } catch (const std::out_of_range&) {
        error = "a buffer or picture is empty";
    }
    if (!loaded) {
        std::replace(error.begin(), error.end(), '\n', ' ');
        import.fail("is faulty glTF: " + one_line(trimmed(std::string_view{error}.substr(0, 200))));
    }
    return model;
}

std::string_view bytes_of_view(const tinygltf::Model& model, int view, const Import& import) {
    const tinygltf::BufferView& part = item_at(model.bufferViews, view, "buffer view", import);
    const std::vector<unsigned char>& data =
        item_at(model.buffers, part.buffer, "buffer", import).data;
    if (part.byteOffset > data.size() || part.byteLength > data.size() - part.byteOffset) {
        import.fail(fmt::format("buffer view {} is not within a buffer", view));
    }
    return {reinterpret_cast<const char*>(data.data()) + part.byteOffset, part.byteLength};
}

Elements::Elements(const tinygltf::Model& model, int accessor, std::size_t least_width,
                   const Import& import) {
    const tinygltf::Accessor& from = item_at(model.accessors, accessor, "accessor", import);
    const auto require = [&](bool holds, const char* fault) {
        if (!holds) {
            import.fail(fmt::format("accessor {} {}", accessor, fault));
        }
    };
    const auto rows_in = [&](int view, std::size_t offset, std::size_t count, Rows rows) {
        const std::size_t size = rows.width * size_of_component(rows.type);
        require(size > 0, "has the wrong type of number");
        const std::string_view bytes = bytes_of_view(model, view, import);
        rows.stride = std::max(model.bufferViews[static_cast<std::size_t>(view)].byteStride, size);
        require(offset <= bytes.size() && size <= bytes.size() - offset &&
                    count <= (bytes.size() - offset - size) / rows.stride + 1,
                "runs past the end of its buffer view");
        rows.bytes = bytes.substr(offset);
        return rows;
    };

    const auto width = static_cast<std::size_t>(
        tinygltf::GetNumComponentsInType(static_cast<std::uint32_t>(from.type)));
    require(width >= least_width && width <= 4, "has the wrong type for its use");
    const Rows kind{.width = width, .type = from.componentType, .normalized = from.normalized};
    size_ = from.count;
    dense_ = from.bufferView < 0 ? kind : rows_in(from.bufferView, from.byteOffset, size_, kind);
    if (const auto& sparse = from.sparse; sparse.isSparse) {
        changes_ = static_cast<std::size_t>(sparse.count);
        changed_indices_ =
            rows_in(sparse.indices.bufferView, static_cast<std::size_t>(sparse.indices.byteOffset),
                    changes_, {.width = 1, .type = sparse.indices.componentType});
        changed_values_ =
            rows_in(sparse.values.bufferView, static_cast<std::size_t>(sparse.values.byteOffset),
                    changes_, kind);
    }
}

glm::dvec4 Elements::operator[](std::size_t index) const {
    // The changed indices rise.
    std::size_t low = 0;
    for (std::size_t high = changes_; low < high;) {
        const std::size_t middle = (low + high) / 2;
        const double found = changed_indices_[middle].x;
        if (found == static_cast<double>(index)) {
            return changed_values_[middle];
        }
        if (found < static_cast<double>(index)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return dense_[index];
}

glm::dvec4 Elements::Rows::operator[](std::size_t index) const {
    glm::dvec4 element{0.0};
    for (std::size_t part = 0; part < width && !bytes.empty(); ++part) {
        const auto read = [&]<class Number>(Number /*type*/) {
            const auto value = static_cast<double>(
                number_at<Number>(bytes, index * stride + part * sizeof(Number)));
            const auto largest = static_cast<double>(std::numeric_limits<Number>::max());
            return normalized && std::is_integral_v<Number> ? std::max(value / largest, -1.0)
                                                            : value;
        };
        double& number = element[static_cast<int>(part)];
        switch (type) {
        case TINYGLTF_COMPONENT_TYPE_BYTE:
            number = read(std::int8_t{});
            break;
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
            number = read(std::uint8_t{});
            break;
        case TINYGLTF_COMPONENT_TYPE_SHORT:
            number = read(std::int16_t{});
            break;
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
            number = read(std::uint16_t{});
            break;
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT:
            number = read(std::uint32_t{});
            break;
        default:
            number = read(float{});
        }
    }
    return element;
}

}  // namespace strafelab
