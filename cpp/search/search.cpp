#include "search/search.h"

#include <algorithm>
#include <future>
#include <thread>

#include "eval/layers.h"
#include "search/helpers.h"
#include "search/mirror.h"
#include "search/root.h"

namespace bf {
namespace {

// Shares of the memory limit. The workers' scratch space comes out of the tree's.
constexpr std::size_t kTreeEighths = 6;
constexpr std::size_t kTableShare = 16;
constexpr std::size_t kWorkerBytes = sizeof(Activations) + (200 << 10);  // With lists and stack.
constexpr std::size_t kLargestCache = std::size_t{64} << 20;

constexpr int kSimulationsBetweenChecks = 8;
constexpr int kSimulationsBetweenRankings = 128;
// When several candidates are wanted, one simulation in this many goes to them in turn.
constexpr int kShortlistEvery = 3;
// A solver node costs about this much less than a simulation.
constexpr double kSolverNodesPerNode = 6;
// The runner-up is assumed to get at most this share of the remaining simulations.
constexpr double kCatchUpShare = 0.6;

// How many of `threads` there is memory for, with at least a quarter left for the tree.
int affordable(int threads, std::size_t memory) {
    return static_cast<int>(std::min<std::size_t>(threads, memory / 2 / kWorkerBytes));
}

// Counts the threads that are searching in this process. When they outnumber the cores, each gives
// way often; otherwise one could wait through all the others' time slices to notice its deadline.
class Crowd {
  public:
    Crowd() { ++threads_; }
    ~Crowd() { --threads_; }
    Crowd(const Crowd&) = delete;
    Crowd& operator=(const Crowd&) = delete;

    static void give_way() {
        static const unsigned cores = std::thread::hardware_concurrency();
        if (threads_.load(std::memory_order_relaxed) > cores) std::this_thread::yield();
    }

  private:
    static inline std::atomic<unsigned> threads_ = 0;
};

}  // namespace

struct Search::Job {
    const Request& request;
    const Cancelled& cancelled;
    Stopwatch stopwatch;
    std::vector<SolvedMove> solved = {};
    std::uint64_t solver_nodes = 0;
    bool solver_tried = false;
    std::atomic<bool> done = false;
    alignas(64) std::atomic<std::uint64_t> nodes = 0;

