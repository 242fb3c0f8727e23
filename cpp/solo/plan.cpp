#include "solo/plan.h"

#include <algorithm>

#include "movegen/moves.h"
#include "rules/legality.h"

namespace bf::solo {

Line replay(const Position& start, std::span<const Turn> wanted) {
    Line line{start, {}};
    Plan pending(wanted.begin(), wanted.end());
    for (std::size_t before = 0; before != pending.size();) {
        before = pending.size();
        Plan refused;
        for (const Turn& placement : pending) {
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
    Line line{start, {}};
    while (!line.end.over()) {
        const auto next = std::ranges::find_if(plan, [&](Turn p) {
            return p.color == line.end.turn() && is_legal(line.end, p.color, p.move);
        });
        if (next == plan.end()) break;
        play(line.end, next->move);
        line.plan.push_back(*next);
        plan.erase(next);
    }
    return line;
}

}  // namespace bf::solo
