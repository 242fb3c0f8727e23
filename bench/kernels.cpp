// Times the kernels on the positions of 100 random games, as JSON. bench/speed.py runs it.
#include <cstdio>
#include <ctime>
#include <vector>

#include "eval/features.h"
#include "movegen/moves.h"

namespace {

using namespace bf;

std::vector<Position> random_positions(Variant variant) {
    std::vector<Position> positions;
    Random random(1);
    for (int game = 0; game < 100; ++game) {
        for (Position pos({variant}); !pos.over(); play(pos, random_move(pos, random))) {
            positions.push_back(pos);
        }
    }
    return positions;
}

template <class Work>
double nanoseconds(const std::vector<Position>& positions, Work work) {
    constexpr int kRepeats = 20;
    const std::clock_t start = std::clock();
    for (int repeat = 0; repeat < kRepeats; ++repeat) {
        for (const Position& pos : positions) work(pos);
    }
    const double seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
    return seconds * 1e9 / kRepeats / static_cast<double>(positions.size());
}

void report(Variant variant) {
    const std::vector<Position> positions = random_positions(variant);
    MoveList moves;
    Features features{};
    const auto count = [](const Position& pos) { static_cast<void>(count_moves(pos, pos.turn())); };
    const auto list = [&](const Position& pos) { moves.generate(pos); };
    const auto maps = [&](const Position& pos) { extract_features(pos, View(pos), features); };
    std::printf(R"({"count": %.0f, "list": %.0f, "features": %.0f})", nanoseconds(positions, count),
                nanoseconds(positions, list), nanoseconds(positions, maps));
}

}  // namespace

// The argument names the kernel; the default is the fastest.
int main(int argc, char** argv) {
    if (argc > 1) use_kernel(argv[1]);
    std::printf(R"({"duo": )");
    report(Variant::kDuo);
    std::printf(R"(, "classic": )");
    report(Variant::kClassic);
    std::printf("}\n");
}
