#include "search/frontier.h"

#include "search/params.h"

namespace bf {

void Frontier::add(const Position& pos, MoveList& scratch) {
    const std::span<const Move> legal = scratch.generate(pos);
    positions.push_back(pos);
    moves.insert(moves.end(), legal.begin(), legal.end());
    offsets.push_back(std::ssize(moves));
}

Opinions consult(const Network& network, float sharpening, const Frontier& frontier) {
    const auto evaluator = make_evaluator(network);
    Judgement judgement{};
    std::vector<std::int32_t> logits;
    Opinions opinions;
    for (std::size_t leaf = 0; leaf < frontier.size(); ++leaf) {
        const Position& pos = frontier.positions[leaf];
        evaluator->judge(pos, kEvenTable, judgement);
        logits.resize(frontier.moves_of(leaf).size());
        judgement.rate(pos.geometry(), frontier.moves_of(leaf), logits.data());
        const float scale = kLogitUnit / Params::of(pos.rules().variant).prior_temperature;
        for (const std::int32_t logit : logits) {
            opinions.logits.push_back(static_cast<float>(logit) * scale);
        }
        const auto chances = Standings(pos.rules(), judgement.forecast).win_chances(sharpening);
        for (Side side{}; side < pos.info().sides; ++side) {
            opinions.values.push_back(2 * chances[side] - 1);
        }
        const PerColor<float> scores = judgement.forecast.scores(pos.rules());
        opinions.scores.insert(opinions.scores.end(), scores.begin(),
                               scores.begin() + pos.colors());
    }
    return opinions;
}

}  // namespace bf
