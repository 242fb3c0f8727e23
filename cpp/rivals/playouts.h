// Quick games to the end, in which large pieces come first and every colour answers the last moves.
#pragma once

#include <span>
#include <vector>

#include "movegen/moves.h"

namespace bf {

class Playouts {
  public:
    // Plays on until the game is over, and appends the moves to `line`.
    void finish(Position& pos, std::vector<Turn>& line, Random& random);
    // Remembers the moves of the sides that won as replies, and forgets those of the others.
    void learn(const VariantInfo& info, std::span<const Turn> line, const PerSide<bool>& won);

  private:
    static constexpr int kReplyBits = 16;

    // The reply of `color` to the last `depth` moves of `line`.
    [[nodiscard]] Move& reply(Color color, std::span<const Turn> line, int depth);
    [[nodiscard]] Move choose(const Position& pos, std::span<const Turn> line, Random& random);
    [[nodiscard]] Move block(const Position& pos, Random& random);

    MoveList moves_;
    std::vector<Move> replies_ = std::vector<Move>(1 << kReplyBits);
};

}  // namespace bf
