// Tells from the moves of a game what kinds of rival sit at the table.
#pragma once

#include <span>
#include <vector>

#include "eval/evaluator.h"
#include "movegen/moves.h"
#include "search/league.h"

namespace bf {

// The answer depends only on what is asked. What earlier questions shared with it costs nothing.
class TableReader {
  public:
    explicit TableReader(const Network& network) : evaluator_(make_evaluator(network)) {}

    // The table as `ours` sees it after these turns from `start`. A rival stays Kind::kUnknown
    // until one kind explains its moves clearly best, or they look like our own. If most do, the
    // table is even.
    [[nodiscard]] Table read(const Position& start, std::span<const Turn> turns, Side ours);

  private:
    using Odds = std::array<float, kLeague.size()>;
    struct Clue {
        std::uint64_t key;  // Of all that led to it.
        Odds log_chances;   // Of the move, for each member of the league.
    };

    [[nodiscard]] Odds log_chances(const Position& pos, Move move, Side ours);

    std::unique_ptr<Evaluator> evaluator_;
    PerSide<std::vector<Clue>> clues_;  // For each side that has asked.
    Judgement judgement_{};
    MoveList moves_;
};

}  // namespace bf
