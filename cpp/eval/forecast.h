// How a game is expected to end, and what that is worth to each side.
#pragma once

#include "rules/position.h"

namespace bf {

struct Forecast {
    PerColor<float> squares_left{};
    PerColor<float> bonus{};
    // In squared points. A lead of d between sides whose variances sum to v wins with
    // chance sigmoid(d / sqrt(v)).
    PerColor<float> variance{};

    // The forecast that the game ends with these scores.
    [[nodiscard]] static Forecast certain(const PerColor<int>& scores);
    // One with these mean scores, which does not tell squares from bonuses.
    [[nodiscard]] static Forecast expecting(const PerColor<float>& scores);

    [[nodiscard]] PerColor<float> scores(Rules rules) const;
    // Adds `weight` times the means of `other`.
    void add(const Forecast& other, float weight);
};

// A forecast seen from the sides.
class Standings {
  public:
    Standings(Rules rules, const Forecast& forecast);

    // The side's score less the mean of the others'; in solo, its score.
    [[nodiscard]] float margin(Side side) const;
    // The expected share of the other sides that it outscores.
    [[nodiscard]] float outscored(Side side) const;
    // Variances are learnt from games with slips, so they underrate a leader who plays well, and so
    // does Luce's rule with several rivals. Each network has a power that makes up for it.
    [[nodiscard]] PerSide<float> win_chances(float sharpening) const;

    [[nodiscard]] float total(Side side) const { return totals_[side]; }
    [[nodiscard]] float variance(Side side) const { return variances_[side]; }
    [[nodiscard]] float beats(Side side, Side other) const { return beats_[side][other]; }

  private:
    int sides_;
    PerSide<float> totals_;
    PerSide<float> variances_;
    PerSide<PerSide<float>> beats_{};
};

[[nodiscard]] float sigmoid(float x);

}  // namespace bf
