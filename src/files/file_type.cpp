#include "files/file_type.hpp"

#include "files/failure.hpp"
#include "files/file.hpp"
#include "files/files.hpp"

#include <algorithm>
#include <array>
#include <fstream>

namespace strafelab {
namespace {

using namespace std::string_view_literals;

struct TypeMark {
    std::string_view text;
    FileType type;
};

constexpr auto endings = std::to_array<TypeMark>({
    {".map", FileType::map_source},
    {".vmf", FileType::vmf},
    {".bsp", FileType::compiled_map},
    {".glb", FileType::gltf},
    {".gltf", FileType::gltf},
    {".obj", FileType::obj},
    {".pk3", FileType::archive},
    {".pak", FileType::archive},
    {".zip", FileType::archive},
    {".csv", FileType::run},
    {".cfg", FileType::config},
    {".dem", FileType::demo},
    {".qwd", FileType::demo},
    {".mvd", FileType::demo},
    {".dm2", FileType::demo},
});

constexpr auto signatures = std::to_array<TypeMark>({
    {"\x1D\0\0\0"sv, FileType::compiled_map},
    {"\x1E\0\0\0"sv, FileType::compiled_map},
    {"BSP2", FileType::compiled_map},
    {"2PSB", FileType::compiled_map},
    {"IBSP", FileType::compiled_map},
    {"QBSP", FileType::compiled_map},
    {"VBSP", FileType::compiled_map},
    {"RBSP", FileType::compiled_map},
    {"FBSP", FileType::compiled_map},
    {"PSBV", FileType::compiled_map},
    {"glTF", FileType::gltf},
    {"PACK", FileType::archive},
    {"PK\3\4", FileType::archive},
    {"BZh", FileType::bzip2},
    {"HLDEMO\0"sv, FileType::demo},
    {"HL2DEMO\0"sv, FileType::demo},
});

/// This much of each end of a file is looked at. A zip archive's last record is within it.
constexpr std::size_t sample_size = std::size_t{1} << 17U;

/// A few control characters do not count: old tools end a text with them, and Source separates the
/// fields of an output with Escape.
bool is_binary(std::string_view bytes) {
    return std::ranges::count_if(bytes.substr(0, 1024), [](char c) {
               return static_cast<unsigned char>(c) < ' ' && !is_space(c) && c != '\x1B';
           }) > 2;
}

/// From the first line that is neither blank nor a comment.
std::string_view after_comments(std::string_view text) {
    for (text = trimmed(text); text.starts_with("//") || text.starts_with('#');) {
        take_line(text);
        text = trimmed(text);
    }
    return text;
}

/// A .map begins with a brace and a quoted key too, but no colon follows the key.
bool is_json_object(std::string_view text) {
    const std::string_view key = text.starts_with('{') ? trimmed(text.substr(1)) : "";
    const std::size_t end = key.starts_with('"') ? key.find('"', 1) : std::string_view::npos;
    return end != std::string_view::npos && trimmed(key.substr(end + 1)).starts_with(':');
}

bool has_line_starting(std::string_view text, std::string_view word) {
    while (!text.empty()) {
        const std::string_view line = trimmed(take_line(text));
        if (line.starts_with(word) && line.size() > word.size() && is_space(line[word.size()])) {
            return true;
        }
    }
    return false;
}

/// It begins with the name of one of Hammer's blocks, and a brace.
bool is_vmf(std::string_view text) {
    constexpr std::array blocks{"versioninfo", "visgroups", "viewsettings", "world", "entity"};
    const std::string name =
        lowered(trimmed(text.substr(0, std::min<std::size_t>(text.find('{'), 64))));
    return std::ranges::count(blocks, name) > 0 && contains(text, "{");
}

FileType type_of_text(std::string_view text, FileType by_name) {
    const std::string_view body = after_comments(text);
    if (is_json_object(body)) {
        if (contains(text, "\"asset\"") || by_name == FileType::gltf) {
            return FileType::gltf;
        }
        const bool is_tuning = contains(text, "\"cvars\"") || contains(text, "\"preset\"");
        return is_tuning ? FileType::config : FileType::unknown;
    }
    if (contains(text.substr(0, text.size() - body.size()), "strafelab-run")) {
        return FileType::run;
    }
    if (is_vmf(body) ||
        (by_name == FileType::vmf && contains(text, "\"classname\"") && !body.starts_with('{'))) {
        return FileType::vmf;
    }
    if (by_name == FileType::run || by_name == FileType::config) {
        return by_name;
    }
    if (body.starts_with('{') && by_name == FileType::gltf && !contains(text, "\"classname\"")) {
        return FileType::gltf;  // A damaged one, whose reader can say where.
    }
    if (body.starts_with('{') || (by_name == FileType::map_source && contains(text, "classname")) ||
        (body.starts_with("/*") && contains(text, "\"classname\""))) {
        return FileType::map_source;
    }
    if (has_line_starting(body, "v")) {
        return FileType::obj;
    }
    return has_line_starting(body, "preset") ? FileType::config : FileType::unknown;
}

}  // namespace

FileType file_type(const std::filesystem::path& name, std::string_view bytes) {
    // Most demos begin with a number, which may happen to be another kind's signature.
    if (file_type_by_name(name) == FileType::demo && extension_of(name) != ".bz2" &&
        is_binary(bytes)) {
        return FileType::demo;
    }
    for (const auto& [signature, type] : signatures) {
        if (bytes.starts_with(signature)) {
            return type;
        }
    }
    const std::string_view head = bytes.substr(0, sample_size);
    const std::string_view tail =
        bytes.substr(std::max(head.size() + sample_size, bytes.size()) - sample_size);
    const std::string sample = std::string{head}.append(tail);
    // A zip archive is found from its end, so anything may stand in front of it.
    if (contains(sample, "PK\5\6") &&
        (contains(sample, "PK\1\2") || file_type_by_name(name) == FileType::archive)) {
        return FileType::archive;
    }
    const std::string text = decoded_text(sample);
    const FileType by_name = file_type_by_name(name);
    const FileType type = is_binary(text) ? FileType::unknown : type_of_text(text, by_name);
    return type == FileType::unknown && by_name == FileType::demo ? by_name : type;
}

FileType file_type_on_disk(const std::filesystem::path& file) {
    std::error_code error;
    const std::uintmax_t size = std::filesystem::file_size(file, error);
    std::ifstream stream;
    if (!error) {  // A pipe has no size, and could be read only once.
        stream.open(file, std::ios::binary);
    }
    if (!stream.is_open()) {
        return file_type_by_name(file);
    }
    const auto length =
        static_cast<std::streamsize>(std::min<std::uintmax_t>(size, 2 * sample_size));
    std::string ends(static_cast<std::size_t>(length), '\0');
    const std::streamsize half = length / 2;
    stream.read(ends.data(), half);
    stream.seekg(half - length, std::ios::end).read(ends.data() + half, length - half);
    return file_type(file, ends);
}

FileType file_type_by_name(const std::filesystem::path& name) {
    if (extension_of(name).starts_with(".dm_")) {
        return FileType::demo;
    }
    const auto found =
        std::ranges::find(endings, extension_of(unpacked_name(name)), &TypeMark::text);
    return found == endings.end() ? FileType::unknown : found->type;
}

std::filesystem::path unpacked_name(std::filesystem::path name) {
    return extension_of(name) == ".bz2" ? name.replace_extension() : name;
}

void fail_as_no_map(const std::filesystem::path& name, std::string_view bytes) {
    fail_on(name, trimmed(bytes).empty()
                      ? "the map is empty"
                      : "is no map that strafelab opens. It opens " + std::string{map_endings});
}

}  // namespace strafelab
