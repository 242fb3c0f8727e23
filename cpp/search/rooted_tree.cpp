#include "search/rooted_tree.h"

#include <algorithm>
#include <bitset>
#include <cmath>
#include <functional>

#include "search/mirror.h"

namespace bf {
namespace {

// A solver node costs about this much less than a simulation.
constexpr double kSolverNodesPerNode = 6;
// When several candidates are wanted, one simulation in this many goes to them in turn.
constexpr int kShortlistEvery = 3;
constexpr int kSimulationsBetweenShortlists = 128;

std::vector<Move> without_logits(std::span<const RankedMove> ranked) {
    std::vector<Move> moves;
    moves.reserve(ranked.size());
    for (const RankedMove move : ranked) moves.push_back(move.move);
    return moves;
}

}  // namespace

bool RootedTree::resumes(const Position& pos, const Request& request) const {
    return request.resume && !moves_.empty() && pos == plan.root && request.moves == asked_moves_ &&
           request.table == plan.table;
}

bool RootedTree::plant(const Position& pos, const Request& request,
                       const std::function<std::vector<RankedMove>()>& rank, Tie tie,
                       const Hurry& hurry) {
    // Asking again about the same position starts afresh, so that the answer repeats. A tree that
    // only guesses at a side's moves is of no use to that side.
    const bool reusable = !moves_.empty() && !request.afresh &&
                          (request.resume || pos != plan.root) && !plan.guesses(pos) &&
                          request.table == plan.table;
    const Node* old = reusable ? tree.find(plan.root, pos) : nullptr;
    plan.root = pos;
    plan.table = request.table;
    moves_ = legal_moves_ = rank();

    asked_moves_ = request.moves;
    std::vector<Move> moves = asked_moves_.empty() ? without_logits(moves_) : asked_moves_;
    if (request.playing) moves = against_mirroring(pos, moves);
    std::bitset<std::size_t{kOrientations} * kCells> wanted;
    for (const Move move : moves) wanted.set(move.bits);
    all_moves_ =
        std::erase_if(moves_, [&](RankedMove move) { return !wanted[move.move.bits]; }) == 0;

    Random random(request.seed ^ pos.key());
    if (plan.params.noise > 0) add_gumbel_noise(moves_, plan.params.noise, random);
    if (request.playing) save_the_single_square(pos, moves_);
    offer_tie(pos, tie, moves_);
    keep_best(moves_, moves_.size());
    if (asked_moves_.empty()) drop_twins(pos, moves_);
    for (RankedMove& move : moves_) move.logit *= plan.params.root_power;
    regrow(old, hurry);
    return old != nullptr;
}

void RootedTree::start_from(const PerSide<float>& utilities) const {
    if (tree.root().visits != 0) return;
    tree.root().own_value = utilities[plan.root.side_to_move()];
    tree.root().visits = 1;
}

void RootedTree::regrow(const Node* old, const Hurry& hurry) {
    tree.restart();
    adopt(tree, tree.root(), moves_, all_moves_);
    if (old != nullptr) tree.graft(*old, hurry);
}

Solved RootedTree::solve(Endgame& endgame, const Request& request,
                         const OutOfTime& out_of_time) const {
    const Position& pos = plan.root;
    int total = 0;
    for (Color color{}; color < pos.colors(); ++color) total += count_moves(pos, color);
    if (static_cast<float>(total) > plan.params.solver_moves) return {};

    const double share = plan.params.solver_share;
    const double budget = static_cast<double>(request.nodes) * share * kSolverNodesPerNode;
    Solved solved;
    solved.moves = endgame.solve(
        pos, without_logits(moves_), request.playing ? 1 : request.top, [&](std::uint64_t nodes) {
            return static_cast<double>(nodes) > budget || out_of_time(share);
        });
    solved.nodes =
        static_cast<std::uint64_t>(static_cast<double>(endgame.nodes()) / kSolverNodesPerNode);
    return solved;
}

Node* RootedTree::owed(const Request& request, std::uint64_t count,
                       std::vector<Node*>& shortlist) const {
    if (request.spread == 1) return nullptr;
    if (shortlist.empty() || count % kSimulationsBetweenShortlists == 0) {
        shortlist = best_children(tree, tree.root(), request.spread);
    }
    if (count % kShortlistEvery != 1) return nullptr;
    return shortlist[count / kShortlistEvery % shortlist.size()];
}

bool RootedTree::exhausted() const {
    return std::ranges::all_of(tree.children(tree.root()), std::mem_fn(&Node::proven));
}

Report RootedTree::report(const Request& request, const Solved& solved, std::uint64_t nodes,
                          const std::function<Tally(const Node&)>& tally) const {
    Report report;
    report.final = !solved.moves.empty() || exhausted();
    report.nodes =
        std::clamp<std::uint64_t>(std::min(nodes, request.nodes) + solved.nodes, 1, request.nodes);
    // The solver has no visits, so its best moves share all its nodes.
    const auto is_best = [&](const SolvedMove& move) {
        return move.value == solved.moves.front().value;
    };
    const auto best_count =
        static_cast<std::uint64_t>(std::ranges::count_if(solved.moves, is_best));
    for (const SolvedMove& move : solved.moves) {
        const auto visits = static_cast<std::uint32_t>(
            is_best(move) ? std::clamp<std::uint64_t>(report.nodes / best_count, 1, 1U << 31) : 0);
        report.candidates.push_back(
            Tally(plan, Forecast::certain(move.scores)).candidate(move.line, visits, true));
        if (is_best(move)) report.visits.emplace_back(move.line.front(), visits);
    }
    if (solved.moves.empty()) {
        for (const Node* child : best_children(tree, tree.root(), request.top)) {
            if (request.playing && child->visits == 0 && !report.candidates.empty()) break;
            const Tally found =
                child->proven() ? Tally(plan, proven_forecast(*child)) : tally(*child);
            // With more sides the tree's proofs assume selfish opponents, which is not what
            // "proven" promises.
            const bool proven = child->proven() && plan.root.info().sides <= 2;
            report.candidates.push_back(
                found.candidate(principal_line(tree, *child), child->visits, proven));
        }
        const float best = best_children(tree, tree.root(), 1).front()->value;
        for (const Node& child : tree.children(tree.root())) {
            if (report.final && child.value < best) continue;  // Proven to be worse.
            if (child.visits != 0) report.visits.emplace_back(child.move, child.visits);
        }
    }
    add_priors_and_twins(report);
    return report;
}

void RootedTree::add_priors_and_twins(Report& report) const {
    const float highest = std::ranges::max(legal_moves_, {}, &RankedMove::logit).logit;
    float sum = 0;
    for (const RankedMove move : legal_moves_) sum += std::exp(move.logit - highest);
    const auto symmetries = asked_moves_.empty() ? symmetries_of(plan.root) : std::vector<int>();
    for (Candidate& candidate : report.candidates) {
        const Move move = candidate.line.front();
        const float logit = std::ranges::find(legal_moves_, move, &RankedMove::move)->logit;
        candidate.prior = std::exp(logit - highest) / sum;
        candidate.twins = twins_of(plan.root, symmetries, move);
    }
    for (std::size_t i = report.visits.size(); i-- > 0;) {
        const std::vector<Move> twins = twins_of(plan.root, symmetries, report.visits[i].first);
        const double share = report.visits[i].second /= static_cast<double>(1 + twins.size());
        for (const Move twin : twins) report.visits.emplace_back(twin, share);
    }
}

}  // namespace bf
