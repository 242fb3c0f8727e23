// Seconds since construction, by the wall clock or by this thread's CPU time.
#pragma once

#include <chrono>
#include <ctime>

namespace bf {

class Stopwatch {
  public:
    // Where the system has no clock for a thread's CPU time, the wall clock stands in.
    explicit Stopwatch(bool cpu) : cpu_(cpu), start_(now()) {}

    [[nodiscard]] double seconds() const { return now() - start_; }

  private:
    [[nodiscard]] double now() const {
#if defined(CLOCK_THREAD_CPUTIME_ID)
        if (timespec time{}; cpu_ && clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time) == 0) {
            return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) * 1e-9;
        }
#endif
        const auto time = std::chrono::steady_clock::now().time_since_epoch();
        return std::chrono::duration<double>(time).count();
    }

    bool cpu_;
    double start_;
};

}  // namespace bf
