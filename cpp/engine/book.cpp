#include "engine/book.h"

#include <algorithm>

#include "search/ranking.h"
#include "text/moves.h"

namespace bf {
namespace {

constexpr int kOpeningPieces = 2;
// An opening move that is this many points worse is drawn e times less often.
constexpr float kOpeningTemperature = 0.5F;
// From blue's corner. Their mirror images are worse, because the turn goes clockwise.
constexpr std::string_view kLines[][kOpeningPieces] = {
    {"a20,b20,b19,b18,c18", "d17,d16,e16,e15,f15"},
    {"a20,a19,b19,b18,c18", "d17,e17,e16,e15,f15"},
};

}  // namespace

std::vector<Move> book_moves(const Position& pos) {
    const Color own = pos.turn();
    if (pos.rules().variant != Variant::kClassic || own < kRed || !is_opening(pos)) return {};
    for (Color color{}; color < pos.colors(); ++color) {
        if (pos.pieces_placed(color) > kOpeningPieces) return {};
    }
    const Geometry& geometry = pos.geometry();
    std::vector<Move> moves;
    for (const auto& line : kLines) {
        for (const int symmetry : kQuarterTurns) {
            const auto turned = [&](int index) {
                const auto [orientation, origin] = read_move(line[index]);
                return geometry.transformed(Move::at(orientation, geometry.cell(origin)), symmetry);
            };
            const int placed = pos.pieces_placed(own);
            if (placed > 0 && pos.cells(own) != geometry.body(turned(0))) continue;
            if (!objection(pos, own, Placement::of(pos, turned(placed))))
                moves.push_back(turned(placed));
        }
    }
    return moves;
}

Move book_move(const Position& pos, std::uint64_t seed) {
    const std::vector<Move> moves = book_moves(pos);
    return moves.empty() ? kNoMove
                         : moves[Random(seed ^ pos.key()).below(static_cast<int>(moves.size()))];
}

bool is_opening(const Position& pos) { return pos.pieces_placed(pos.turn()) < kOpeningPieces; }

void vary_opening(const Position& pos, std::span<Candidate> candidates, std::uint64_t seed) {
    std::vector<RankedMove> moves;
    for (const Candidate& candidate : candidates) {
        const Standings standings(pos.rules(), Forecast::expecting(candidate.scores));
        moves.push_back({standings.margin(pos.side_to_move()), candidate.line.front()});
    }
    Random random(mix(seed) ^ pos.key());
    const Move drawn = draw_move(moves, kOpeningTemperature, random);
    const auto chosen =
        candidates.begin() + (std::ranges::find(moves, drawn, &RankedMove::move) - moves.begin());
    std::rotate(candidates.begin(), chosen, chosen + 1);
}

}  // namespace bf
