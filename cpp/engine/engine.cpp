#include "engine/engine.h"

#include <algorithm>
#include <random>
#include <stdexcept>

#include "engine/book.h"
#include "engine/levels.h"
#include "engine/shipped.h"

namespace bf {
namespace {

// An opening is drawn from up to this many moves, each with at least so many nodes.
constexpr std::uint64_t kMostOpenings = 8;
constexpr std::uint64_t kNodesAnOpening = 8;

// Only a real search, well into the game, may find it hopeless.
constexpr float kHopelessChance = 0.01F;
constexpr std::uint64_t kTrustedNodes = 1000;
constexpr int kTrustedPieces = 6;

// With more than two sides, places still count when the win is gone.
bool is_hopeless(const Position& pos, const Report& report) {
    int placed = 0;
    for (Color color{}; color < pos.colors(); ++color) placed += pos.pieces_placed(color);
    const Candidate& best = report.candidates.front();
    const bool trusted =
        best.proven || (placed >= kTrustedPieces * pos.colors() && report.nodes >= kTrustedNodes);
    return pos.info().sides == 2 && trusted &&
           best.win_chances[pos.side_to_move()] < kHopelessChance;
}

}  // namespace

Engine::Engine(Settings settings) : settings_(std::move(settings)) {
    if (settings_.threads < 1 || settings_.threads > kMostThreads) {
        throw std::invalid_argument("threads must be from 1 to 256");
    }
    if (settings_.memory < Search::kSmallestMemory)
        throw std::invalid_argument("memory must be at least 4 MB");
}

NetworkFile Engine::network_for(Variant variant) const {
    if (!settings_.network) return shipped_network(variant);
    settings_.network->require(variant);
    return *settings_.network;
}

std::uint64_t Engine::seed() const {
    if (settings_.seed) return *settings_.seed;
    std::random_device device;
    return std::uint64_t{device()} << 32 | device();
}

Report Engine::think(const Query& query, const Search::Cancelled& cancelled, Slice slice) {
    if (query.purpose != Query::kPlay && query.history.position().over()) return {.final = true};
    Question question(query, settings_.tuning, seed(), slice);
    const bool puzzle = question.request.playing && question.pos.info().sides == 1;
    return puzzle ? solve_puzzle(query, question, cancelled) : search(query, question, cancelled);
}

Report Engine::search(const Query& query, Question& question, const Search::Cancelled& cancelled) {
    const Position& pos = question.pos;
    Params& params = question.params;
    Request& request = question.request;
    const NetworkFile file = network_for(pos.rules().variant);
    params.sharpening = file.sharpening_for(pos.rules().variant);
    if (!search_ || network_ != file.weights) {
        search_.reset();  // Frees the old tree before the new one is made.
        reader_.reset();
        search_ = std::make_unique<Search>(file.weights, settings_.threads, settings_.memory);
        network_ = file.weights;
    }

    // An analysis takes every side to play well, so that it depends on the position alone.
    const bool expert =
        request.playing && query.level().value_or(kHighestLevel) >= kFirstExpertLevel;
    // The opening is played before the rivals have shown their kinds. What suits engines then does
    // as well as anything against the others, but not the other way round.
    if (expert && !is_opening(pos) && network_ && network_->league && pos.info().sides > 2) {
        if (!reader_) reader_ = std::make_unique<TableReader>(network_);
        const Stopwatch reading(params.cpu_clock != 0);
        request.table = reader_->read(query.history.start, query.history.turns, pos.side_to_move());
        request.seconds -= reading.seconds();
    }
    if (expert && settings_.book && request.moves.empty()) {
        if (const Move move = book_move(pos, request.seed); move != kNoMove) request.moves = {move};
    }
    const bool varied = request.playing && query.level() && settings_.book && is_opening(pos);
    if (varied) {
        request.spread = static_cast<int>(
            std::clamp<std::uint64_t>(request.nodes / kNodesAnOpening, 1, kMostOpenings));
        request.top = std::max(request.top, request.spread);
    }

    Report report = search_->run(pos, params, request, cancelled);
    std::vector<Candidate>& found = report.candidates;
    if (varied) {
        vary_opening(pos,
                     std::span(found).first(std::min<std::size_t>(found.size(), request.spread)),
                     request.seed);
        found.resize(std::min<std::size_t>(found.size(), query.top));
    }
    question.total(report);
    report.final = report.final || cancelled();
    report.hopeless = is_hopeless(pos, report);
    return report;
}

Report Engine::solve_puzzle(const Query& query, const Question& question,
                            const Search::Cancelled& cancelled) {
    if (!query.moves.empty())
        throw std::invalid_argument("the puzzle's solver cannot be kept to some moves");
    const Stopwatch stopwatch(false);
    solo::Task task =
        puzzle_task(question.pos, {.nodes = query.limits.nodes, .level = query.level()});
    task.seconds = question.request.seconds;
    task.seed = question.request.seed;
    task.threads = settings_.threads;
    task.stop = cancelled;
    // Going on from the last solution keeps hints steady, but a level may build only on its own.
    if (!query.level() || query.level() == plan_level_) task.previous = plan_;
    const solo::Solution solution = solo::solve(task);
    plan_ = solution.line.plan;
    plan_level_ = query.level();

    Candidate best{};
    int left = 0;
    for (const Turn turn : plan_) best.line.push_back(turn.move);
    for (Color color{}; color < kMaxColors; ++color) {
        best.scores[color] = static_cast<float>(solution.line.end.score(color));
        left += solution.line.end.squares_left(color);
    }
    best.win_chances[0] = left == 0 ? 1 : 0;
    best.proven = left == solution.lower_bound;
    return {.candidates = {best},
            .visits = {{best.line.front(), 1}},
            .nodes = solution.nodes,
            .seconds = stopwatch.seconds(),
            .final = true,
            .hopeless = solution.lower_bound > 0};
}

Signature sign(Engine& engine, Rules rules, const Limits& limits,
               const Search::Cancelled& cancelled) {
    constexpr int kRounds = 8;
    Signature signature{};
    Position pos(rules);
    for (int i = 0; i < kRounds * pos.colors() && !pos.over() && !cancelled(); ++i) {
        const Report report =
            engine.think({{pos, {}, pos.turn()}, Query::kAnalyse, limits}, cancelled);
        const Candidate& best = report.candidates.front();
        const std::uint64_t found = std::uint64_t{best.visits} << 16 | best.line.front().bits;
        signature.hash = static_cast<std::uint32_t>(mix(mix(signature.hash) + found));
        signature.nodes += report.nodes;
        signature.seconds += report.seconds;
        play(pos, best.line.front());
    }
    return signature;
}

}  // namespace bf
