// The few things that the native tests need from a test framework.
#pragma once

#include <stdexcept>
#include <string>

#include "eval/evaluator.h"
#include "rules/position.h"

#define CHECK(condition)                                                                       \
    do {                                                                                       \
        if (!(condition)) {                                                                    \
            throw std::logic_error(__FILE__ ":" + std::to_string(__LINE__) + ": " #condition); \
        }                                                                                      \
    } while (false)

namespace bf::test {

// The position after `moves` random moves, or the last before the game ends.
[[nodiscard]] Position random_position(Variant variant, std::uint64_t seed, int moves);
// Random weights of up to `largest`.
[[nodiscard]] Network random_network(int largest, Extent extent = {});
inline constexpr Table kMixedTable = {Kind::kEngine, Kind::kSearcher, Kind::kUnknown,
                                      Kind::kSloppy};

void kernels_list_exactly_the_legal_moves();
void kernels_evaluate_alike();
void the_policy_sees_the_squares_that_moves_touch();
void the_cache_returns_recent_judgements_whole();
void rivals_stay_unpredictable();
void threads_share_a_small_tree();
void many_searches_are_cancelled();
void the_solver_plays_to_the_end();
void styles_rush_and_slip();
void only_rivals_expect_a_slip();
void targets_leave_out_the_luck_of_a_slip();
void learning_reduces_the_loss();
void the_gradient_is_the_automatic_one();
void rivals_play_legal_games();
void league_games_seat_every_kind_and_lessons_hide_them();
void the_table_is_read_from_the_moves();
void c_refuses_null_pointers();
void c_names_what_is_wrong();
void c_refuses_a_damaged_network();
void c_threads_stop_a_search_and_never_share_one();

}  // namespace bf::test
