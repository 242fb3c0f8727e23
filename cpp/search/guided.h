// A search whose evaluations come from outside, many at a time. It never calls its evaluator: the
// caller takes leaves from any number of these searches, and brings the answers back.
#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "search/frontier.h"
#include "search/rooted_tree.h"

namespace bf {

class GuidedSearch {
  public:
    // Without `solver_bytes`, endgames are searched like any other position.
    GuidedSearch(std::size_t tree_bytes, std::size_t solver_bytes);

    // `pos` must have a move. The caller keeps the time, apart from the solver's.
    void start(const Position& pos, const Params& params, const Request& request);
    // Adds up to `most` leaves. Some simulations need none, so it may add none and be unfinished.
    void gather(int most, Frontier& frontier, MoveList& scratch);
    // Every gather() is followed by this, or by start().
    void absorb(const Frontier& frontier, const Opinions& opinions,
                const RootedTree::OutOfTime& out_of_time);

    [[nodiscard]] const Position& position() const { return asked_; }
    // Whether report() may be called.
    [[nodiscard]] bool ready() const { return planted_ && (nodes_ > 0 || !solved_.moves.empty()); }
    [[nodiscard]] bool finished() const;
    [[nodiscard]] Report report() const;

  private:
    struct Opinion {
        PerSide<float> utilities;
        Tally tally;
    };

    [[nodiscard]] Opinion read(const Opinions& opinions, std::size_t leaf) const;
    std::vector<RankedMove>& rank(const Frontier& frontier, const Opinions& opinions,
                                  std::size_t leaf);
    Node& next_at_root(const Descent& descent);
    void plant(const Frontier& frontier, const Opinions& opinions);

    RootedTree rooted_;
    std::optional<Endgame> endgame_;
    Position asked_;
    Request request_;
    Solved solved_;
    Tally at_root_;
    std::vector<Tally> tallies_;
    std::vector<RankedMove> ranked_;
    std::vector<Node*> shortlist_;
    std::vector<std::pair<float, Node*>> urgent_;  // A heap of the root's children.
    // The first `waiting_` descents wait for the leaves from `first_leaf_` on. The next `repeats_`
    // ran into one of those leaves, and only keep later ones away from it.
    std::vector<Descent> descents_;
    std::size_t waiting_ = 0;
    std::size_t repeats_ = 0;
    std::size_t first_leaf_ = 0;
    std::uint64_t nodes_ = 0;
    std::uint64_t descended_ = 0;
    bool planted_ = false;
    bool solver_tried_ = false;
    bool scored_ = false;  // Whether the evaluator expects scores too.
};

}  // namespace bf
