#include "eval/layers.h"

#include <cstring>

namespace bf {
namespace {

template <int kInputs>
void pair(const std::int16_t (&rows)[kDeep][kInputs], Paired<kInputs>& paired) {
    for (int out = 0; out < kDeep; ++out) {
        for (int in = 0; in < kInputs; ++in) paired[in / 2][out][in % 2] = rows[out][in];
    }
}

}  // namespace

void Weights::derive() {
    constexpr std::int16_t kUnused[kSpreadTaps][kDeep] = {};
    blocks = kMostBlocks;
    while (blocks > kFewestBlocks && std::memcmp(spread[blocks - 1], kUnused, sizeof kUnused) == 0)
        --blocks;
    pair(narrow, paired_narrow);
    for (int block = 0; block < blocks; ++block) pair(mix[block], paired_mix[block]);
}

}  // namespace bf
