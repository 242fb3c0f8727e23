// Remembers forecasts, since many move orders lead to the same position.
#pragma once

#include <atomic>
#include <bit>
#include <optional>

#include "eval/forecast.h"
#include "search/block.h"

namespace bf {

// Lock-free: an entry's check is its key XOR its data, so a torn entry reads as a miss.
class ForecastCache {
  public:
    explicit ForecastCache(std::size_t bytes) : entries_(bytes) {}

    [[nodiscard]] std::optional<Forecast> find(std::uint64_t key) const {
        const Entry& entry = entries_.slot(key);
        Words words{};
        for (std::size_t i = 0; i < words.size(); ++i) {
            key ^= words[i] = entry.data[i].load(std::memory_order_relaxed);
        }
        if (key != entry.check.load(std::memory_order_relaxed)) return std::nullopt;
        return std::bit_cast<Forecast>(words);
    }

    void store(std::uint64_t key, const Forecast& forecast) {
        Entry& entry = entries_.slot(key);
        const auto words = std::bit_cast<Words>(forecast);
        for (std::size_t i = 0; i < words.size(); ++i) {
            entry.data[i].store(words[i], std::memory_order_relaxed);
            key ^= words[i];
        }
        entry.check.store(key, std::memory_order_relaxed);
    }

  private:
    using Words = std::array<std::uint64_t, sizeof(Forecast) / 8>;
    struct Entry {
        std::atomic<std::uint64_t> check;
        std::atomic<std::uint64_t> data[sizeof(Forecast) / 8];
    };

    Block<Entry> entries_;
};

}  // namespace bf
