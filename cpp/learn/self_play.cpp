#include "learn/self_play.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "engine/book.h"
#include "search/league.h"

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

// A rival's move is drawn several times. The mean of what follows is a steadier target than any
// one.
constexpr int kDraws = 3;
constexpr int kDrawsWithInsight = 8;

struct Range {
    float low;
    float high;

    // Evenly on a logarithmic scale.
    [[nodiscard]] float draw(Random& random) const {
        return low * std::pow(high / low, random.uniform());
    }
};
constexpr Range kPlayouts = {400, 1500};
constexpr Range kSloppyTemperatures = {0.33F, 1.3F};  // Those of levels 5 to 2.
constexpr float kOpenerTemperature = 0.5F;

// An imitation errs at random, and so plays worse than its original. Insight makes up for that.
// Real searchers show none in the opening, so it sets in over these pieces.
constexpr Range kStandInInsights = {8, 25};
constexpr float kBlindPieces = 3;
constexpr float kDawningPieces = 4;
constexpr float kStandInTemperature = 1.1F;
// A stand-in shares our blind spots, and so hurts us less than a real searcher does. To make up for
// that, it counts our loss as this much of a gain.
constexpr float kSpite = 0.7F;
// Real searchers are quick near the end, and take over after this many pieces, or a few more.
constexpr int kFirstHandover = 10;
constexpr int kHandovers = 6;
constexpr float kShareWithoutStandIns = 0.01F;

Kind draw_kind(Random& random) {
    float rest = random.uniform();
    for (const Member member : kLeague) {
        rest -= member.share;
        if (rest < 0) return member.kind;
    }
    return kLeague.front().kind;
}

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
    // Nobody learns to count on the slips of the only engine at a table.
    const auto table = std::span(plan_.table).first(plan_.root.info().sides);
    if (std::ranges::count(table, Kind::kEngine) == 1) return {mean(order[0]), mean(played)};
    return {expectation(plan_.root, trials, mean(stray), style.usual_straying(plan_.root)),
            mean(played)};
}

std::span<RankedMove> SelfPlay::policy(const Table& table) {
    const Table real = std::exchange(plan_.table, table);
    std::vector<RankedMove>& ranked = walker_.rank(plan_.root, walker_.legal_moves(plan_.root));
    for (RankedMove& move : ranked) move.logit *= plan_.params.prior_temperature;
    plan_.table = real;
    return ranked;
}

Choice SelfPlay::open(Ply& ply, const Style& style) {
    const Position& pos = plan_.root;
    ply.played = style.strays(pos, random_) ? style.whim(pos, policy(kEvenTable), 1, random_).move
                                            : book_move(pos, random_.next());
    if (ply.played == kNoMove)
        ply.played = draw_move(policy(kEvenTable), kOpenerTemperature, random_);
    const Forecast forecast = walker_.forecast(after(pos, ply.played));
    return {forecast, forecast};
}

Choice SelfPlay::spar(Ply& ply, Seat& seat) {
    const Position& pos = plan_.root;
    const int placed = pos.pieces_placed(pos.turn());
    const bool searcher = plan_.table[pos.side_to_move()] == Kind::kSearcher;
    const bool stand_in = placed < seat.handover;
    const bool real = seat.rival && !stand_in;
    const float dawn = (static_cast<float>(placed) - kBlindPieces) / kDawningPieces;
    const float insight = seat.insight * std::clamp(dawn, 0.0F, 1.0F);
    std::span<const RankedMove> ranked;
    if (!real) ranked = policy(stand_in ? plan_.table : kEvenTable);

    std::vector<RankedMove> draws(searcher && real ? 1 : insight > 0 ? kDrawsWithInsight : kDraws);
    std::array<Forecast, kDrawsWithInsight> forecasts;
    for (std::size_t i = 0; i < draws.size(); ++i) {
        const Move move =
            real ? seat.rival->choose(pos) : draw_move(ranked, seat.temperature, random_);
        forecasts[i] = walker_.forecast_after(pos, move);
        const PerSide<float> utilities = plan_.utilities(forecasts[i]);
        draws[i] = {insight * (utilities[pos.side_to_move()] - kSpite * utilities[ours_]), move};
    }
    ply.played = draw_move(draws, 1, random_);
    ply.source = stand_in ? Ply::kStandIn : Ply::kPlayed;

    const float top = std::ranges::max(draws, {}, &RankedMove::logit).logit;
    float total = 0;
    for (RankedMove& draw : draws) total += draw.logit = std::exp(draw.logit - top);
    Choice choice;
    for (std::size_t i = 0; i < draws.size(); ++i) {
        choice.expected.add(forecasts[i], draws[i].logit / total);
        if (draws[i].move == ply.played) choice.played = forecasts[i];
    }
    return choice;
}

