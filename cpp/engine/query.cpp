#include "engine/query.h"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "engine/levels.h"
#include "movegen/moves.h"
#include "search/mirror.h"

namespace bf {
namespace {

// Without a level, just enough for games to differ from seed to seed.
constexpr float kUsualNoise = 0.2F;
// On a clock for the whole game, time that is saved serves later moves, so a search stops sooner.
constexpr float kThriftyCatchUp = 0.25F;
constexpr float kThriftyPatience = 64;
// Copying becomes a habit, and no coincidence, with this many pieces.
constexpr int kCopiedPieces = 3;
constexpr double kPuzzleNodesAtLevel0 = 2000;  // Each level doubles it.

void leave_out_the_copy(const Position& pos, std::vector<Move>& moves) {
    const Move copy = copying_move(pos);
    if (copy == kNoMove || pos.pieces_placed(pos.turn()) + 1 < kCopiedPieces) return;
    if (moves.empty()) {
        MoveList list;
        const std::span<const Move> legal = list.generate(pos);
        moves.assign(legal.begin(), legal.end());
    }
    if (moves.size() > 1) std::erase(moves, copy);
}

}  // namespace

void Limits::check() const {
    const auto require = [](bool holds, const char* message) {
        if (!holds) throw std::invalid_argument(message);
    };
    const auto is_time = [](double time) { return std::isfinite(time) && time >= 0; };
    require(!seconds || (is_time(*seconds) && *seconds > 0),
            "time must be a positive, finite number of seconds");
    require(nodes != 0U, "nodes must be at least 1");
    require(!level || (*level >= 0 && *level <= kHighestLevel), "level must be from 0 to 9");
    require(!clock ||
                (is_time(clock->remaining) && is_time(clock->increment) && clock->moves_to_go >= 0),
            "a clock's seconds and moves must be finite, and not negative");
}

Position History::position() const {
    Position pos = start;
    pos.forget_last_moves();
    for (const auto [color, move] : turns) pos.place(color, move);
    hand_turn(pos, turn);
    return pos;
}

std::optional<double> Query::level() const {
    return limits.any() || purpose == kWatch ? limits.level : kDefaultLevel;
}

Question::Question(const Query& query, const Tuning& tuning, std::uint64_t seed, Slice slice)
    : pos(query.history.position()),
      params(Params::of(pos.rules().variant)),
      request{.top = query.top,
              .spread = query.spread ? query.top : 1,
              .playing = query.purpose == Query::kPlay,
              .resume = slice.earlier_nodes > 0,
              .moves = query.moves,
              .seed = seed},
      earlier_nodes_(slice.earlier_nodes),
      asked_(query.asked) {
    const Limits& limits = query.limits;
    limits.check();
    if (query.top < 1) throw std::invalid_argument("top must be at least 1");
    if (pos.over()) throw std::invalid_argument("the game is over: there is no move to play");
    request.seconds = limits.seconds.value_or(request.seconds);
    request.nodes = limits.nodes.value_or(request.nodes);
    params.noise = request.playing ? kUsualNoise : 0;
    if (const std::optional<double> number = query.level()) {
        const Level level = Level::at(*number);
        // Rounding by chance keeps the dial smooth where nodes are few.
        const double nodes = level.nodes + Random(~seed ^ pos.key()).uniform();
        request.nodes = std::min(request.nodes, static_cast<std::uint64_t>(nodes));
        if (request.playing) params.noise = static_cast<float>(level.noise);
        // A level must gain nothing from what was searched before.
        request.afresh = request.playing;
    }
    if (limits.clock) {
        request.seconds = std::min(request.seconds, limits.clock->allot(pos));
        if (limits.clock->moves_to_go == 0) {
            params.catch_up = kThriftyCatchUp;
            params.patience = kThriftyPatience;
        }
    }
    request.seconds -= query.asked.seconds();
    last_slice_ = request.seconds <= slice.seconds;
    request.seconds = std::min(request.seconds, slice.seconds);
    request.nodes -= std::min(earlier_nodes_, request.nodes - 1);
    if (query.avoid_copying) leave_out_the_copy(pos, request.moves);
    for (const auto& [name, value] : tuning) params.set(name, value);
}

void Question::total(Report& report) const {
    report.final = report.final || last_slice_ || report.nodes == request.nodes;
    report.nodes += earlier_nodes_;
    if (request.resume) report.seconds = asked_.seconds();
}

solo::Task puzzle_task(const Position& pos, const Limits& limits) {
    limits.check();
    solo::Task task;
    task.start = pos;
    task.seconds = limits.seconds.value_or(task.seconds);
    task.nodes = limits.nodes.value_or(task.nodes);
    if (limits.level) {
        task.nodes = std::min(task.nodes, static_cast<std::uint64_t>(kPuzzleNodesAtLevel0 *
                                                                     std::exp2(*limits.level)));
    }
    return task;
}

}  // namespace bf
