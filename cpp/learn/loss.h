// What a network should have said about a position, as errors of its outputs.
#pragma once

#include "eval/network.h"
#include "learn/kernel.h"
#include "learn/record.h"

namespace bf {

struct Sample {
    const Position& pos;
    const Position& end;
    const View& view;
    const Ply& ply;
    const Features& features;
    const Activations& activations;
    const Judgement& judgement;
};

// Each fills in its part of `errors` and returns its term of Losses.
float value_errors(const Sample& sample, Errors& errors);
float policy_errors(const Sample& sample, Errors& errors);

}  // namespace bf
