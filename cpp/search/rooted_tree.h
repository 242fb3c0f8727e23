// A tree with the moves of its root: all that a search does before and after its simulations.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "search/endgame.h"
#include "search/ranking.h"
#include "search/report.h"
#include "search/request.h"
#include "search/root.h"

namespace bf {

class RootedTree {
  public:
    using Hurry = std::function<bool()>;
    // Told the share of the time limit that applies.
    using OutOfTime = std::function<bool(double)>;

    explicit RootedTree(std::size_t bytes) : tree(bytes) {}

    // Whether the request carries on from the last one, so that nothing need be planted.
    [[nodiscard]] bool resumes(const Position& pos, const Request& request) const;
    // Makes `pos` the root, keeping what the tree knows about it. `rank` then gives the logit of
    // every legal move. Returns whether anything was kept.
    bool plant(const Position& pos, const Request& request,
               const std::function<std::vector<RankedMove>()>& rank, Tie tie, const Hurry& hurry);
    // Gives a root that has no visits its first.
    void start_from(const PerSide<float>& utilities) const;
    // Drops rarely visited branches.
    void make_room(const Hurry& hurry) { regrow(&tree.root(), hurry); }

    // The exact answer, unless the position is too large or the solver's share of a limit runs out.
    [[nodiscard]] Solved solve(Endgame& endgame, const Request& request,
                               const OutOfTime& out_of_time) const;
    // The child that is owed a walker's simulation number `count`, if any is.
    [[nodiscard]] Node* owed(const Request& request, std::uint64_t count,
                             std::vector<Node*>& shortlist) const;
    // Whether every move is proven.
    [[nodiscard]] bool exhausted() const;

    [[nodiscard]] std::size_t move_count() const { return moves_.size(); }
    [[nodiscard]] std::size_t index(const Node& child) const {
        return &child - tree.children(tree.root()).data();
    }
    // `tally` tells what the simulations through an unproven child found.
    [[nodiscard]] Report report(const Request& request, const Solved& solved, std::uint64_t nodes,
                                const std::function<Tally(const Node&)>& tally) const;

    Plan plan;
    Tree tree;

  private:
    void regrow(const Node* old, const Hurry& hurry);
    void add_priors_and_twins(Report& report) const;

    std::vector<Move> asked_moves_;
    std::vector<RankedMove> legal_moves_;
    std::vector<RankedMove> moves_;
    bool all_moves_ = false;
};

}  // namespace bf
