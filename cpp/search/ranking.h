// Moves with the logits of a policy.
#pragma once

#include <span>
#include <vector>

#include "rules/random.h"
#include "search/tree.h"

namespace bf {

struct RankedMove {
    float logit;
    Move move;
};

// Puts the `count` highest logits first, in order, and drops the rest.
void keep_best(std::vector<RankedMove>& moves, std::size_t count);
void add_gumbel_noise(std::span<RankedMove> moves, float scale, Random& random);
// A move at random, with odds of exp(logit / temperature).
[[nodiscard]] Move draw_move(std::span<const RankedMove> moves, float temperature, Random& random);
// Makes `moves`, best first, the children of `node`, unless the tree is full.
bool adopt(Tree& tree, Node& node, std::span<const RankedMove> moves, bool complete);

}  // namespace bf
