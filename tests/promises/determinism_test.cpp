#include "promises/restless_path.hpp"
#include "support/catch.hpp"

#include <thread>

namespace strafelab::test {

TEST_CASE("threads that share a world get the results of one thread") {
    const World world = fixed_map();
    const Settings settings = preset(EACH_MODEL);
    std::vector<std::uint64_t> hashes(3);
    std::vector<std::thread> threads;
    threads.reserve(hashes.size());
    for (std::uint64_t& hash : hashes) {
        threads.emplace_back([&] { hash = path_hash(settings, world); });
    }
    std::for_each(threads.begin(), threads.end(), [](std::thread& thread) { thread.join(); });
    CHECK(hashes == std::vector(3, path_hash(settings, world)));
}

}  // namespace strafelab::test
