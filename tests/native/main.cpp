// Tests of the C++ that need no Python, for sanitizers and for other CPUs.
// An argument selects the tests whose names contain it.
#include <cstdio>
#include <string_view>
#include <utility>

#include "check.h"
#include "movegen/moves.h"

namespace bf::test {

Position random_position(Variant variant, std::uint64_t seed, int moves) {
    Random random(seed);
    Position pos({variant});
    for (int i = 0; i < moves; ++i) {
        const Position next = after(pos, random_move(pos, random));
        if (next.over()) break;
        pos = next;
    }
    return pos;
}

Network random_network(int largest, Extent extent) {
    Random random(1);
    std::vector<std::int16_t> weights(Blueprint(extent).weight_count);
    for (std::int16_t& weight : weights) {
        weight = static_cast<std::int16_t>(random.below(2 * largest + 1) - largest);
    }
    return std::make_shared<Weights>(extent, weights);
}

}  // namespace bf::test

int main(int argc, char** argv) {
    using namespace bf::test;
    constexpr std::pair<const char*, void (*)()> kTests[] = {
        {"kernels list exactly the legal moves", kernels_list_exactly_the_legal_moves},
        {"kernels evaluate alike", kernels_evaluate_alike},
        {"the policy sees the squares that moves touch",
         the_policy_sees_the_squares_that_moves_touch},
        {"the cache returns recent judgements whole", the_cache_returns_recent_judgements_whole},
        {"rivals stay unpredictable", rivals_stay_unpredictable},
        {"threads share a small tree", threads_share_a_small_tree},
        {"threads cancel many searches", many_searches_are_cancelled},
        {"the solver plays to the end", the_solver_plays_to_the_end},
        {"styles rush and slip", styles_rush_and_slip},
        {"only rivals expect a slip", only_rivals_expect_a_slip},
        {"targets leave out the luck of a slip", targets_leave_out_the_luck_of_a_slip},
        {"learning reduces the loss", learning_reduces_the_loss},
        {"the gradient is the automatic one", the_gradient_is_the_automatic_one},
        {"rivals play legal games", rivals_play_legal_games},
        {"league games seat every kind and lessons hide them",
         league_games_seat_every_kind_and_lessons_hide_them},
        {"the table is read from the moves", the_table_is_read_from_the_moves},
        {"c refuses null pointers", c_refuses_null_pointers},
        {"c names what is wrong", c_names_what_is_wrong},
        {"c refuses a damaged network", c_refuses_a_damaged_network},
        {"c threads stop a search and never share one",
         c_threads_stop_a_search_and_never_share_one},
    };
    int passed = 0;
    for (const auto& [name, test] : kTests) {
        if (argc > 1 && std::string_view(name).find(argv[1]) == std::string_view::npos) continue;
        try {
            test();
        } catch (const std::exception& error) {
            std::printf("FAILED %s: %s\n", name, error.what());
            return 1;
        }
        ++passed;
    }
    std::printf("%d passed with the kernel %s\n", passed, std::string(bf::kernel_name()).c_str());
    return passed > 0 ? 0 : 1;
}
