// Python's handle on a network; an empty one selects the hand-made evaluation.
#pragma once

#include "eval/evaluator.h"

namespace bf::bindings {

struct NetworkHandle {
    Network weights;
};

}  // namespace bf::bindings
