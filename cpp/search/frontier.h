// Positions that wait for an evaluation from outside, and what it says about them.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "eval/evaluator.h"
#include "movegen/moves.h"

namespace bf {

// All positions have one variant.
struct Frontier {
    std::vector<Position> positions;
    std::vector<Move> moves;  // The legal moves of one position after another.
    std::vector<std::int64_t> offsets = {0};

    [[nodiscard]] std::size_t size() const { return positions.size(); }
    [[nodiscard]] std::span<const Move> moves_of(std::size_t leaf) const {
        return {moves.data() + offsets[leaf], moves.data() + offsets[leaf + 1]};
    }
    void add(const Position& pos, MoveList& scratch);
};

struct Opinions {
    std::vector<float> logits;  // One for each of a frontier's moves.
    std::vector<float> values;  // For each position and side: twice the win chance, less 1.
    std::vector<float> scores;  // For each position and colour, or empty.
};

// What one of our own networks says, with logits as sharp as the search takes them.
[[nodiscard]] Opinions consult(const Network& network, float sharpening, const Frontier& frontier);

}  // namespace bf
