#pragma once

#include <atomic>
#include <cstddef>
#include <functional>
#include <thread>
#include <vector>

namespace strafelab {

/// Threads that share out a round of jobs. With one worker it starts none, as in a browser.
class ThreadPool {
public:
    using Job = std::function<void(std::size_t job, std::size_t worker)>;

    /// 0 means one for each core.
    explicit ThreadPool(std::size_t workers);
    ~ThreadPool();
    ThreadPool(const ThreadPool&) = delete;
    ThreadPool& operator=(const ThreadPool&) = delete;

    [[nodiscard]] std::size_t size() const { return threads_.size() + 1; }

    /// Returns when all are done. A job must not throw.
    void run(std::size_t count, const Job& job);

private:
    void serve(std::size_t worker);
    void work(std::size_t worker);

    std::vector<std::thread> threads_;
    const Job* job_ = nullptr;  ///< Null tells the threads to end.
    std::size_t count_ = 0;
    std::atomic<std::size_t> next_{0};
    std::atomic<unsigned> round_{0};
    std::atomic<unsigned> busy_{0};
};

}  // namespace strafelab
