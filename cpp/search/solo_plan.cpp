#include "search/solo_plan.h"

#include <algorithm>

#include "movegen/moves.h"
#include "rules/legality.h"

namespace bf::solo {
namespace {

constexpr int kClockwise = 5;  // See transform().

}  // namespace

Line replay(const Position& start, std::span<const Placement> wanted) {
    Line line{start, {}};
    Plan pending(wanted.begin(), wanted.end());
    for (std::size_t before = 0; before != pending.size();) {
        before = pending.size();
        Plan refused;
        for (const Placement& placement : pending) {
            const bool legal = is_legal(line.end, placement.color, placement.move);
            if (legal) line.end.place(placement.color, placement.move);
            (legal ? line.plan : refused).push_back(placement);
        }
        pending = std::move(refused);
    }
    line.end.set_turn(start.turn());
    skip_blocked(line.end);
    return line;
}

Line play_in_turn(const Position& start, Plan plan) {
    std::ranges::stable_partition(plan, [](Placement p) { return piece_of(p.move) != kMonomino; });
    Line line{start, {}};
    while (!line.end.over()) {
        const auto next = std::ranges::find_if(plan, [&](Placement p) {
            return p.color == line.end.turn() && is_legal(line.end, p.color, p.move);
        });
        if (next == plan.end()) break;
        play(line.end, next->move);
        line.plan.push_back(*next);
        plan.erase(next);
    }
    return line;
}

Placement quarter_turn(const Geometry& geometry, Placement placement) {
    return {(placement.color + 1) % kMaxColors, geometry.transformed(placement.move, kClockwise)};
}

bool is_symmetric(const Position& pos) {
    const Geometry& geometry = pos.geometry();
    for (Color color = 0; color < kMaxColors; ++color) {
        Bitboard turned{};
        pos.cells(color).for_each([&](Cell cell) {
            turned.set(geometry.cell(geometry.transformed(geometry.point(cell), kClockwise)));
        });
        const Color next = pos.next(color);
        if (turned != pos.cells(next) || pos.hand(color) != pos.hand(next)) return false;
    }
    return true;
}

}  // namespace bf::solo
