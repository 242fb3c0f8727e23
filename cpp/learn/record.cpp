#include "learn/record.h"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "movegen/moves.h"
#include "rules/legality.h"

namespace bf {
namespace {

bool is_sound(const Position& pos, const Ply& ply) {
    const auto legal = [&](Move move) {
        return move.orientation() < kOrientations && is_legal(pos, pos.turn(), move);
    };
    const auto moderate = [](float value) { return std::abs(value) < 1000; };
    const auto known = [](Kind kind) { return static_cast<std::size_t>(kind) < kKindNames.size(); };
    return ply.color == pos.turn() && legal(ply.played) && ply.source <= Ply::kExample &&
           std::ranges::all_of(ply.table, known) &&
           std::ranges::count(std::span(ply.table).first(pos.info().sides), Kind::kEngine) > 0 &&
           ply.candidate_count <= kCandidates &&
           std::all_of(ply.candidates.begin(), ply.candidates.begin() + ply.candidate_count,
                       legal) &&
           std::all_of(ply.utilities.begin(), ply.utilities.end(), moderate) &&
           std::all_of(ply.squares_left.begin(), ply.squares_left.end(), moderate) &&
           std::all_of(ply.bonus.begin(), ply.bonus.end(), moderate);
}

}  // namespace

void check_games(Rules rules, std::span<const Ply> plies) {
    while (!plies.empty()) {
        const std::size_t length = plies.front().after + 1U;
        Position pos(rules);
        for (std::size_t i = 0; i < length; ++i) {
            if (length > plies.size() || plies[i].before != i || plies[i].after != length - 1 - i ||
                !is_sound(pos, plies[i])) {
                throw std::invalid_argument("damaged self-play games");
            }
            play(pos, plies[i].played);
        }
        plies = plies.subspan(length);
    }
}

}  // namespace bf
