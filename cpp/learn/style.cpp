#include "learn/style.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace bf {
namespace {

constexpr float kWhimTemperature = 0.8F;
constexpr float kMostSlips = 0.5F;
constexpr float kMostLoneSlips = 0.15F;
// What a rushing move's logit loses for each square between it and the centre.
constexpr float kPull = 5;
// A first piece is chosen without the prior; its logit gains this much for each of its squares.
constexpr float kFirstSquareLogit = 6;

}  // namespace

PerSide<Style> Style::draw(const VariantInfo& info, Random& random) {
    // The chance of rushing is drawn for the whole game, so that in many games all sides do.
    const bool far = info.colors == kMaxColors;
    const float fashion = far ? 0.6F + 0.8F * random.uniform() : 0.1F + 1.1F * random.uniform();
    PerSide<Style> styles;
    for (Style& style : styles) {
        style.slips_ = kMostSlips * random.uniform();
        if (random.uniform() < fashion) {
            style.rushes_ = far ? 2 + random.below(2) : 1;
        } else {
            style.rushes_ = random.below(2);
        }
    }
    return styles;
}

Style Style::lone(Random& random) {
    Style style;
    style.slips_ = kMostLoneSlips * random.uniform();
    style.rushes_ = std::max(0, random.below(12) - 8);
    return style;
}

bool Style::strays(const Position& pos, Random& random) const {
    return rushing(pos) || random.uniform() < slips_;
}

float Style::usual_straying(const Position& pos) const { return rushing(pos) ? 1 : kMostSlips / 2; }

RankedMove& Style::whim(const Position& pos, std::span<RankedMove> moves, float scale,
                        Random& random) const {
    const auto logit = [&](RankedMove move) {
        const float prior = move.logit * scale / kWhimTemperature;
        if (!rushing(pos)) return prior;
        const bool first = pos.pieces_placed(pos.turn()) == 0;
        return (first ? kFirstSquareLogit * static_cast<float>(size_of(move.move)) : prior) -
               kPull * pos.geometry().distance_to_centre(move.move);
    };
    float top = std::numeric_limits<float>::lowest();
    for (const RankedMove move : moves) top = std::max(top, logit(move));
    RankedMove* chosen = moves.data();
    float total = 0;
    for (RankedMove& move : moves) {
        const float weight = std::exp(std::max(logit(move) - top, -30.0F));
        total += weight;
        if (random.uniform() * total < weight) chosen = &move;
    }
    return *chosen;
}

}  // namespace bf
