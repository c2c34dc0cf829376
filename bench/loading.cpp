#include "base/text.hpp"
#include "files/file.hpp"
#include "formats/map_reader.hpp"
#include "game/entities/load.hpp"
#include "level/level.hpp"
#include "suites.hpp"

#include <benchmark/benchmark.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace strafelab::bench {
namespace {

/// Zero where the C library cannot tell.
double megabytes_in_use() {
#ifdef __GLIBC__
    return static_cast<double>(mallinfo2().uordblks + mallinfo2().hblkhd) / 1e6;
#else
    return 0.0;
#endif
}

/// A line of a brush or a patch, with its points moved.
std::string moved_face(std::string_view line, glm::dvec3 offset) {
    const std::vector<std::string_view> words = words_of(line);
    std::string text;
    for (std::size_t i = 0; i < words.size(); ++i) {
        // A face is "( x y z )" three times; a patch's row is "(" and then "( x y z u v )" each.
        const bool is_face = words.size() > 15 && words[4] == ")";
        const bool is_row = words.size() > 15 && words[1] == "(";
        const std::size_t axis = is_row ? (i + 5) % 7 : (i + 4) % 5;
        const std::optional<double> number = (is_row || (is_face && i < 15)) && axis < 3
                                                 ? parse_number<double>(words[i])
                                                 : std::nullopt;
        text += (number ? number_text(*number + offset[static_cast<int>(axis)])
                        : std::string{words[i]}) +
                " ";
    }
    return text;
}

void add_load(const std::string& name, std::string text, Purpose purpose) {
    const auto measure = [text = std::move(text), purpose](benchmark::State& state) {
        while (state.KeepRunning()) {
            const double before = megabytes_in_use();
            const Level level = parse_level(text, "map", purpose);
            state.counters["MB"] = megabytes_in_use() - before;
            state.counters["brushes"] = static_cast<double>(level.counts.brushes);
        }
    };
    benchmark::RegisterBenchmark(name.c_str(), measure)->Unit(benchmark::kMillisecond);
}

}  // namespace

std::string tenfold(const std::string& map_text) {
    constexpr double spacing = 8192.0;
    std::string text = map_text + "\n";
    for (int copy = 1; copy < 10; ++copy) {
        const glm::dvec3 offset = spacing * glm::dvec3{glm::ivec3{copy % 4, copy / 4, 0}};
        for (std::string_view rest = map_text; !rest.empty();) {
            const std::string_view line = take_line(rest);
            text += trimmed(line).starts_with('(') ? moved_face(line, offset) : std::string{line};
            text += '\n';
        }
    }
    return text;
}

void add_load_benchmarks(const std::filesystem::path& map) {
    const std::string text = read_text_file(map, map_limit_mib);
    const std::string name = "load/" + map.stem().string();
    add_load(name, text, Purpose::simulate);
    add_load(name + "/tenfold", tenfold(text), Purpose::simulate);
    add_load(name + "/to_draw", text, Purpose::draw);
}

}  // namespace strafelab::bench
