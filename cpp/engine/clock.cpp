#include "engine/clock.h"

#include <algorithm>

namespace bf {
namespace {

// The last few pieces are rarely placed, and the last few moves are solved at once.
constexpr int kQuickPieces = 8;
constexpr double kFewestMoves = 2.5;
// Four colours start far apart, and search hardly improves the first pieces of each.
constexpr int kLonelyPieces = 2;
constexpr double kLonelyShare = 0.15;
constexpr double kUsedShare = 0.5;  // Of its time, by a search that stops once its move is clear.
constexpr double kMostOfRemaining = 0.8;
constexpr double kOverhead = 0.001;  // Seconds that a move takes beyond its search.

}  // namespace

double Clock::allot(const Position& pos) const {
    const Color color = pos.turn();
    const int pieces = std::popcount(pos.hand(color)) + std::popcount(pos.doubles(color));
    double moves = std::max((pieces - kQuickPieces) * kUsedShare, kFewestMoves) * pos.colors() /
                   pos.info().players;
    if (moves_to_go > 0) moves = std::min<double>(moves, moves_to_go);
    const bool lonely = pos.large() && pos.pieces_placed(color) < kLonelyPieces;
    const double share = remaining / moves * (lonely ? kLonelyShare : 1);
    return std::max(std::min(share + increment, kMostOfRemaining * remaining) - kOverhead, 0.0);
}

}  // namespace bf
