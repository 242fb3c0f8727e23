// Every tunable number of the search. Utilities run from about -1 to 1.
#pragma once

#include <string_view>

#include "rules/variant.h"

namespace bf {

struct Params {
    // The utility of outscoring every other side, and of each point of margin.
    float result_weight = 0.4F;
    float margin_weight = 0.025F;

    float exploration = 0.4F;
    // Multiplies the exploration at the root, where a poor try spoils no average.
    float root_exploration = 2.5F;
    // Imitated rivals gain little from search, so a move looks better the more it is searched, and
    // the first favourite would keep its lead. A long search multiplies the root's exploration.
    float long_exploration = 4;
    // An unvisited move is taken to be this much worse than its parent.
    float first_play = 0.03F;
    float prior_temperature = 0.7F;
    // The root's priors are raised to this power, once noise has chosen their order.
    float root_power = 1;
    // Above 0, the other sides play at random: by their prior at this temperature, times
    // exp(rival_insight * utility). At 0 they search like the side at the root.
    float rival_temperature = 0;
    float rival_insight = 50;
    // The same two for a rival of another kind than ours, whose moves the network imitates.
    float imitation_temperature = 0.85F;
    float imitation_insight = 10;
    // Moves kept below the root.
    float width = 24;
    // The scale of the Gumbel noise on the root's logits, which weakens the low levels.
    float noise = 0;
    // A search for a move stops once the runner-up could not draw level with this share of the
    // remaining simulations, but not before it has made `patience` of them.
    float catch_up = 0.6F;
    float patience = 128;

    // The network's calibration of win chances, which moves do not depend on.
    float sharpening = 1;

    // The solver is tried once all colours together have this few moves, on this share of the
    // limit.
    float solver_moves = 100;
    float solver_share = 0.3F;

    // Non-zero makes time limits count this thread's CPU time, for matches on a busy machine.
    float cpu_clock = 0;

    [[nodiscard]] static Params of(Variant variant);
    // Throws std::invalid_argument for an unknown name or a value out of range.
    void set(std::string_view name, float value);
};

}  // namespace bf
