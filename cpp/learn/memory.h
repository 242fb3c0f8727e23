// The self-play games that a network learns from, and the lessons drawn from them.
#pragma once

#include <deque>
#include <vector>

#include "learn/record.h"
#include "rules/random.h"

namespace bf {

// One ply with the moves of its whole game: all that is needed to learn from it elsewhere.
struct Lesson {
    static constexpr int kLongestGame = kMaxColors * kPieces;

    Ply ply;
    std::array<Move, kLongestGame> moves;
    std::array<std::uint8_t, kLongestGame> colors;
};

class Memory {
  public:
    explicit Memory(Variant variant) : rules_{variant} {}

    // Adds whole games, and forgets the oldest beyond `window` plies. Examples cost far more to
    // play, so they have a window of their own. Throws std::invalid_argument if games are damaged.
    void add(std::span<const Ply> plies, std::size_t window);
    // `count` plies at random, or none while there are none. Early in a game the kinds of the
    // rivals are often hidden, as they are from a player.
    [[nodiscard]] std::vector<Lesson> draw(int count, std::uint64_t seed) const;
    [[nodiscard]] std::vector<Ply> plies() const;

  private:
    std::deque<Ply> games_;
    std::deque<Ply> examples_;
    Rules rules_;
};

}  // namespace bf
