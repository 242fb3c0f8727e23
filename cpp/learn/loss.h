// What a network should have said about a position, as errors of its outputs.
#pragma once

#include "eval/network.h"
#include "learn/kernel.h"

namespace bf {

struct Sample {
    const Position& pos;
    const Position& end;
    const View& view;
    const Blueprint& blueprint;
    const Features& features;
    const Activations& activations;
    const Judgement& judgement;
};

// These two each fill in their part of `errors` and return their term of Losses.
float value_errors(const Sample& sample, const Forecast& target, Errors& errors);
// The policy among `moves` should be the softmax of `logits`, which are overwritten.
float policy_errors(const Sample& sample, std::span<const Move> moves, std::span<float> logits,
                    Errors& errors);

}  // namespace bf
