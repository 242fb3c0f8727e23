#include "learn/targets.h"

#include <cmath>

#include "rules/scoring.h"

namespace bf {
namespace {

// A move this much utility behind another is expected e times less often.
constexpr float kRivalTemperature = 0.02F;

// The weight of the future in a value target, for each ply.
float lambda(const Position& pos) { return pos.large() ? 0.85F : 0.8F; }

}  // namespace

Forecast expectation(const Position& pos, std::span<const Trial> trials, const Forecast& whim,
                     float straying) {
    const VariantInfo& info = pos.info();
    const Trial& best = trials.front();
    if (info.sides <= 2) return best.forecast;
    Forecast good;
    float total = 0;
    for (const Trial& trial : trials) {
        const float weight = std::exp((trial.utility - best.utility) / kRivalTemperature);
        good.add(trial.forecast, weight);
        total += weight;
    }
    Forecast expected;
    expected.add(good, (1 - straying) / total);
    expected.add(whim, straying);
    for (Color color{}; color < info.colors; ++color) {
        if (info.side_of[color] != pos.side_to_move()) continue;
        expected.squares_left[color] = best.forecast.squares_left[color];
        expected.bonus[color] = best.forecast.bonus[color];
    }
    return expected;
}

// TD(lambda), where only the surprise after the move played is passed back. A stray move therefore
// counts neither against the side that made it, nor for the others.
void set_targets(std::span<Ply> game, std::span<const Choice> choices, const Position& end) {
    Forecast target = Forecast::certain(scores(end));
    for (std::size_t i = game.size(); i-- > 0;) {
        Forecast earlier = choices[i].expected;
        earlier.add(target, lambda(end));
        earlier.add(choices[i].played, -lambda(end));
        target = earlier;
        game[i].squares_left = target.squares_left;
        game[i].bonus = target.bonus;
    }
}

}  // namespace bf
