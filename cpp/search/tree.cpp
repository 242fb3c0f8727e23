#include "search/tree.h"

#include <algorithm>

#include "movegen/moves.h"

namespace bf {
namespace {

constexpr std::size_t kLargestArena = sizeof(Node) << (sizeof(std::size_t) > 4 ? 31 : 24);

std::size_t arena_bytes(std::size_t tree_bytes) { return std::min(tree_bytes / 2, kLargestArena); }

}  // namespace

struct Tree::Graft {
    std::size_t min_visits;
    const std::function<bool()>& hurry;
    int blocks = 0;
    bool hurried = false;
};

Tree::Tree(std::size_t bytes)
    : arenas_{Block<Node>(arena_bytes(bytes)), Block<Node>(arena_bytes(bytes))} {}

bool Tree::allocate(Node& node, std::size_t count) {
    const std::size_t first = used_.fetch_add(count, std::memory_order_relaxed);
    if (first + count > capacity()) return false;
    for (std::size_t i = first; i < first + count; ++i) new (&arenas_[active_][i]) Node;
    node.first_child = static_cast<std::uint32_t>(first);
    node.child_count = static_cast<std::uint16_t>(count);
    return true;
}

const Node* Tree::find(const Position& pos, const Position& target) const {
    return pos.rules() == target.rules() ? find(root(), pos, target, pos.colors()) : nullptr;
}

const Node* Tree::find(const Node& node, const Position& pos, const Position& target,
                       int depth) const {
    if (pos == target) return &node;
    if (depth == 0) return nullptr;
    for (const Node& child : children(node)) {
        if (child.visits == 0) continue;
        if ((pos.geometry().body(child.move) & ~target.cells(pos.turn())).any()) continue;
        if (const Node* found = find(child, after(pos, child.move), target, depth - 1))
            return found;
    }
    return nullptr;
}

void Tree::restart() {
    active_ ^= 1;
    used_ = 1;
    new (&root()) Node;
}

void Tree::graft(const Node& old, const std::function<bool()>& hurry) {
    // At most visits * depth / n nodes have n visits; aim to fill a quarter of the arena.
    constexpr std::size_t kNodesPerVisit = std::size_t{10} * 40 * 4;
    Graft graft{std::size_t{old.visits} * kNodesPerVisit / capacity(), hurry};
    const std::span<Node> moves = children(root());
    std::uint32_t visits = 0;
    for (const Node& from : std::span(&arenas_[active_ ^ 1][old.first_child], old.child_count)) {
        if (from.visits == 0) continue;
        const auto to = std::find_if(moves.begin(), moves.end(),
                                     [&](const Node& node) { return node.move == from.move; });
        if (to == moves.end()) continue;
        copy(from, *to, graft);
        visits += from.visits;
    }
    if (visits == 0) return;
    root().visits = visits;
    root().own_value = old.own_value;
}

void Tree::copy(const Node& from, Node& to, Graft& graft) {
    to.visits = from.visits;
    to.value = from.value;
    to.own_value = from.own_value;
    to.scores = from.scores;
    if (from.proven()) to.state = Node::kProven;
    if (from.child_count == 0 || from.visits < graft.min_visits) return;
    if (++graft.blocks % 256 == 0) graft.hurried = graft.hurried || graft.hurry();
    if (graft.hurried || used_ > capacity() / 2 || !allocate(to, from.child_count)) return;
    to.state = from.state.load();
    to.complete = from.complete;
    const Node* source = &arenas_[active_ ^ 1][from.first_child];
    for (Node& child : children(to)) {
        child.move = source->move;
        child.prior = source->prior;
        if (source->visits != 0) copy(*source, child, graft);
        ++source;
    }
}

}  // namespace bf
