#include "search/search.h"

#include <cmath>
#include <cstring>
#include <future>

#include "check.h"
#include "rules/legality.h"

namespace bf::test {
namespace {

Report run(
    Search& search, const Position& pos, std::uint64_t nodes, int top,
    const Search::Cancelled& cancelled = [] { return false; }) {
    Request request;
    request.nodes = nodes;
    request.top = request.spread = top;
    return search.run(pos, Params::of(pos.rules().variant), request, cancelled);
}

Position checked_end(Position pos, const Candidate& candidate) {
    for (const Move move : candidate.line) {
        CHECK(is_legal(pos, pos.turn(), move));
        play(pos, move);
    }
    return pos;
}

}  // namespace

void the_cache_returns_recent_judgements_whole() {
    constexpr int kPositions = 100;
    Cache cache(64 << 10);
    Cache::Cursor cursor = cache.cursor(1, 2);
    const auto evaluator = make_evaluator(random_network(100, {.large = false}));
    std::vector<Position> positions;
    Judgement stored{};
    Judgement found{};
    for (int i = 0; i < kPositions; ++i) {
        const Position& pos = positions.emplace_back(random_position(Variant::kDuo, i, 2 + i % 16));
        evaluator->judge(pos, kEvenTable, stored);
        cache.store(pos.key(), stored, cursor);
        CHECK(cache.find(pos.key(), found));
    }
    int hits = 0;
    for (const Position& pos : positions) {
        if (!cache.find(pos.key(), found)) continue;
        ++hits;
        evaluator->judge(pos, kEvenTable, stored);
        CHECK(found.forecast.squares_left == stored.forecast.squares_left);
        CHECK(found.piece_logits == stored.piece_logits);
        CHECK(found.square_count == stored.square_count);
        CHECK(std::memcmp(&found.squares, &stored.squares,
                          stored.square_count * sizeof(Judgement::Square)) == 0);
    }
    CHECK(hits > 10 && hits < kPositions / 2);
}

void rivals_stay_unpredictable() {
    constexpr int kSimulations = 400;
    const auto visits_of_the_favourite_reply = [](float rival_temperature) {
        Plan plan{random_position(Variant::kClassic, 1, 12), Params::of(Variant::kClassic)};
        plan.params.exploration = 0;
        plan.params.first_play = 10;
        plan.params.rival_temperature = rival_temperature;
        plan.params.rival_insight = 0;
        Tree tree(Search::kSmallestMemory);
        Cache cache(64 << 10);
        const auto walker = std::make_unique<Walker>(tree, cache, cache.cursor(0, 1), plan,
                                                     make_evaluator(nullptr));
        tree.restart();
        adopt(tree, tree.root(), walker->rank(plan.root, walker->legal_moves(plan.root).first(1)),
              false);
        Node& move = tree.children(tree.root()).front();
        for (int i = 0; i <= kSimulations; ++i) walker->simulate(move);
        for (const Node& reply : tree.children(move)) {
            CHECK(rival_temperature == 0 ||
                  std::abs(static_cast<float>(reply.visits) - reply.prior * kSimulations) < 5);
        }
        return std::uint32_t{tree.children(move).front().visits};
    };
    CHECK(visits_of_the_favourite_reply(0) == kSimulations);
    CHECK(visits_of_the_favourite_reply(2) < kSimulations / 2);
}

void threads_share_a_small_tree() {
    Search search(nullptr, 4, Search::kSmallestMemory);
    Position pos = random_position(Variant::kDuo, 1, 4);
    // The first search fills the tree; the later ones reuse it.
    for (std::uint64_t nodes = 8000; !pos.over(); nodes = 200) {
        const Report report = run(search, pos, nodes, 3);
        CHECK(!report.candidates.empty());
        for (const Candidate& candidate : report.candidates) checked_end(pos, candidate);
        play(pos, report.candidates.front().line.front());
    }
}

void many_searches_are_cancelled() {
    std::atomic<int> polls = 0;
    std::vector<std::future<void>> games;
    games.reserve(kVariants.size());
    for (int variant = 0; variant < std::ssize(kVariants); ++variant) {
        games.push_back(std::async(std::launch::async, [&, variant] {
            const Extent extent = for_variant({}, static_cast<Variant>(variant));
            Search search(variant % 2 == 0 ? random_network(100, extent) : nullptr, 2,
                          Search::kSmallestMemory);
            const Position pos = random_position(static_cast<Variant>(variant), 2, 20);
            const Report report =
                run(search, pos, ~std::uint64_t{0}, 2, [&] { return ++polls > 100; });
            CHECK(!report.candidates.empty());
            checked_end(pos, report.candidates.front());
        }));
    }
    for (std::future<void>& game : games) game.get();
}

void the_solver_plays_to_the_end() {
    for (const Variant variant : {Variant::kClassic, Variant::kThreePlayer, Variant::kTeams}) {
        Search search(nullptr, 1, Search::kSmallestMemory);
        const Position pos = random_position(variant, 3, 52);
        for (const Candidate& candidate : run(search, pos, 1'000'000, 2).candidates) {
            const Position end = checked_end(pos, candidate);
            CHECK(candidate.proven && end.over());
            CHECK(candidate.scores[0] == static_cast<float>(end.score(kBlue)));
        }
    }
}

}  // namespace bf::test
