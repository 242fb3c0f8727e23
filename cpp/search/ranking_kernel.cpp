#include "search/ranking_kernel.h"

#include <limits>

namespace bf::BF_KERNEL {
namespace {

constexpr float kLowest = -std::numeric_limits<float>::infinity();

// A logit that at least `count` moves reach, and few more. It is chosen among the best of groups.
float bound_for(const RankedMove* moves, std::size_t size, std::size_t count) {
    alignas(64) float best[kFewMoves];
    for (float& logit : best) logit = kLowest;
    // Leaving out the last few moves only lowers the bound.
    for (std::size_t first = 0; first + kFewMoves <= size; first += kFewMoves) {
        for (std::size_t i = 0; i < kFewMoves; ++i) {
            const float logit = moves[first + i].logit;
            best[i] = logit > best[i] ? logit : best[i];
        }
    }
    int reaching[kFewMoves] = {};
    for (const float other : best) {
        for (std::size_t i = 0; i < kFewMoves; ++i) reaching[i] += other >= best[i] ? 1 : 0;
    }
    float bound = kLowest;
    for (std::size_t i = 0; i < kFewMoves; ++i) {
        const float logit = reaching[i] >= static_cast<int>(count) ? best[i] : kLowest;
        bound = logit > bound ? logit : bound;
    }
    return bound;
}

void sort_few(RankedMove* moves, std::size_t size) {
    alignas(64) float logits[kFewMoves] = {};
    // With the index, so that no two moves share a place.
    alignas(64) std::int32_t bits[kFewMoves] = {};
    for (std::size_t i = 0; i < size; ++i) {
        logits[i] = moves[i].logit;
        bits[i] = static_cast<std::int32_t>(moves[i].move.bits * kFewMoves + i);
    }
    int places[kFewMoves] = {};
    for (std::size_t k = 0; k < size; ++k) {
        for (std::size_t i = 0; i < kFewMoves; ++i) {
            places[i] +=
                int{logits[k] > logits[i]} | (int{logits[k] == logits[i]} & int{bits[k] < bits[i]});
        }
    }
    for (std::size_t i = 0; i < size; ++i)
        moves[places[i]] = {logits[i], Move{static_cast<std::uint16_t>(bits[i] / kFewMoves)}};
}

std::size_t shortlist(RankedMove* moves, std::size_t size, std::size_t count) {
    std::size_t kept = size;
    if (size > kFewMoves && count <= kFewMoves) {
        const float bound = bound_for(moves, size, count);
        kept = 0;
        for (std::size_t i = 0; i < size; ++i) {
            const RankedMove move = moves[i];
            moves[kept] = move;
            kept += move.logit >= bound ? 1 : 0;
        }
    }
    if (kept <= kFewMoves) sort_few(moves, kept);
    return kept;
}

}  // namespace

extern const Shortlist kShortlist = shortlist;

}  // namespace bf::BF_KERNEL
