#include "search/search.h"

#include <algorithm>
#include <future>
#include <thread>
#include <utility>

#include "search/helpers.h"

namespace bf {
namespace {

// Shares of the memory limit. The workers' scratch space comes out of the tree's.
constexpr std::size_t kTreeEighths = 6;
constexpr std::size_t kTableShare = 16;
constexpr std::size_t kListAndStackBytes = 200 << 10;
constexpr std::size_t kWorkerBytes =
    sizeof(Activations) +
    Shelves<std::int16_t>::kInPlay * Shelves<std::int16_t>::kSize * sizeof(std::int16_t) +
    kListAndStackBytes;
constexpr std::size_t kLargestCache = std::size_t{64} << 20;
// A search of this many nodes fills about a megabyte. Engines that only do less stay small.
constexpr std::uint64_t kNodesForLargePages = 1000;

constexpr int kSimulationsBetweenChecks = 8;
constexpr int kSimulationsBetweenRankings = 32;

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
    Solved solved = {};
    bool solver_tried = false;
    std::atomic<bool> done = false;
    alignas(64) std::atomic<std::uint64_t> nodes = 0;

    [[nodiscard]] bool out_of_time(double share = 1) const {
        return cancelled() || stopwatch.seconds() >= share * request.seconds;
    }
};

Search::Search(const Network& network, int threads, std::size_t memory)
    : rooted_(memory / 8 * kTreeEighths - affordable(threads, memory) * kWorkerBytes),
      cache_(std::min(memory / kTableShare, kLargestCache)),
      endgame_(memory / kTableShare) {
    threads = affordable(threads, memory);
    plan_.overlapping = threads > 1;
    for (int i = 0; i < threads; ++i) {
        workers_.emplace_back(new Worker{
            Walker(tree_, cache_, cache_.cursor(i, threads), plan_, make_evaluator(network)), {}});
    }
}

Report Search::run(const Position& pos, const Params& params, const Request& request,
                   const Cancelled& cancelled) {
    Job job{request, cancelled, Stopwatch(params.cpu_clock != 0)};
    plan_.params = params;
    if (request.nodes >= kNodesForLargePages && !std::exchange(large_pages_, true)) {
        tree_.use_large_pages();
        cache_.use_large_pages();
    }
    if (!rooted_.resumes(pos, request)) plant(pos, job);
    while (!job.done) {
        if (tree_.full()) rooted_.make_room([&] { return job.out_of_time(); });
        run_threads(job);
        if (job.out_of_time()) job.done = true;  // Helpers may have filled the tree unchecked.
    }
    Report report = rooted_.report(request, job.solved, job.nodes,
                                   [&](const Node& child) { return tally(child); });
    report.seconds = job.stopwatch.seconds();
    return report;
}

void Search::plant(const Position& pos, Job& job) {
    const Request& request = job.request;
    Walker& walker = workers_.front()->walker;
    const auto rank = [&] { return walker.rank(pos, walker.legal_moves(pos)); };
    const Tie tie = !request.playing || request.nodes > 1 ? walker.tie_on_offer(pos) : Tie::kNone;
    if (!rooted_.plant(pos, request, rank, tie, [&] { return job.out_of_time(); })) {
        endgame_.forget();
    }
    rooted_.start_from(plan_.utilities(walker.forecast(pos)));
    for (const auto& worker : workers_) worker->tallies.assign(rooted_.move_count(), {});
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
    job.solved = rooted_.solve(endgame_, job.request, [&](double share) {
        Crowd::give_way();
        return job.out_of_time(share);
    });
    if (!job.solved.moves.empty()) job.done = true;
}

void Search::work(Worker& worker, Job& job, bool leader) {
    Node& root = tree_.root();
    const Crowd crowd;
    std::vector<Node*> shortlist;
    for (std::uint64_t i = 0; !job.done.load(std::memory_order_relaxed) && !tree_.full(); ++i) {
        if (job.nodes.fetch_add(1, std::memory_order_relaxed) >= job.request.nodes) {
            job.done = true;
            break;
        }
        if (i % kSimulationsBetweenChecks == kSimulationsBetweenChecks - 1) Crowd::give_way();
        const bool ranking = i % kSimulationsBetweenRankings == 0;
        Node* owed = rooted_.owed(job.request, i, shortlist);
        Node& child = owed != nullptr ? *owed : worker.walker.select(root);
        worker.tallies[rooted_.index(child)].add({plan_, worker.walker.simulate(child)});
        if (leader && i % kSimulationsBetweenChecks == 0 &&
            (job.out_of_time() || (ranking && finished(job)))) {
            job.done = true;
        }
    }
}

// Whether more simulations could hardly change the answer.
bool Search::finished(const Job& job) const {
    if (rooted_.exhausted()) return true;
    if (!job.request.playing) return false;
    if (rooted_.move_count() == 1) return true;
    const Node* best = best_children(tree_, tree_.root(), 1).front();
    std::uint32_t second = 0;
    for (const Node& child : tree_.children(tree_.root())) {
        if (&child != best) second = std::max<std::uint32_t>(second, child.visits);
    }
    const auto nodes = static_cast<double>(job.nodes.load(std::memory_order_relaxed));
    if (nodes < plan_.params.patience) return false;
    const double remaining =
        std::min(static_cast<double>(job.request.nodes),
                 nodes * job.request.seconds / (job.stopwatch.seconds() + 1e-9)) -
        nodes;
    return best->visits > second + plan_.params.catch_up * remaining;
}

Tally Search::tally(const Node& child) {
    Tally sum;
    for (const auto& worker : workers_) sum.add(worker->tallies[rooted_.index(child)]);
    if (!sum.empty()) return sum;
    return {plan_, workers_.front()->walker.forecast(after(plan_.root, child.move))};
}

}  // namespace bf
