#include "eval/layers.h"

namespace bf {
namespace {

template <int kInputs>
void pair(const std::int16_t (&rows)[kDeep][kInputs], Paired<kInputs>& paired) {
    for (int out = 0; out < kDeep; ++out) {
        for (int in = 0; in < kInputs; ++in) paired[in / 2][out][in % 2] = rows[out][in];
    }
}

}  // namespace

void Weights::pair_up() {
    pair(narrow, paired_narrow);
    for (int block = 0; block < kBlocks; ++block) pair(mix[block], paired_mix[block]);
}

}  // namespace bf