void SelfPlay::seat_rivals() {
    const VariantInfo& info = plan_.root.info();
    ours_ = Side(random_.below(info.sides));
    const int handover =
        random_.uniform() < kShareWithoutStandIns ? 0 : kFirstHandover + random_.below(kHandovers);
    // A table of engines is the even one, where there is nothing for league weights to learn.
    while (plan_.table == kEvenTable) {
        const bool alike = random_.uniform() < kAlike;
        const Kind usual = draw_kind(random_);
        for (int side = 0; side < info.sides; ++side) {
            if (side != ours_) plan_.table[side] = alike ? usual : draw_kind(random_);
        }
    }
    int engines = 1;
    for (int side = 0; side < info.sides; ++side) {
        if (side == ours_) continue;
        Seat& seat = seats_[side];
        switch (plan_.table[side]) {
            case Kind::kSearcher:
                seat.rival.emplace(info, static_cast<int>(kPlayouts.draw(random_)), random_.next());
                seat.handover = handover;
                seat.temperature = kStandInTemperature;
                seat.insight = kStandInInsights.draw(random_);
                break;
            case Kind::kBeginner:
                seat.rival.emplace(info, 0, random_.next());
                break;
            case Kind::kSloppy:
                seat.temperature = kSloppyTemperatures.draw(random_);
                break;
            default:
                ++engines;
        }
    }
    if (engines == 1) seats_[ours_].style = Style::lone(random_);
}

template <class Take>
std::span<Ply> SelfPlay::record(std::vector<Ply>& plies, Take turn) {
    Position& pos = plan_.root;
    const std::size_t first = plies.size();
    for (pos = Position(pos.rules()); !pos.over(); play(pos, plies.back().played)) {
        Ply& ply = plies.emplace_back();
        ply.color = static_cast<std::uint8_t>(pos.turn());
        ply.table = plan_.table;
        turn(ply, pos.side_to_move());
    }
    const std::span<Ply> game = std::span(plies).subspan(first);
    for (std::size_t i = 0; i < game.size(); ++i) {
        game[i].before = static_cast<std::uint8_t>(i);
        game[i].after = static_cast<std::uint8_t>(game.size() - 1 - i);
    }
    return game;
}

void SelfPlay::play_game(std::vector<Ply>& plies) {
    const PerSide<Style> styles = Style::draw(plan_.root.info(), random_);
    for (int side = 0; side < kMaxColors; ++side)
        seats_[side] = {.style = styles[side], .rival = {}};
    plan_.table = kEvenTable;
    if (options_.league) seat_rivals();
    std::vector<Choice> choices;
    const std::span<Ply> game = record(plies, [&](Ply& ply, Side side) {
        Seat& seat = seats_[side];
        if (plan_.table[side] != Kind::kEngine) return choices.push_back(spar(ply, seat));
        const bool opening = options_.league && is_opening(plan_.root);
        choices.push_back(opening ? open(ply, seat.style) : choose(ply, seat.style));
    });
    set_targets(game, choices, plan_.root);
}

void SelfPlay::play_example(std::vector<Ply>& plies) {
    const VariantInfo& info = plan_.root.info();
    const int ours = random_.below(info.sides);
    plan_.table = kEvenTable;
    for (int side = 0; side < info.sides; ++side) {
        if (side == ours) continue;
        plan_.table[side] = Kind::kSearcher;
        seats_[side].rival.emplace(info, static_cast<int>(kPlayouts.draw(random_)), random_.next());
    }
    const Style style = Style::lone(random_);
    record(plies, [&](Ply& ply, Side side) {
        if (side == ours) {
            is_opening(plan_.root) ? open(ply, style) : choose(ply, style);
            ply.candidate_count = 0;  // Its verdicts would be stale long before the example is.
        } else {
            ply.played = seats_[side].rival->choose(plan_.root);
        }
        ply.source = Ply::kExample;
    });
}

}  // namespace bf
