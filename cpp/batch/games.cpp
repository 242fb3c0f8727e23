#include "batch/games.h"

#include <algorithm>
#include <atomic>

#include "movegen/moves.h"
#include "rules/legality.h"
#include "rules/scoring.h"

namespace bf::batch {

Games::Games(const Position& start, Settings settings)
    : start_(start),
      settings_(settings),
      layout_(start.info(), settings.packed),
      games_(settings.games, Game{start}),
      pool_(settings.threads) {}

void Games::seed(std::uint64_t seed) {
    Random seeds(seed);
    for (Game& game : games_) game.random = Random(seeds.next());
}

void Games::reset(const Outputs& out) {
    for (Game& game : games_) restart(game);
    observe(out);
}

void Games::set(int game, const Position& pos) {
    games_[game].pos = pos;
    games_[game].was_set = true;
    games_[game].length = 0;
}

void Games::observe(const Outputs& out) {
    pool_.for_each(size(), [&](int index) {
        write_result(index, {}, out);
        write_observation(index, out);
    });
}

std::optional<int> Games::step(const std::int64_t* actions, const Outputs& out) {
    const auto refused = [](const Game& game) {
        return game.pending == kNoMove && !game.pos.over();
    };
    std::atomic<bool> any_refused = false;
    pool_.for_each(size(), [&](int index) {
        Game& game = games_[index];
        const std::optional<Move> move = to_move(game.pos.geometry(), actions[index]);
        game.pending = move && is_legal(game.pos, game.pos.turn(), *move) ? *move : kNoMove;
        if (refused(game)) any_refused = true;
    });
    if (any_refused)
        return static_cast<int>(std::ranges::find_if(games_, refused) - games_.begin());

    pool_.for_each(size(), [&](int index) {
        Game& game = games_[index];
        PerSide<float> earned{};
        if (!game.pos.over()) {
            const PerColor<int> before = scores(game.pos);
            play(game.pos, game.pending);
            game.moves[game.length++] = game.pending;
            earned = rewards(settings_.reward, before, game.pos);
        }
        write_result(index, earned, out);
        if (game.pos.over() && settings_.autoreset) restart(game);
        write_observation(index, out);
    });
    return std::nullopt;
}

void Games::sample(std::int64_t* actions) {
    pool_.for_each(size(), [&](int index) {
        Game& game = games_[index];
        const Move move = random_move(game.pos, game.random);
        actions[index] = move == kNoMove ? kNoAction : to_action(game.pos.geometry(), move);
    });
}

void Games::restart(Game& game) const {
    game.pos = start_;
    game.was_set = false;
    game.length = 0;
}

void Games::write_result(std::size_t index, const PerSide<float>& earned,
                         const Outputs& out) const {
    const Position& pos = games_[index].pos;
    const int sides = pos.info().sides;
    std::copy_n(earned.begin(), sides, out.rewards + index * sides);
    std::copy_n(scores(pos).begin(), pos.colors(), out.scores + index * pos.colors());
    out.done[index] = pos.over();
}

void Games::write_observation(std::size_t index, const Outputs& out) const {
    const Position& pos = games_[index].pos;
    batch::observe(pos, pos.turn(), layout_.packed, out.observation.row(layout_, index));
    out.color[index] = static_cast<std::int8_t>(pos.turn());
    out.player[index] = static_cast<std::int8_t>(pos.player(pos.turn()));
    out.side[index] = static_cast<std::int8_t>(pos.side_to_move());
}

}  // namespace bf::batch
