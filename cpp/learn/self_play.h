// Plays the games that a network learns from.
#pragma once

#include <optional>
#include <vector>

#include "learn/record.h"
#include "learn/style.h"
#include "learn/targets.h"
#include "rivals/rival.h"
#include "search/walker.h"

namespace bf {

struct SelfPlayOptions {
    // Moves tried in each position, up to kCandidates: one at random, the rest by the prior.
    int candidates = kCandidates;
    // At 0 each candidate move is evaluated once; above that the better ones are searched too.
    int effort = 0;
    // Whether one engine meets rivals from the league. Otherwise the table is even.
    bool league = false;
};

class SelfPlay {
  public:
    SelfPlay(Variant variant, const Network& network, SelfPlayOptions options, std::uint64_t seed);

    // Appends one game.
    void play_game(std::vector<Ply>& plies);
    // Appends one game against real searchers, for the network to imitate. They are too slow for
    // most of the other games, in which that imitation stands in for them until late.
    void play_example(std::vector<Ply>& plies);

  private:
    struct Seat {
        Style style;
        std::optional<Rival> rival;
        float temperature = 0;  // At which it draws moves from the policy.
        float insight = 0;      // How much it prefers those draws that are good for it.
        int handover = 0;       // How many pieces a stand-in places before `rival` takes over.
    };

    void seat_rivals();
    // Returns the style's whim, which is one of them.
    Move sample_candidates(const Style& style);
    Choice choose(Ply& ply, const Style& style);
    // As the engine opens: by its book, or as if the table were even. It teaches no policy.
    Choice open(Ply& ply, const Style& style);
    Choice spar(Ply& ply, Seat& seat);
    // The mover's moves, with the logits that the policy gives them at this table.
    std::span<RankedMove> policy(const Table& table);
    // Plays the game out with `turn`, which fills in each ply's move, and returns the plies.
    template <class Take>
    std::span<Ply> record(std::vector<Ply>& plies, Take turn);

    PerSide<Seat> seats_;
    Side ours_{};  // At a mixed table, the engine that the league is for.
    Plan plan_;
    Tree tree_;
    Cache cache_;
    Random random_;
    Walker walker_;
    SelfPlayOptions options_;
};

}  // namespace bf
