#include "check.h"
#include "learn/learner.h"
#include "learn/self_play.h"

namespace bf::test {

void learning_reduces_the_loss() {
    std::vector<Ply> plies;
    std::make_unique<SelfPlay>(Variant::kJunior, nullptr, SelfPlayOptions{12, 1, 0}, 1)
        ->play_game(plies);
    const auto learner = std::make_unique<Learner>(Variant::kJunior, nullptr, 1);
    learner->add(plies, 1000);
    std::array<Losses, 6> losses{};
    for (Losses& step : losses) learner->step(0.02F, step);
    CHECK(losses.back().policy < losses.front().policy);

    const auto twin = std::make_unique<Learner>(Variant::kJunior, nullptr, 2);
    twin->restore(learner->save());
    CHECK(twin->save() == learner->save());
}

}  // namespace bf::test
