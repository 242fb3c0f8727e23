#include "learn/self_play.h"

#include <algorithm>
#include <numeric>

#include "rules/scoring.h"

namespace bf {
namespace {

constexpr std::size_t kTreeBytes = 8 << 20;
constexpr std::size_t kCacheBytes = 1 << 20;

// Fewer candidates are drawn at a lower temperature, so that the best move stays among them.
constexpr float kTemperaturePerCandidate = 0.03F;
// For up to this many rounds a game plays any of the best few candidates.
constexpr int kExploringRounds = 4;
constexpr int kExploringChoices = 6;

// Sequential halving: each round gives the best few candidates more simulations.
struct Round {
    int candidates;
    int simulations;  // For each unit of effort.
};
constexpr Round kRounds[] = {{4, 1}, {2, 2}};

// The weight of the future in a value target, for each ply.
float lambda(const Position& pos) { return pos.large() ? 0.85F : 0.8F; }

}  // namespace

SelfPlay::SelfPlay(Variant variant, const Network& network, SelfPlayOptions options,
                   std::uint64_t seed)
    : plan_{Position({variant}), Params::of(variant)},
      tree_(kTreeBytes),
      cache_(kCacheBytes),
      random_(seed),
      walker_(tree_, cache_, cache_.cursor(0, 1), plan_,
              make_evaluator(network, random_.below(kSymmetries))),
      options_(options) {
    plan_.params.prior_temperature = 0.6F;
    plan_.params.width = 8;
}

void SelfPlay::draw_grudges() {
    const int sides = plan_.root.info().sides;
    for (Side side = 0; side < sides && sides > 2; ++side) {
        for (Side other = 0; other < sides; ++other) {
            plan_.spite[side][other] = side == other ? 0 : options_.spite * random_.uniform();
        }
    }
}

void SelfPlay::sample_candidates() {
    std::vector<RankedMove>& ranked = walker_.rank(plan_.root, walker_.legal_moves(plan_.root));
    const float temperature = kTemperaturePerCandidate * static_cast<float>(options_.candidates);
    add_gumbel_noise(ranked, temperature / plan_.params.prior_temperature, random_);
    ranked[random_.below(static_cast<int>(ranked.size()))].logit += 1000;
    keep_best(ranked, options_.candidates);
    tree_.restart();
    walker_.adopt(tree_.root(), ranked, false);
}

SelfPlay::Choice SelfPlay::choose(Ply& ply, bool explore) {
    sample_candidates();
    const std::span<Node> nodes = tree_.children(tree_.root());
    const int count = static_cast<int>(nodes.size());
    std::array<Forecast, kCandidates> sums{};
    std::array<int, kCandidates> order{};
    std::iota(order.begin(), order.end(), 0);
    const auto run = [&](int candidates, int simulations) {
        const auto end = order.begin() + std::min(candidates, count);
        std::for_each(order.begin(), end, [&](int i) {
            for (int n = 0; n < simulations; ++n) sums[i].add(walker_.simulate(nodes[i]), 1);
        });
        std::stable_sort(order.begin(), end,
                         [&](int a, int b) { return nodes[a].value > nodes[b].value; });
    };
    run(count, 1);
    for (const Round round : kRounds) run(round.candidates, round.simulations * options_.effort);

    const int played = order[explore ? random_.below(std::min(count, kExploringChoices)) : 0];
    ply.played = nodes[played].move;
    ply.color = static_cast<std::uint8_t>(plan_.root.turn());
    ply.candidate_count = static_cast<std::uint8_t>(count);
    for (int i = 0; i < count; ++i) {
        ply.candidates[i] = nodes[i].move;
        ply.utilities[i] = nodes[i].value;
    }
    const auto mean = [&](int i) {
        Forecast forecast;
        forecast.add(sums[i], 1 / static_cast<float>(nodes[i].visits));
        return forecast;
    };
    return {mean(order[0]), mean(played)};
}

void SelfPlay::play_game(std::vector<Ply>& plies) {
    Position& pos = plan_.root;
    pos = Position(pos.rules());
    draw_grudges();
    const int exploring = random_.below(kExploringRounds * pos.colors() + 1);
    std::vector<Choice> choices;
    while (!pos.over()) {
        Ply& ply = plies.emplace_back();
        choices.push_back(choose(ply, std::ssize(choices) < exploring));
        play(pos, ply.played);
    }

    // TD(lambda), where only the surprise after the move played is passed back. An exploring move
    // therefore does not count against the position before it.
    const std::span<Ply> game = std::span(plies).last(choices.size());
    Forecast target = Forecast::certain(scores(pos));
    for (std::size_t i = game.size(); i-- > 0;) {
        Forecast earlier = choices[i].best;
        earlier.add(target, lambda(pos));
        earlier.add(choices[i].played, -lambda(pos));
        target = earlier;
        game[i].squares_left = target.squares_left;
        game[i].bonus = target.bonus;
        game[i].before = static_cast<std::uint8_t>(i);
        game[i].after = static_cast<std::uint8_t>(game.size() - 1 - i);
    }
}

}  // namespace bf
