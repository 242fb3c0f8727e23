// What each instruction set implements for inference. All of it is integer arithmetic, so every
// kernel gives the same result.
#pragma once

#include "eval/judgement.h"
#include "eval/layers.h"
#include "simd/isa.h"

namespace bf {

// Fills in the activations, and the judgement but for its forecast.
using Infer = void (*)(const Weights&, const Features&, Activations&, Judgement&);

struct NetworkKernels {
    Infer small;
    Infer large;
};

BF_DECLARE_KERNELS(NetworkKernels, kNetworkKernels)

[[nodiscard]] inline Infer network_kernel(const Position& pos) {
    const NetworkKernels& kernels = BF_ACTIVE_KERNEL(kNetworkKernels);
    return pos.large() ? kernels.large : kernels.small;
}

}  // namespace bf
