// A sparring rival for one game, with habits of its own.
#pragma once

#include <memory>

#include "rivals/classical.h"

namespace bf {

class Rival {
  public:
    static constexpr int kMostPlayouts = 100'000;

    // With no playouts it is a beginner, who follows the printed tips. Otherwise it searches.
    Rival(const VariantInfo& info, int playouts, std::uint64_t seed)
        : random_(seed),
          instinct_((playouts == 0 ? Instinct::beginner : Instinct::searcher)(info, random_)),
          search_(playouts == 0 ? nullptr : std::make_unique<ClassicalSearch>()),
          playouts_(playouts) {}

    // `pos` must have a move.
    [[nodiscard]] Move choose(const Position& pos) {
        if (search_) return search_->choose(pos, instinct_, playouts_, random_);
        instinct_.rank(pos, moves_, ranked_);
        return draw_move(ranked_, 1, random_);
    }

  private:
    Random random_;
    Instinct instinct_;
    std::unique_ptr<ClassicalSearch> search_;
    int playouts_;
    MoveList moves_;
    std::vector<RankedMove> ranked_;
};

}  // namespace bf
