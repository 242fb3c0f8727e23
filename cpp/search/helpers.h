// Starts the threads that help the caller with one search.
#pragma once

#include <future>
#include <system_error>
#include <vector>

namespace bf {

// Runs work(1) up to work(threads - 1), each on a thread. Fewer start if the system has no more to
// give, or once too_late() holds; a search needs none of them.
template <class Work, class TooLate>
std::vector<std::future<void>> start_helpers(int threads, Work work, TooLate too_late) {
    std::vector<std::future<void>> helpers;
    helpers.reserve(threads);
    try {
        for (int index = 1; index < threads && !too_late(); ++index) {
            helpers.push_back(std::async(std::launch::async, work, index));
        }
    } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch)
    }
    return helpers;
}

}  // namespace bf
