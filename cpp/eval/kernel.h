// What each instruction set implements for evaluation. All of it is integer arithmetic, so every
// kernel gives the same result.
#pragma once

#include <span>

#include "eval/layers.h"
#include "movegen/isa.h"

namespace bf {

struct EvalKernel {
    void (*extract)(const Position&, const View&, Features&);
    void (*value)(const Weights&, const Features&, const Taps&, Activations&);
    // Follows `value`, and writes a logit for each move.
    void (*policy)(const Weights&, const Features&, const Geometry&, Activations&,
                   std::span<const Move> moves, std::int32_t* logits);
};

struct EvalKernels {
    EvalKernel small;
    EvalKernel large;
};

BF_DECLARE_KERNELS(EvalKernels, kEvalKernels)

[[nodiscard]] inline const EvalKernel& eval_kernel(const Position& pos) {
    const EvalKernels& kernels = BF_ACTIVE_KERNEL(kEvalKernels);
    return pos.large() ? kernels.large : kernels.small;
}

}  // namespace bf
