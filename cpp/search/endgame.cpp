#include "search/endgame.h"

#include <algorithm>

#include "rules/scoring.h"

namespace bf {
namespace {

constexpr int kPerPlace = 1024;  // More than any margin.
constexpr int kInfinity = 30000;
constexpr int kNodesBetweenChecks = 64;

// An upper bound on the points that `color` can still gain.
int most_to_gain(const Position& pos, Color color, const Reach& region) {
    const int fitting = total_size(region.pieces) + total_size(region.pieces & pos.doubles(color));
    const int squares = std::min(fitting, region.squares.count());
    if (squares == 0 || squares < pos.squares_left(color) || !pos.rules().counts_bonus())
        return squares;
    return squares + (has(pos.hand(color), kMonomino) ? kMaxBonus : kAllPlacedBonus);
}

// Equal for all positions that leave a colour the same puzzle.
std::uint64_t region_key(const Position& pos, Color color, const Reach& region) {
    std::uint64_t key = mix(std::uint64_t{pos.hand(color)} << 32 | pos.doubles(color));
    key += (pos.pieces_placed(color) == 0 ? 1 : 0) + (pos.rules().counts_bonus() ? 2 : 0);
    for (int i = 0; i < Bitboard::kWords; ++i) {
        key = mix(key ^ region.squares.words[i]);
        key = mix(key + (region.squares.words[i] & pos.anchors(color).words[i]));
    }
    return key;
}

}  // namespace

std::vector<SolvedMove> Endgame::solve(const Position& pos, std::span<const Move> moves, int top,
                                       const GiveUp& give_up) {
    give_up_ = &give_up;
    given_up_ = false;
    nodes_ = 0;
    side_ = pos.side_to_move();
    std::vector<SolvedMove> best;
    for (const Move move : moves) {
        const Position child = after(pos, move);
        const int bar = std::ssize(best) < top ? -kInfinity : best.back().value;
        if (bar > -kInfinity && search(child, bar, bar + 1) <= bar) continue;
        const int found = search(child, bar, kInfinity);
        const auto worse = std::find_if(
            best.begin(), best.end(), [&](const SolvedMove& other) { return other.value < found; });
        best.insert(worse, {found, {move}, {}});
        if (std::ssize(best) > top) best.pop_back();
    }
    for (SolvedMove& solved : best) follow(after(pos, solved.line.front()), solved);
    if (given_up_) best.clear();
    return best;
}

// Extends the line with moves that keep its value.
void Endgame::follow(Position pos, SolvedMove& solved) {
    while (!pos.over() && !given_up_) {
        const Outlook outlook = survey(pos);
        const std::size_t first =
            push_moves(pos, pos.turn(), outlook.contested,
                       outlook.forced != kNoMove ? outlook.forced : recall(pos.key() + side_).move);
        std::size_t i = first;
        while (i + 1 < stack_.size() && search(after(pos, stack_[i].move), solved.value - 1,
                                               solved.value + 1) != solved.value) {
            ++i;
        }
        solved.line.push_back(stack_[i].move);
        play(pos, stack_[i].move);
        stack_.resize(first);
    }
    solved.scores = scores(pos);
}

int Endgame::search(const Position& pos, int alpha, int beta) {
    if (pos.over()) return value(pos, scores(pos), scores(pos));
    if (!spend()) return 0;
    Entry entry = recall(pos.key() + side_);
    const auto settled = [&] {
        return entry.lower >= beta || entry.upper <= alpha || entry.lower == entry.upper;
    };
    if (settled()) return entry.lower >= beta ? entry.lower : entry.upper;

    const Outlook outlook = survey(pos);
    const auto narrow = [&](int lower, int upper) {
        entry.lower = static_cast<std::int16_t>(std::max<int>(entry.lower, lower));
        entry.upper = static_cast<std::int16_t>(std::min<int>(entry.upper, upper));
    };
    narrow(value(pos, outlook.least, outlook.most), value(pos, outlook.most, outlook.least));
    if (!settled()) {
        // From here on values are the mover's, so that one loop serves both kinds of node.
        const int sign = pos.side_to_move() == side_ ? 1 : -1;
        const int low = sign > 0 ? std::max<int>(alpha, entry.lower - 1)
                                 : -std::min<int>(beta, entry.upper + 1);
        const int high =
            sign > 0 ? std::min<int>(beta, entry.upper) : -std::max<int>(alpha, entry.lower);
        const auto probe = [&](const Position& child, int a, int b) {
            return sign > 0 ? search(child, a, b) : -search(child, -b, -a);
        };
        const bool forced = outlook.forced != kNoMove;
        const std::size_t first =
            push_moves(pos, pos.turn(), outlook.contested, forced ? outlook.forced : entry.move);
        const std::size_t end = forced ? first + 1 : stack_.size();
        int best = -kInfinity;
        for (std::size_t i = first; i < end && best < high; ++i) {
            const Position child = after(pos, stack_[i].move);
            const int bar = std::max(low, best);
            int found = probe(child, bar, i == first ? high : bar + 1);
            if (i != first && found > bar && found < high) found = probe(child, found - 1, high);
            if (found > best) {
                best = found;
                entry.move = stack_[i].move;
            }
        }
        stack_.resize(first);
        const int at_least = best > low ? best : -kInfinity;
        const int at_most = best < high ? best : kInfinity;
        narrow(sign > 0 ? at_least : -at_most, sign > 0 ? at_most : -at_least);
    }
    if (!given_up_) table_.slot(entry.key) = entry;
    return entry.lower >= beta ? entry.lower : entry.upper;
}

Endgame::Outlook Endgame::survey(const Position& pos) {
    PerColor<Reach> regions{};
    for (Color color{}; color < pos.colors(); ++color) {
        if (!pos.retired(color)) regions[color] = reach(pos, color);
    }
    Outlook outlook{scores(pos), scores(pos), {}, kNoMove};
    for (Color color{}; color < pos.colors(); ++color) {
        if (regions[color].pieces == 0) continue;
        Bitboard others{};
        for (Color other{}; other < pos.colors(); ++other) {
            if (other != color) others |= regions[other].squares;
        }
        if (color == pos.turn()) outlook.contested = others;
        // The shared colour's score is ignored, and its pace decides who moves it: no puzzle.
        if ((others & regions[color].squares).any() || pos.info().side_of[color] == kNoSide) {
            outlook.most[color] += most_to_gain(pos, color, regions[color]);
            continue;
        }
        const Entry puzzle = alone(pos, color, regions[color]);
        outlook.most[color] = outlook.least[color] += puzzle.lower;
        if (color == pos.turn()) outlook.forced = puzzle.move;
    }
    return outlook;
}

// The most that a colour gains in a region of its own, as `lower`, and the move to start with.
Endgame::Entry Endgame::alone(const Position& pos, Color color, const Reach& region) {
    Entry entry = recall(region_key(pos, color, region));
    if (entry.move != kNoMove) return entry;
    entry.lower = 0;
    const int bound = most_to_gain(pos, color, region);
    const std::size_t first = push_moves(pos, color, {}, kNoMove);
    for (std::size_t i = first; i < stack_.size() && entry.lower < bound && spend(); ++i) {
        Position child = pos;
        child.place(color, stack_[i].move);
        const Reach rest = reach(child, color);
        int gain = child.score(color) - pos.score(color);
        if (gain + most_to_gain(child, color, rest) <= entry.lower) continue;
        if (rest.pieces != 0) gain += alone(child, color, rest).lower;
        if (gain > entry.lower) {
            entry.lower = static_cast<std::int16_t>(gain);
            entry.move = stack_[i].move;
        }
    }
    stack_.resize(first);
    if (!given_up_) table_.slot(entry.key) = entry;
    return entry;
}

// Appends the colour's moves to the stack, likeliest first, and returns where they start.
std::size_t Endgame::push_moves(const Position& pos, Color color, const Bitboard& contested,
                                Move first) {
    Bitboard rival_anchors{};
    for (Color other{}; other < pos.colors(); ++other) {
        if (other != color && !pos.retired(other)) rival_anchors |= pos.anchors(other);
    }
    rival_anchors &= contested;
    const std::size_t start = stack_.size();
    for (const Move move : moves_.generate(pos, color)) {
        int rank = move == first ? 1000 : 0;
        for (const Point square : kShapes[move.orientation()]) {
            const Cell cell = move.origin() + pos.geometry().offset(square);
            rank += 1 + (contested.test(cell) ? 2 : 0) + (rival_anchors.test(cell) ? 3 : 0);
        }
        stack_.push_back({rank << 16 | move.bits, move});
    }
    std::sort(stack_.begin() + static_cast<std::ptrdiff_t>(start), stack_.end(),
              [](OrderedMove a, OrderedMove b) { return a.rank > b.rank; });
    return start;
}

// The value if the root's side ends on `ours` and the others on `theirs`.
int Endgame::value(const Position& pos, const PerColor<int>& ours,
                   const PerColor<int>& theirs) const {
    const int own = side_totals(pos.info(), ours)[side_];
    const PerSide<int> totals = side_totals(pos.info(), theirs);
    if (pos.info().sides == 1) return own;
    int sum = 0;
    for (Side other{}; other < pos.info().sides; ++other) {
        const int lead = other == side_ ? 0 : own - totals[other];
        sum += lead + kPerPlace * std::clamp(lead, -1, 1);
    }
    return sum;
}

Endgame::Entry Endgame::recall(std::uint64_t key) const {
    const Entry& entry = table_.slot(key);
    if (entry.key == key && entry.generation == generation_) return entry;
    return {key, -kInfinity, kInfinity, kNoMove, generation_};
}

bool Endgame::spend() {
    if (!given_up_ && ++nodes_ % kNodesBetweenChecks == 0) given_up_ = (*give_up_)(nodes_);
    return !given_up_;
}

}  // namespace bf
