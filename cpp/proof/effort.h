// What the searches of one proof share: their table of bounds, and their count of positions.
#pragma once

#include <cstdint>
#include <functional>
#include <utility>
#include <vector>

#include "rules/types.h"

namespace bf::proof {

inline constexpr int kUnbounded = 999;

// What is known about the points still to be gained in a position.
struct Bounds {
    std::uint64_t key = 0;
    std::int16_t lower = -kUnbounded;
    std::int16_t upper = kUnbounded;
    Move move = kNoMove;
    bool sampled = false;  // Whether a brief search has already raised `lower` as far as it could.

    [[nodiscard]] bool settles(int need) const { return lower >= need || upper < need; }
    [[nodiscard]] int answer(int need) const { return lower >= need ? lower : upper; }
    void learn(int found, int need) {
        (found >= need ? lower : upper) = static_cast<std::int16_t>(found);
    }
};

// Grows as it fills, because most proofs take less time than touching a large table would.
class BoundsTable {
  public:
    explicit BoundsTable(std::size_t most_bytes) : most_(most_bytes / sizeof(Bounds)) {}

    [[nodiscard]] Bounds recall(std::uint64_t key) const {
        const Bounds& found = entries_[key & (entries_.size() - 1)];
        return found.key == key ? found : Bounds{.key = key};
    }
    void store(const Bounds& bounds) {
        if (++stores_ > entries_.size() / 2 && kGrowth * entries_.size() <= most_) grow();
        entries_[bounds.key & (entries_.size() - 1)] = bounds;
    }

  private:
    static constexpr std::size_t kFirstSize = 1024;
    static constexpr std::size_t kGrowth = 4;

    void grow() {
        std::vector<Bounds> larger(kGrowth * entries_.size());
        for (const Bounds& old : entries_) larger[old.key & (larger.size() - 1)] = old;
        entries_ = std::move(larger);
    }

    std::vector<Bounds> entries_ = std::vector<Bounds>(kFirstSize);
    std::size_t most_;
    std::size_t stores_ = 0;
};

// Told the number of positions so far; returns whether to give up.
using GiveUp = std::function<bool(std::uint64_t)>;

class Effort {
  public:
    explicit Effort(const GiveUp& give_up) : give_up_(give_up) {}

    // Counts a position with lists of this length. False once the proof is given up.
    bool spend(int placements) {
        ++nodes_;
        if (!given_up_ && (unchecked_ += placements) > kPlacementsBetweenChecks) {
            unchecked_ = 0;
            given_up_ = give_up_(nodes_);
        }
        return !given_up_;
    }
    [[nodiscard]] bool given_up() const { return given_up_; }
    [[nodiscard]] std::uint64_t nodes() const { return nodes_; }

  private:
    static constexpr int kPlacementsBetweenChecks = 4096;

    const GiveUp& give_up_;
    std::uint64_t nodes_ = 0;
    int unchecked_ = 0;
    bool given_up_ = false;
};

}  // namespace bf::proof
