#include "check.h"
#include "engine/reading.h"
#include "learn/memory.h"
#include "learn/self_play.h"
#include "rules/legality.h"

namespace bf::test {

void rivals_play_legal_games() {
    for (const Variant variant : {Variant::kThreePlayer, Variant::kTeams, Variant::kJunior}) {
        Position pos({variant});
        Rival beginner(pos.info(), 0, 1);
        Rival searcher(pos.info(), 8, 2);
        while (!pos.over()) {
            const Move move = (pos.side_to_move() == 0 ? beginner : searcher).choose(pos);
            CHECK(is_legal(pos, pos.turn(), move));
            play(pos, move);
        }
    }
}

void league_games_seat_every_kind_and_lessons_hide_them() {
    const auto player =
        std::make_unique<SelfPlay>(Variant::kThreePlayer, nullptr, SelfPlayOptions{2, 0, true}, 1);
    std::vector<Ply> plies;
    std::array<int, kKindNames.size()> seated{};
    while (seated[static_cast<int>(Kind::kBeginner)] == 0 ||
           seated[static_cast<int>(Kind::kSloppy)] == 0 ||
           seated[static_cast<int>(Kind::kSearcher)] == 0) {
        CHECK(plies.size() < 5000);
        player->play_game(plies);
        for (const Kind kind : plies.back().table) ++seated[static_cast<int>(kind)];
    }
    CHECK(seated[static_cast<int>(Kind::kUnknown)] == 0);
    Memory memory(Variant::kThreePlayer);
    memory.add(plies, plies.size());
    std::array<int, 2> hidden{};  // In the first round, and in the tenth.
    for (const Lesson& lesson : memory.draw(3000, 1)) {
        const auto table = std::span(lesson.ply.table).first(3);
        CHECK(std::ranges::count(table, Kind::kEngine) > 0);
        const int round = lesson.ply.before / kMaxColors;
        if (round % 9 == 0 && round < 10)
            hidden[round / 9] += std::ranges::count(table, Kind::kUnknown) > 0 ? 1 : 0;
    }
    CHECK(hidden[0] > 3 * hidden[1] && hidden[1] > 0);
}

void the_table_is_read_from_the_moves() {
    const Network network =
        with_league(*random_network(190), random_network(200, {.rivals = true}));
    const auto evaluator = make_evaluator(network);
    const auto reader = std::make_unique<TableReader>(network);
    const auto judgement = std::make_unique<Judgement>();
    const Position start({Variant::kClassic});
    const Table unknown = {Kind::kEngine, Kind::kUnknown, Kind::kUnknown, Kind::kUnknown};
    CHECK(reader->read(start, {}, Side{}) == unknown);
    for (const Kind kind : {Kind::kSearcher, Kind::kBeginner, Kind::kEngine}) {
        const Table table = {Kind::kEngine, kind, kind, kind};
        std::vector<Turn> turns;
        MoveList list;
        for (Position pos = start; turns.size() < 40; play(pos, turns.back().move)) {
            const std::span<const Move> moves = list.generate(pos);
            std::vector<std::int32_t> logits(moves.size());
            evaluator->judge(pos, table, *judgement);
            judgement->rate(pos.geometry(), moves, logits.data());
            turns.push_back({pos.turn(), moves[std::ranges::max_element(logits) - logits.begin()]});
        }
        CHECK(reader->read(start, turns, Side{}) == table);
    }
}

}  // namespace bf::test
