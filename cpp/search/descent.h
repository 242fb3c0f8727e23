// The way of one simulation down a tree and back: PUCT with a utility for each side.
#pragma once

#include <vector>

#include "eval/forecast.h"
#include "eval/table.h"
#include "movegen/moves.h"
#include "search/params.h"
#include "search/tree.h"

namespace bf {

// What all simulations of one search agree on.
struct Plan {
    Position root;
    Params params;
    Table table = kEvenTable;
    bool overlapping = false;  // Several simulations may be under way at once.
    bool by_wins = false;      // A side's result is its share of the win, and not its rank.

    [[nodiscard]] PerSide<float> utilities(const Forecast& forecast) const;
    [[nodiscard]] PerSide<float> utilities(const PerSide<float>& results,
                                           const Standings& standings) const;
    // Whether the mover is a rival whose move is guessed at, and not searched for.
    [[nodiscard]] bool guesses(const Position& pos) const {
        return params.rival_temperature > 0 && pos.side_to_move() != root.side_to_move();
    }
    // Whether the policy tells what the mover will do, and not what it should.
    [[nodiscard]] bool imitates(const Position& pos) const {
        return table[pos.side_to_move()] != Kind::kEngine;
    }
    [[nodiscard]] float temperature(const Position& pos) const {
        if (!guesses(pos)) return params.prior_temperature;
        return imitates(pos) ? params.imitation_temperature : params.rival_temperature;
    }
};

class Descent {
  public:
    Descent(Tree& tree, const Plan& plan) : tree_(&tree), plan_(&plan) {}

    // The child of an expanded node that deserves the next simulation.
    [[nodiscard]] Node& select(const Node& node) const;
    // What select() maximises, for a child of the root.
    [[nodiscard]] float urgency(const Node& child) const;

    // Goes through a child of the root to a proven node, or to one without children that
    // `expand(node, pos)` gives none. `pos` must be the root's, and goes along.
    template <class Expand>
    Node& go(Node& first, Position& pos, Expand expand) {
        Node* node = &tree_->root();
        path_.clear();
        for (Node* child = &first;;
             child = plan_->guesses(pos) ? &guess(*node, pos) : &select(*node)) {
            path_.push_back({node, child, pos.side_to_move()});
            if (plan_->overlapping) child->walkers.fetch_add(1, std::memory_order_relaxed);
            node = child;
            const Node::State state = node->state.load(std::memory_order_acquire);
            if (state == Node::kProven) return *node;
            play(pos, node->move);
            if (pos.over()) return prove_end(*node, pos);
            if (state != Node::kExpanded && !expand(*node, pos)) return *node;
        }
    }

    [[nodiscard]] Node& first() const { return *path_.front().child; }
    [[nodiscard]] Node& last() const { return *path_.back().child; }
    // Each descent ends with one of these two.
    void back_up(const PerSide<float>& utilities, bool proven) const;
    void abandon() const;

  private:
    struct Step {
        Node* parent;
        Node* child;
        Side side;
    };

    [[nodiscard]] float exploration(const Node& node) const;
    [[nodiscard]] Node& guess(const Node& node, const Position& pos) const;
    static Node& prove_end(Node& node, const Position& pos);
    [[nodiscard]] bool prove(const Step& step) const;

    Tree* tree_;
    const Plan* plan_;
    std::vector<Step> path_;
};

// The forecast of a proven node.
[[nodiscard]] Forecast proven_forecast(const Node& node);

}  // namespace bf
