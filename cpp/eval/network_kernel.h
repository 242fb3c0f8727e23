// What each instruction set implements for inference. All of it is integer arithmetic, so every
// kernel gives the same result.
#pragma once

#include "eval/judgement.h"
#include "eval/weights.h"
#include "simd/isa.h"

namespace bf {

// Fills in the activations, and the judgement's squares. `stride` is that of the board's cells.
using Infer = void (*)(const Weights&, const Features&, int stride, Activations&, Judgement&);
BF_DECLARE_KERNELS(Infer, kInfer)

}  // namespace bf
