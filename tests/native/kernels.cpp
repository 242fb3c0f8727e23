#include <algorithm>
#include <iterator>
#include <set>
#include <span>
#include <vector>

#include "check.h"
#include "eval/layers.h"
#include "movegen/moves.h"
#include "movegen/walks.h"
#include "rules/legality.h"

namespace bf::test {
namespace {

template <class Visit>
void for_sample_positions(Visit visit) {
    for (int variant = 0; variant < std::ssize(kVariants); ++variant) {
        for (int moves = 0; moves < 64; moves += 9) {
            visit(random_position(static_cast<Variant>(variant), variant + moves, moves));
        }
    }
}

std::vector<Move> moves_one_by_one(const Position& pos) {
    std::vector<Move> moves;
    for (int orientation = 0; orientation < kOrientations; ++orientation) {
        pos.geometry().squares.for_each([&](Cell cell) {
            const Move move = Move::at(orientation, cell);
            if (is_legal(pos, pos.turn(), move)) moves.push_back(move);
        });
    }
    return moves;
}

}  // namespace

void kernels_list_exactly_the_legal_moves() {
    MoveList list;
    for_sample_positions([&](const Position& pos) {
        const std::vector<Move> expected = moves_one_by_one(pos);
        Bitboard covered{};
        for (const Move move : expected) covered |= pos.geometry().body(move);
        const int count = static_cast<int>(expected.size());
        const Bitboard& targets = pos.anchors(pos.next(pos.turn()));
        std::vector<Move> blocking = expected;
        std::erase_if(blocking,
                      [&](Move move) { return !(pos.geometry().body(move) & targets).any(); });
        for (const std::string_view kernel : available_kernels()) {
            use_kernel(kernel);
            CHECK(std::ranges::equal(list.generate(pos), expected));
            CHECK(std::ranges::equal(list.covering(pos, pos.hand(pos.turn()), targets), blocking));
            CHECK(count_moves(pos, pos.turn()) == count);
            CHECK(reach(pos, pos.turn(), 1).squares == covered);
            Random random(count);
            CHECK(is_legal(pos, pos.turn(), random_move(pos, random)));
        }
    });
    for (const std::string_view kernel : available_kernels()) {
        use_kernel(kernel);
        CHECK(perft(Position({Variant::kDuo}), 2, [] {}) == 171'396);
        CHECK(perft(Position({Variant::kClassic}), 3, [] {}) == 195'112);
    }
}

void kernels_evaluate_alike() {
    MoveList list;
    for (int kind = 0; kind < 8; ++kind) {
        const Extent extent = {.inputs = kind % 3 == 0 ? kBank : kMostChannels,
                               .channels = kind < 4 ? kBank : kMostChannels,
                               .rivals = true,
                               .bytewise = kind / 2 % 2 == 0,
                               .lean = kind % 3 == 1};
        const auto on = [&](Variant variant) {
            return make_evaluator(
                random_network(kind % 2 == 0 ? 100 : kMaxWeight, for_variant(extent, variant)));
        };
        const std::array evaluators = {on(Variant::kDuo), on(Variant::kClassic)};
        for_sample_positions([&](const Position& pos) {
            const std::span<Move> moves = list.generate(pos);
            Judgement judgement{};
            const auto judge = [&](std::string_view kernel, std::vector<std::int32_t>& logits) {
                use_kernel(kernel);
                evaluators[pos.large() ? 1 : 0]->judge(pos, kMixedTable, judgement);
                logits.resize(moves.size());
                judgement.rate(pos.geometry(), moves, logits.data());
                return judgement.forecast;
            };
            std::vector<std::int32_t> expected;
            const Forecast plain = judge("portable", expected);
            for (const std::string_view kernel : available_kernels()) {
                std::vector<std::int32_t> logits;
                const Forecast forecast = judge(kernel, logits);
                CHECK(logits == expected);
                CHECK(forecast.squares_left == plain.squares_left);
                CHECK(forecast.bonus == plain.bonus && forecast.variance == plain.variance);
            }
        });
    }
}

void the_policy_sees_the_squares_that_moves_touch() {
    for_sample_positions([&](const Position& pos) {
        std::set<int> near;
        for (const Move move : moves_one_by_one(pos)) {
            for (const int tap : pos.geometry().footprints[move.orientation()].taps) {
                if (tap != Footprint::kParts * kCells) near.insert((move.origin() + tap) % kCells);
            }
        }
        Features features{};
        extract_features(pos, View(pos), features);
        std::vector<int> expected;
        std::ranges::set_intersection(near, std::span(features.cells).first(features.cell_count),
                                      std::back_inserter(expected));
        CHECK(std::ranges::equal(std::span(features.touched).first(features.touched_count),
                                 expected));
    });
}

}  // namespace bf::test
