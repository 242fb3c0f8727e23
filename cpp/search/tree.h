// The search tree and its memory.
#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <span>

#include "rules/position.h"
#include "search/block.h"

namespace bf {

// An atomic that threads update without locking. A rare lost update costs the search less than
// synchronising would.
template <class T>
class Relaxed {
  public:
    Relaxed(T value = {}) : value_(value) {}
    Relaxed(const Relaxed& other) : value_(T{other}) {}
    // NOLINTNEXTLINE(bugprone-unhandled-self-assignment): storing its own value is harmless.
    Relaxed& operator=(const Relaxed& other) {
        value_.store(other, std::memory_order_relaxed);
        return *this;
    }
    operator T() const { return value_.load(std::memory_order_relaxed); }

  private:
    std::atomic<T> value_;
};

struct Node {
    // Children may be read once a node is kExpanded, and scores once it is kProven.
    enum State : std::uint8_t { kLeaf, kExpanding, kExpanded, kProven };
    // Aligned, or Clang makes its atomic a library call.
    struct alignas(kMaxColors) Scores : std::array<std::int8_t, kMaxColors> {};

    Relaxed<std::uint32_t> visits;
    Relaxed<float> value;      // Mean utility for the side that made `move`.
    Relaxed<float> own_value;  // Mean utility for the side to move.
    float prior = 0;
    Relaxed<Scores> scores;
    std::uint32_t first_child = 0;
    std::uint16_t child_count = 0;
    Move move = kNoMove;
    std::atomic<std::uint16_t> walkers = 0;  // How many simulations are below this node now.
    std::atomic<State> state = kLeaf;
    bool complete = false;  // Every legal move is among the children.

    [[nodiscard]] bool proven() const { return state.load(std::memory_order_acquire) == kProven; }
};
static_assert(sizeof(Node) == 32);

// Nodes lie in one of two arenas. Moving the root, or making room, copies what is worth keeping
// into the other. Only allocate() and the accessors may be called while threads search.
class Tree {
  public:
    explicit Tree(std::size_t bytes);

    [[nodiscard]] Node& root() const { return arenas_[active_][0]; }
    // Best prior first.
    [[nodiscard]] std::span<Node> children(const Node& node) const {
        return {&arenas_[active_][node.first_child], node.child_count};
    }
    [[nodiscard]] bool full() const { return used_.load(std::memory_order_relaxed) > capacity(); }
    void use_large_pages() const {
        for (const Block<Node>& arena : arenas_) arena.use_large_pages();
    }

    // Gives `node` fresh children, or returns false if the tree is full.
    bool allocate(Node& node, std::size_t count);

    // The node of `target`, if it lies within a round of moves below the root at `pos`.
    [[nodiscard]] const Node* find(const Position& pos, const Position& target) const;

    // Starts again from a bare root. Until the next call, graft() can still read the old nodes.
    void restart();
    // Copies what `old` knew about its moves to the same moves of the root. Rarely visited branches
    // are dropped so that most of the arena stays free, and all that remain once `hurry` is true.
    void graft(const Node& old, const std::function<bool()>& hurry);

  private:
    struct Graft;

    [[nodiscard]] std::size_t capacity() const { return arenas_[0].size(); }
    [[nodiscard]] const Node* find(const Node& node, const Position& pos, const Position& target,
                                   int depth) const;
    void copy(const Node& from, Node& to, Graft& graft);

    std::array<Block<Node>, 2> arenas_;
    int active_ = 0;
    alignas(64) std::atomic<std::size_t> used_ = 1;
};

}  // namespace bf