    [[nodiscard]] bool out_of_time(double share = 1) const {
        return cancelled() || stopwatch.seconds() >= share * request.seconds;
    }
};

Search::Search(const Network& network, int threads, std::size_t memory)
    : tree_(memory / 8 * kTreeEighths - affordable(threads, memory) * kWorkerBytes),
      cache_(std::min(memory / kTableShare, kLargestCache)),
      endgame_(memory / kTableShare) {
    threads = affordable(threads, memory);
    plan_.threaded = threads > 1;
    for (int i = 0; i < threads; ++i) {
        workers_.emplace_back(new Worker{
            Walker(tree_, cache_, cache_.cursor(i, threads), plan_, make_evaluator(network)), {}});
    }
}

Report Search::run(const Position& pos, const Params& params, const Request& request,
                   const Cancelled& cancelled) {
    Job job{request, cancelled, Stopwatch(params.cpu_clock != 0)};
    plan_.params = params;
    if (!request.resume || root_moves_.empty() || pos != plan_.root ||
        request.moves != asked_moves_) {
        plant(pos, job);
    }
    while (!job.done) {
        if (tree_.full()) regrow(&tree_.root(), job);
        run_threads(job);
        if (job.out_of_time()) job.done = true;  // Helpers may have filled the tree unchecked.
    }

    Report report;
    for (const SolvedMove& solved : job.solved) {
        Tally tally;
        tally.add(plan_, Forecast::certain(solved.scores));
        report.candidates.push_back(tally.candidate(solved.line, 0, true));
    }
    if (job.solved.empty()) {
        // With more sides the tree's proofs assume selfish opponents, which is not what "proven"
        // promises.
        for (const Node* child : best_children(tree_, tree_.root(), request.top)) {
            if (request.playing && child->visits == 0 && !report.candidates.empty()) break;
            report.candidates.push_back(describe(*child, pos.info().sides <= 2));
        }
    }
    report.final = !job.solved.empty() || exhausted();
    report.nodes =
        std::min(job.nodes.load(), request.nodes) +
        static_cast<std::uint64_t>(static_cast<double>(job.solver_nodes) / kSolverNodesPerNode);
    report.nodes = std::clamp<std::uint64_t>(report.nodes, 1, request.nodes);
    report.seconds = job.stopwatch.seconds();
    return report;
}

// Makes `pos` the root, keeping what the tree knows about it.
void Search::plant(const Position& pos, Job& job) {
    const Request& request = job.request;
    // Asking again about the same position starts afresh, so that the answer repeats. A tree that
    // only guesses at a side's moves is of no use to that side.
    const bool guessing = plan_.params.rival_temperature > 0;
    const bool reusable = !root_moves_.empty() && (request.resume || pos != plan_.root) &&
                          (!guessing || pos.side_to_move() == plan_.root.side_to_move());
    const Node* old = reusable ? tree_.find(plan_.root, pos) : nullptr;
    if (old == nullptr) endgame_.forget();
    plan_.root = pos;

    Walker& walker = workers_.front()->walker;
    const std::span<const Move> legal = walker.legal_moves(pos);
    std::vector<Move> moves = asked_moves_ = request.moves;
    if (moves.empty()) moves.assign(legal.begin(), legal.end());
    if (request.playing) moves = against_mirroring(pos, moves);
    all_moves_ = moves.size() == legal.size();

    root_moves_ = walker.rank(pos, moves);
    Random random(request.seed ^ pos.key());
    if (plan_.params.noise > 0) add_gumbel_noise(root_moves_, plan_.params.noise, random);
    if (request.playing) save_the_single_square(pos, root_moves_);
    if ((!request.playing || request.nodes > 1) && walker.ties(pos)) {
        put_first(copying_move(pos), root_moves_);
    }
    keep_best(root_moves_, root_moves_.size());
    if (request.moves.empty()) drop_twins(pos, root_moves_);
    for (const auto& worker : workers_) worker->tallies.assign(root_moves_.size(), {});
    regrow(old, job);
    if (tree_.root().visits == 0) {
        tree_.root().own_value = plan_.utilities(walker.forecast(pos))[pos.side_to_move()];
        tree_.root().visits = 1;
    }
}

void Search::regrow(const Node* old, Job& job) {
    tree_.restart();
    workers_.front()->walker.adopt(tree_.root(), root_moves_, all_moves_);
    if (old != nullptr) tree_.graft(*old, [&] { return job.out_of_time(); });
}

// Returns when the job is done or the tree is full.
void Search::run_threads(Job& job) {
    std::vector<std::future<void>> helpers;
    try {
        helpers = start_helpers(
            static_cast<int>(workers_.size()), [&](int i) { work(*workers_[i], job, false); },
            [&] { return job.done || tree_.full() || job.out_of_time(); });
        if (!job.solver_tried) try_to_solve(job);
        work(*workers_.front(), job, true);
    } catch (...) {
        job.done = true;  // Or the helpers' futures would wait for ever.
        throw;
    }
    for (std::future<void>& helper : helpers) helper.get();
}

void Search::try_to_solve(Job& job) {
    job.solver_tried = true;
    const Position& pos = plan_.root;
    int total = 0;
    for (Color color{}; color < pos.colors(); ++color) total += count_moves(pos, color);
    if (static_cast<float>(total) > plan_.params.solver_moves) return;

    std::vector<Move> moves;
    moves.reserve(root_moves_.size());
    for (const RankedMove move : root_moves_) moves.push_back(move.move);
    const double share = plan_.params.solver_share;
    const double budget = static_cast<double>(job.request.nodes) * share * kSolverNodesPerNode;
    job.solved = endgame_.solve(pos, moves, job.request.spread(), [&](std::uint64_t nodes) {
        Crowd::give_way();
        return static_cast<double>(nodes) > budget || job.out_of_time(share);
    });
    job.solver_nodes = endgame_.nodes();
    if (!job.solved.empty()) job.done = true;
}

void Search::work(Worker& worker, Job& job, bool leader) {
    Node& root = tree_.root();
    const int top = job.request.spread();
    const Crowd crowd;
    std::vector<Node*> shortlist;
    for (std::uint64_t i = 0; !job.done.load(std::memory_order_relaxed) && !tree_.full(); ++i) {
        if (job.nodes.fetch_add(1, std::memory_order_relaxed) >= job.request.nodes) {
            job.done = true;
            break;
        }
        if (i % kSimulationsBetweenChecks == kSimulationsBetweenChecks - 1) Crowd::give_way();
        const bool ranking = i % kSimulationsBetweenRankings == 0;
        if (top > 1 && ranking) shortlist = best_children(tree_, root, top);
        Node& child = top > 1 && i % kShortlistEvery == 1
                          ? *shortlist[i / kShortlistEvery % shortlist.size()]
                          : worker.walker.select(root);
        const Forecast found = worker.walker.simulate(child);
        worker.tallies[&child - tree_.children(root).data()].add(plan_, found);
        if (leader && i % kSimulationsBetweenChecks == 0 &&
            (job.out_of_time() || (ranking && finished(job)))) {
            job.done = true;
        }
    }
}

// Whether more simulations could no longer change the answer.
bool Search::finished(const Job& job) const {
    if (exhausted()) return true;
    if (!job.request.playing) return false;
    if (root_moves_.size() == 1) return true;
    const Node* best = best_children(tree_, tree_.root(), 1).front();
    std::uint32_t second = 0;
    for (const Node& child : tree_.children(tree_.root())) {
        if (&child != best) second = std::max<std::uint32_t>(second, child.visits);
    }
    const auto nodes = static_cast<double>(job.nodes.load(std::memory_order_relaxed));
    if (nodes < kSimulationsBetweenRankings) return false;
    const double remaining =
        std::min(static_cast<double>(job.request.nodes),
                 nodes * job.request.seconds / (job.stopwatch.seconds() + 1e-9)) -
        nodes;
    return best->visits > second + kCatchUpShare * remaining;
}

bool Search::exhausted() const {
    const std::span<Node> children = tree_.children(tree_.root());
    return std::all_of(children.begin(), children.end(),
                       [](const Node& node) { return node.proven(); });
}

Candidate Search::describe(const Node& child, bool proofs) {
    Tally tally;
    if (child.proven()) {
        tally.add(plan_, proven_forecast(child));
    } else {
        const auto index = &child - tree_.children(tree_.root()).data();
        for (const auto& worker : workers_) tally.add(worker->tallies[index]);
        if (tally.empty()) {
            tally.add(plan_, workers_.front()->walker.forecast(after(plan_.root, child.move)));
        }
    }
    return tally.candidate(principal_line(tree_, child), child.visits, proofs && child.proven());
}

}  // namespace bf
