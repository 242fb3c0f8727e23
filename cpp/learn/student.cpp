#include "learn/student.h"

#include <algorithm>
#include <utility>

namespace bf {
namespace {

// A square counts as covered soon if that takes at most this many rounds.
constexpr int kSoonRounds = 2;
// A move this much utility behind another should be e times less likely.
constexpr float kPolicyTemperature = 0.04F;
// The logit of a move that was made, beside 0 for the others.
constexpr float kCertainty = 100;

}  // namespace

Student::Student(Variant variant, Network network, std::span<const Network> teachers)
    : network_(std::move(network)),
      parameters_(dequantised(*network_)),
      gradient_(parameters_.size()),
      activations_(network_->blueprint),
      rules_{variant} {
    for (const Network& teacher : teachers) teachers_.push_back(make_evaluator(teacher));
}

void Student::study(const Lesson& lesson) {
    const Ply& ply = lesson.ply;
    const auto replay = [&](Position pos, int from, int to) {
        for (int i = from; i < to; ++i) pos.place(Color(lesson.colors[i]), lesson.moves[i]);
        return pos;
    };
    Position pos = replay(Position(rules_), 0, ply.before);
    pos.set_turn(Color(ply.color));
    const int last = ply.before + ply.after + 1;
    const int shortly = std::min(ply.before + kSoonRounds * pos.colors(), last);
    const Position soon = replay(pos, ply.before, shortly);
    const Position end = replay(soon, shortly, last);

    run_network(*network_, pos, ply.table, features_, activations_, judgement_);

    Errors errors{};
    const View view(pos);
    const Sample sample{pos, end, view, network_->blueprint, features_, activations_, judgement_};
    if (teachers_.empty()) {
        follow_targets(sample, ply, errors);
    } else {
        follow_teachers(sample, ply.table, errors);
    }
    errors.teaches_owners = ply.source != Ply::kExample;
    for (int slot = 0; slot < pos.colors(); ++slot) {
        errors.owned[slot] = end.cells(view.colors[slot]);
        errors.owned[kMaxColors + slot] = soon.cells(view.colors[slot]);
    }
    BF_ACTIVE_KERNEL(kBackward)(network_->blueprint, parameters_, features_, activations_, errors,
                                scratch_, gradient_);
}

void Student::follow_targets(const Sample& sample, const Ply& ply, Errors& errors) {
    if (ply.source != Ply::kExample) {
        losses_.squared_margin.add(value_errors(sample, {ply.squares_left, ply.bonus}, errors));
    }
    const Kind mover = ply.table[sample.pos.side_to_move()];
    if (mover == Kind::kEngine) {
        if (ply.candidate_count == 0) return;
        std::vector<float> logits(ply.candidate_count);
        for (std::size_t i = 0; i < logits.size(); ++i)
            logits[i] = ply.utilities[i] / kPolicyTemperature;
        losses_.policy.add(
            policy_errors(sample, std::span(ply.candidates).first(logits.size()), logits, errors));
    } else if (ply.source != Ply::kStandIn || mover == Kind::kUnknown) {
        const std::span<const Move> moves = moves_.generate(sample.pos);
        std::vector<float> logits(moves.size());
        logits[std::ranges::find(moves, ply.played) - moves.begin()] = kCertainty;
        losses_.imitation.add(policy_errors(sample, moves, logits, errors));
    }
}

void Student::follow_teachers(const Sample& sample, const Table& table, Errors& errors) {
    const std::span<const Move> moves = moves_.generate(sample.pos);
    const float share = 1 / static_cast<float>(teachers_.size());
    std::vector<std::int32_t> rated(moves.size());
    std::vector<float> logits(moves.size());
    Forecast mean;
    Judgement opinion{};
    for (const auto& teacher : teachers_) {
        teacher->judge(sample.pos, table, opinion);
        mean.add(opinion.forecast, share);
        opinion.rate(sample.pos.geometry(), moves, rated.data());
        for (std::size_t i = 0; i < moves.size(); ++i) {
            logits[i] += share * kLogitUnit * static_cast<float>(rated[i]);
        }
    }
    losses_.squared_margin.add(value_errors(sample, mean, errors));
    losses_.policy.add(policy_errors(sample, moves, logits, errors));
}

}  // namespace bf
