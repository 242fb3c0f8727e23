#include "search/stopwatch.h"

#include <chrono>
#include <ctime>

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#define NOMINMAX
#include <windows.h>
#endif

double bf::Stopwatch::now() const {
    if (!cpu_) {
        const auto time = std::chrono::steady_clock::now().time_since_epoch();
        return std::chrono::duration<double>(time).count();
    }
#ifdef _WIN32
    FILETIME times[4] = {};  // Of creation and exit, then in the kernel and in user mode.
    GetThreadTimes(GetCurrentThread(), &times[0], &times[1], &times[2], &times[3]);
    const auto ticks = [](FILETIME time) {
        return time.dwHighDateTime * 0x1p32 + time.dwLowDateTime;
    };
    return (ticks(times[2]) + ticks(times[3])) * 1e-7;
#else
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) * 1e-9;
#endif
}
