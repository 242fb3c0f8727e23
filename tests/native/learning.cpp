#include <algorithm>
#include <cmath>

#include "check.h"
#include "learn/optimiser.h"
#include "learn/self_play.h"
#include "learn/student.h"
#include "rules/scoring.h"

namespace bf::test {

void styles_rush_and_slip() {
    constexpr int kGames = 100;
    const Position early = random_position(Variant::kClassic, 1, 4);
    const Position later = random_position(Variant::kClassic, 1, 20);
    MoveList list;
    std::vector<RankedMove> moves;
    for (const Move move : list.generate(early)) moves.push_back({0, move});
    Random random(1);
    // How many steps from blue's corner a whim gets.
    const auto advance = [&](const Style& style) {
        int steps = 0;
        early.geometry().body(style.whim(early, moves, 1, random).move).for_each([&](Cell cell) {
            const Point point = early.geometry().point(cell);
            steps = std::max(steps, point.x + kLargeBoard - 1 - point.y);
        });
        return steps;
    };
    int lead = 0;
    int slips = 0;
    for (int game = 0; game < kGames; ++game) {
        const Style style = Style::draw(early.info(), random).front();
        lead += advance(style) - advance(Style());
        slips += style.strays(later, random) ? 1 : 0;
    }
    CHECK(lead > kGames);
    CHECK(slips > kGames / 10 && slips < kGames / 2);
}

void only_rivals_expect_a_slip() {
    const auto leaving = [](float squares) {
        return Forecast::expecting({-squares, -squares, -squares, -squares});
    };
    // Two moves are equally good, and the third is far behind.
    const Trial trials[] = {{leaving(10), 0}, {leaving(14), 0}, {leaving(20), -1}};
    const auto expected = [&](Variant variant) {
        return expectation(Position({variant}), trials, leaving(20), 0.25F).squares_left;
    };
    CHECK(expected(Variant::kClassic)[kBlue] == 10);
    CHECK(std::abs(expected(Variant::kClassic)[kYellow] - 14) < 0.001F);
    CHECK(expected(Variant::kDuo)[kYellow] == 10);
}

void targets_leave_out_the_luck_of_a_slip() {
    const Position end = random_position(Variant::kClassic, 1, 100);
    const Forecast result = Forecast::certain(scores(end));
    const Forecast usual = Forecast::expecting({-1, -1, -1, -1});
    // How far the first target lies from `usual`, as a share of the way to the result.
    const auto shift = [&](const Forecast& played) {
        std::array<Ply, 2> game{};
        const Choice choices[] = {{usual, played}, {result, result}};
        set_targets(game, choices, end);
        return (game[0].squares_left[kBlue] - 1) / (result.squares_left[kBlue] - 1);
    };
    CHECK(std::abs(shift(result)) < 0.001F);  // The move played explains the result.
    CHECK(shift(usual) > 0.5F);               // The result is a surprise.
}

void learning_reduces_the_loss() {
    std::vector<Ply> plies;
    std::make_unique<SelfPlay>(Variant::kJunior, nullptr, SelfPlayOptions{12, 1}, 1)
        ->play_game(plies);
    Memory memory(Variant::kJunior);
    memory.add(plies, 1000);
    const auto optimiser =
        std::make_unique<Optimiser>(nullptr, for_variant({}, Variant::kJunior), 1);
    std::array<Losses, 6> losses{};
    constexpr int kLessons = 256;
    for (Losses& step : losses) {
        const auto student = std::make_unique<Student>(Variant::kJunior, optimiser->learning());
        for (const Lesson& lesson : memory.draw(kLessons, 1)) student->study(lesson);
        step = student->losses();
        optimiser->add(student->gradient());
        optimiser->step(kLessons, 0.02F);
    }
    CHECK(losses.back().policy.sum < losses.front().policy.sum);
}

}  // namespace bf::test
