// How a side strays from its best move in self-play.
//
// Left alone, self-play settles on a convention: four sides circle an empty centre. People and
// other engines race for it, so the network must meet their positions too.
#pragma once

#include <span>

#include "search/walker.h"

namespace bf {

class Style {
  public:
    // Never strays.
    Style() = default;

    // A style for each side of one game.
    [[nodiscard]] static PerSide<Style> draw(const VariantInfo& info, Random& random);

    // For the only engine at a table, whose rivals bring variety enough.
    [[nodiscard]] static Style lone(Random& random);

    // Whether the side plays its whim now.
    [[nodiscard]] bool strays(const Position& pos, Random& random) const;
    // The chance of that, for one who cannot know how often this side slips.
    [[nodiscard]] float usual_straying(const Position& pos) const;
    // A plausible move, drawn from the prior. Logits are multiplied by `scale` to get the prior's.
    [[nodiscard]] RankedMove& whim(const Position& pos, std::span<RankedMove> moves, float scale,
                                   Random& random) const;

  private:
    [[nodiscard]] bool rushing(const Position& pos) const {
        return pos.pieces_placed(pos.turn()) < rushes_;
    }

    int rushes_ = 0;   // Each colour's first so many pieces head for the centre.
    float slips_ = 0;  // The chance of straying at any later move.
};

}  // namespace bf
