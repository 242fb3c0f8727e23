#include "batch/pool.h"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <mutex>
#include <system_error>
#include <thread>
#include <tuple>
#include <vector>

#ifndef _WIN32
#include <unistd.h>
#endif

namespace bf::batch {
namespace {

constexpr int kSmallestShare = 8;
// Waking a thread takes as long as stepping a hundred games, so helpers stay awake between calls
// that follow each other closely.
constexpr std::chrono::microseconds kStayAwake{200};

long process_id() {
#ifdef _WIN32
    return 0;  // There is no fork.
#else
    return getpid();
#endif
}

}  // namespace

class Pool::Crew {
  public:
    explicit Crew(int threads) : threads_(threads) {
        helpers_.reserve(threads - 1);
        try {
            for (int i = 1; i < threads; ++i) helpers_.emplace_back([this] { help(); });
        } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch)
            // Fewer threads give the same results.
        }
    }

    ~Crew() {
        {
            const std::scoped_lock lock(mutex_);
            leaving_ = true;
            ++round_;
        }
        wake_.notify_all();
        for (std::thread& helper : helpers_) helper.join();
    }

    void for_each(int count, const std::function<void(int)>& body) {
        {
            const std::scoped_lock lock(mutex_);
            body_ = &body;
            count_ = count;
            next_ = 0;
            ++round_;
        }
        wake_.notify_all();
        take_shares(body);
        {
            // A helper that wakes late is not waited for.
            const std::scoped_lock lock(mutex_);
            body_ = nullptr;
        }
        while (working_ > 0) std::this_thread::yield();
    }

  private:
    // Shares shrink towards the end, so that all threads finish together.
    void take_shares(const std::function<void(int)>& body) {
        for (;;) {
            const int share = std::max(kSmallestShare, (count_ - next_) / (2 * threads_));
            const int begin = next_.fetch_add(share);
            if (begin >= count_) return;
            for (int i = begin; i < std::min(begin + share, count_); ++i) body(i);
        }
    }

    void help() {
        for (std::uint64_t seen = 0;;) {
            const auto bedtime = std::chrono::steady_clock::now() + kStayAwake;
            while (round_ == seen && std::chrono::steady_clock::now() < bedtime) {
                std::this_thread::yield();
            }
            std::unique_lock lock(mutex_);
            wake_.wait(lock, [&] { return round_ != seen; });
            if (leaving_) return;
            seen = round_;
            const auto* body = body_;
            if (body == nullptr) continue;
            ++working_;
            lock.unlock();
            take_shares(*body);
            --working_;
        }
    }

    const int threads_;
    std::mutex mutex_;
    std::condition_variable wake_;
    const std::function<void(int)>* body_ = nullptr;
    int count_ = 0;
    bool leaving_ = false;
    std::atomic<std::uint64_t> round_ = 0;
    std::atomic<int> next_ = 0;
    std::atomic<int> working_ = 0;
    std::vector<std::thread> helpers_;
};

Pool::Pool(int threads) : threads_(threads), process_(process_id()) {}

Pool::~Pool() { abandon_if_forked(); }

void Pool::for_each(int count, const std::function<void(int)>& body) {
    if (threads_ == 1 || count <= kSmallestShare) {
        for (int i = 0; i < count; ++i) body(i);
        return;
    }
    abandon_if_forked();
    if (!crew_) crew_ = std::make_unique<Crew>(threads_);
    crew_->for_each(count, body);
}

// The helpers do not exist in a child process, and their mutex may stay locked there for ever.
void Pool::abandon_if_forked() {
    if (process_ == process_id()) return;
    process_ = process_id();
    std::ignore = crew_.release();
}

}  // namespace bf::batch
