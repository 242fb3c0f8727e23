#include "learn/self_play.h"

#include <algorithm>
#include <numeric>

namespace bf {
namespace {

constexpr std::size_t kTreeBytes = 8 << 20;
constexpr std::size_t kCacheBytes = 1 << 20;

// Fewer candidates are drawn at a lower temperature, so that the best move stays among them.
constexpr float kTemperaturePerCandidate = 0.03F;
// Added to a logit, so that the move is among the candidates.
constexpr float kCertainLogit = 1000;

// Sequential halving: each round gives the best few candidates more simulations.
struct Round {
    int candidates;
    int simulations;  // For each unit of effort.
};
constexpr Round kRounds[] = {{4, 1}, {2, 2}};

}  // namespace

SelfPlay::SelfPlay(Variant variant, const Network& network, SelfPlayOptions options,
                   std::uint64_t seed)
    : plan_{Position({variant}), Params::of(variant)},
      tree_(kTreeBytes),
      cache_(kCacheBytes),
      random_(seed),
      walker_(tree_, cache_, cache_.cursor(0, 1), plan_, make_evaluator(network)),
      options_(options) {
    plan_.params.prior_temperature = 0.6F;
    plan_.params.width = 8;
}

Move SelfPlay::sample_candidates(const Style& style) {
    const float scale = plan_.params.prior_temperature;
    std::vector<RankedMove>& ranked = walker_.rank(plan_.root, walker_.legal_moves(plan_.root));
    RankedMove& whim = style.whim(plan_.root, ranked, scale, random_);
    const Move move = whim.move;
    const float temperature = kTemperaturePerCandidate * static_cast<float>(options_.candidates);
    add_gumbel_noise(ranked, temperature / scale, random_);
    whim.logit += kCertainLogit;
    ranked[random_.below(static_cast<int>(ranked.size()))].logit += kCertainLogit;
    keep_best(ranked, options_.candidates);
    tree_.restart();
    adopt(tree_, tree_.root(), ranked, false);
    return move;
}

Choice SelfPlay::choose(Ply& ply, const Style& style) {
    const Move whim = sample_candidates(style);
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

    const auto stray =
        static_cast<int>(std::find_if(nodes.begin(), nodes.end(),
                                      [&](const Node& node) { return node.move == whim; }) -
                         nodes.begin());
    const int played = style.strays(plan_.root, random_) ? stray : order[0];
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
    std::vector<Trial> trials;
    trials.reserve(count);
    for (const int i : std::span(order).first(count)) trials.push_back({mean(i), nodes[i].value});
    return {expectation(plan_.root, trials, mean(stray), style.usual_straying(plan_.root)),
            mean(played)};
}

void SelfPlay::play_game(std::vector<Ply>& plies) {
    Position& pos = plan_.root;
    pos = Position(pos.rules());
    const PerSide<Style> styles = Style::draw(pos.info(), random_);
    std::vector<Choice> choices;
    while (!pos.over()) {
        Ply& ply = plies.emplace_back();
        choices.push_back(choose(ply, styles[pos.side_to_move()]));
        play(pos, ply.played);
    }

    const std::span<Ply> game = std::span(plies).last(choices.size());
    set_targets(game, choices, pos);
    for (std::size_t i = 0; i < game.size(); ++i) {
        game[i].before = static_cast<std::uint8_t>(i);
        game[i].after = static_cast<std::uint8_t>(game.size() - 1 - i);
    }
}

}  // namespace bf
