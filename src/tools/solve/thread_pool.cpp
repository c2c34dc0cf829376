#include "tools/solve/thread_pool.hpp"

#include <algorithm>
#include <cassert>

namespace strafelab {
namespace {

/// A round lasts a millisecond or so, and waking a thread that sleeps takes a tenth of that.
void await_change(const std::atomic<unsigned>& value, unsigned old) {
    for (int tries = 0; tries < 1000 && value == old; ++tries) {
        std::this_thread::yield();
    }
    value.wait(old);
}

}  // namespace

ThreadPool::ThreadPool(std::size_t workers) {
    constexpr std::size_t most_useful = 32;
    const std::size_t wanted = workers > 0 ? workers : std::thread::hardware_concurrency();
    for (std::size_t worker = 1; worker < std::min(wanted, most_useful); ++worker) {
        threads_.emplace_back([this, worker] { serve(worker); });
    }
}

ThreadPool::~ThreadPool() {
    job_ = nullptr;
    ++round_;
    round_.notify_all();
    for (std::thread& thread : threads_) {
        thread.join();
    }
}

void ThreadPool::run(std::size_t count, const Job& job) {
    assert(busy_ == 0);
    job_ = &job;
    count_ = count;
    next_ = 0;
    busy_ = static_cast<unsigned>(threads_.size());
    ++round_;
    round_.notify_all();
    work(0);
    for (unsigned busy = busy_; busy != 0; busy = busy_) {
        await_change(busy_, busy);
    }
}

void ThreadPool::serve(std::size_t worker) {
    for (unsigned round = 0;; ++round) {
        await_change(round_, round);
        if (job_ == nullptr) {
            return;
        }
        work(worker);
        --busy_;
        busy_.notify_one();
    }
}

void ThreadPool::work(std::size_t worker) {
    for (std::size_t job = next_++; job < count_; job = next_++) {
        (*job_)(job, worker);
    }
}

}  // namespace strafelab
