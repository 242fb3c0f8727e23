#include "engine/reading.h"

#include <algorithm>
#include <cmath>

#include "engine/book.h"

namespace bf {
namespace {

// The policy at this temperature foretells an engine's moves best.
constexpr float kEngineTemperature = 0.6F;
// Any kind makes a move at random now and then, so that no single move settles the matter.
constexpr float kOddMoves = 0.02F;
// A rival's moves share its habits, so each says less than if they were independent.
constexpr float kWeightOfMove = 0.6F;
// More than any kind has of the league, so that no rival is taken for one before it has moved.
constexpr float kClear = 0.9F;

}  // namespace

TableReader::Odds TableReader::log_chances(const Position& pos, Move move, Side ours) {
    const std::span<const Move> legal = moves_.generate(pos);
    const auto made = std::ranges::find(legal, move);
    Odds found{};
    if (legal.size() < 2 || made == legal.end()) return found;
    const std::vector<Move> book = book_moves(pos);
    std::vector<std::int32_t> logits(legal.size());
    for (std::size_t member = 0; member < kLeague.size(); ++member) {
        const Kind kind = kLeague[member].kind;
        if (kind == Kind::kEngine && std::ranges::count(book, move) != 0) {
            found[member] = -std::log(static_cast<float>(book.size()));
            continue;
        }
        Table table = kEvenTable;
        for (Side side{}; side < pos.info().sides; ++side)
            table[side] = side == ours ? Kind::kEngine : kind;
        evaluator_->judge(pos, table, judgement_);
        judgement_.rate(pos.geometry(), legal, logits.data());
        const float scale = kLogitUnit / (kind == Kind::kEngine ? kEngineTemperature : 1);
        const std::int32_t top = std::ranges::max(logits);
        const auto odds = [&](std::int32_t logit) {
            return std::exp(std::max(scale * static_cast<float>(logit - top), -30.0F));
        };
        float total = 0;
        for (const std::int32_t logit : logits) total += odds(logit);
        found[member] = std::log(odds(logits[made - legal.begin()]) / total +
                                 kOddMoves / static_cast<float>(legal.size()));
    }
    return found;
}

Table TableReader::read(const Position& start, std::span<const Turn> turns, Side ours) {
    PerSide<Odds> evidence{};
    std::vector<Clue>& clues = clues_[ours];
    clues.resize(std::max(clues.size(), turns.size()));
    Position pos = start;
    pos.forget_last_moves();
    std::uint64_t key = start.key();
    for (std::size_t i = 0; i < turns.size(); ++i) {
        pos.set_turn(turns[i].color);
        key = mix(key + (turns[i].move.bits | turns[i].color << 16));
        if (const Side side = pos.side_to_move(); side != ours) {
            if (clues[i].key != key) clues[i] = {key, log_chances(pos, turns[i].move, ours)};
            for (std::size_t k = 0; k < kLeague.size(); ++k) {
                evidence[side][k] += kWeightOfMove * clues[i].log_chances[k];
            }
        }
        pos.place(turns[i].color, turns[i].move);
    }

    // Each rival's likelihoods, relative to what they are for a rival drawn from the league.
    const int sides = start.info().sides;
    Odds alike;
    alike.fill(kAlike);
    for (Side side{}; side < sides; ++side) {
        if (side == ours) continue;
        const float top = std::ranges::max(evidence[side]);
        float total = 0;
        for (std::size_t k = 0; k < kLeague.size(); ++k) {
            evidence[side][k] = std::exp(std::max(evidence[side][k] - top, -20.0F));
            total += kLeague[k].share * evidence[side][k];
        }
        for (std::size_t k = 0; k < kLeague.size(); ++k) alike[k] *= evidence[side][k] /= total;
    }
    Table table = kEvenTable;
    for (Side side{}; side < sides; ++side) {
        if (side == ours) continue;
        Odds odds{};
        float total = 0;
        float like_us = 0;
        for (std::size_t k = 0; k < kLeague.size(); ++k) {
            total += odds[k] = kLeague[k].share * (alike[k] + (1 - kAlike) * evidence[side][k]);
            if (kLeague[k].kind == Kind::kEngine || kLeague[k].kind == Kind::kSloppy)
                like_us += odds[k];
        }
        // Those two share a policy, and are hard to tell apart. It is safer to expect the engine.
        const Kind likely = 2 * like_us > total ? Kind::kEngine : Kind::kUnknown;
        const auto best = std::ranges::max_element(odds);
        table[side] = *best > kClear * total ? kLeague[best - odds.begin()].kind : likely;
    }
    // Among rivals who mostly play as we do, the weights that know only such rivals play better.
    const auto engines = std::ranges::count(std::span(table).first(sides), Kind::kEngine) - 1;
    return 2 * engines > sides - 1 ? kEvenTable : table;
}

}  // namespace bf
