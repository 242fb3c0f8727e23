#include "c/border.h"
#include "movegen/moves.h"
#include "movegen/walks.h"
#include "rules/scoring.h"

namespace bf::c {
namespace {

template <class T, class Items, class Convert = std::identity>
void fill_list(T* list, std::size_t capacity, std::size_t* length, const Items& items,
               Convert convert = {}) {
    if (capacity > 0) given(list, "the list");
    given(length, "length") = items.size();
    for (std::size_t i = 0; i < std::min(capacity, items.size()); ++i) list[i] = convert(items[i]);
}

bf_status list_turns(const bf_board* board, bool setup, bf_move* moves, size_t capacity,
                     size_t* length) {
    return guarded([&] {
        const Position& pos = given(board, "board").pos;
        fill_list(moves, capacity, length, setup ? board->setup.pieces : board->history.turns,
                  [&](Turn turn) { return to_c(Placement::of(pos, turn.move), turn.color); });
    });
}

Color color_or_turn(const Position& pos, int color) {
    if (color < BF_NONE || color >= pos.colors()) {
        throw std::invalid_argument("the colour must be from 0 to " +
                                    std::to_string(pos.colors() - 1));
    }
    return color == BF_NONE ? pos.turn() : Color(color);
}

Move checked_move(const Position& pos, Color color, const char* text) {
    const Placement placement = read_move(text_at(text, "move"));
    if (pos.over()) throw IllegalMove(write_move(placement) + ": the game is over", "game-over");
    return legal_move(pos, color, placement);
}

Grid upside_down(Grid grid, std::ptrdiff_t size) {
    for (std::ptrdiff_t y = 0; y < size / 2 && std::ssize(grid) == size * size; ++y) {
        std::swap_ranges(grid.begin() + y * size, grid.begin() + (y + 1) * size,
                         grid.end() - (y + 1) * size);
    }
    return grid;
}

}  // namespace
}  // namespace bf::c

using namespace bf;
using namespace bf::c;

bf_status bf_board_new(const char* text, bf_board** board) {
    return guarded([&] {
        bf_board*& made = given(board, "board");
        const std::string_view words = text_at(text, "text");
        made =
            new bf_board{is_position(words) ? read_position(words) : Setup{read_rules(words), {}}};
    });
}

bf_status bf_board_from_squares(const char* rules, const int8_t* squares, size_t count,
                                int top_first, int turn, bf_board** board) {
    return guarded([&] {
        bf_board*& made = given(board, "board");
        const Rules read = read_rules(text_at(rules, "rules"));
        Grid grid(std::min<std::size_t>(count, kMostSquares + 1));
        std::copy_n(&given(squares, "squares"), grid.size(), grid.begin());
        if (top_first != 0) grid = upside_down(grid, read.info().size);
        try {
            made = new bf_board{
                read_grid(read, grid, turn == BF_NONE ? std::nullopt : std::optional(Color(turn)))};
        } catch (const IllegalMove& error) {
            throw std::invalid_argument("no game could have placed " + std::string(error.what()));
        }
    });
}

bf_status bf_board_copy(const bf_board* board, bf_board** copy) {
    return guarded([&] {
        bf_board*& made = given(copy, "copy");
        made = new bf_board(given(board, "board"));
    });
}

void bf_board_free(bf_board* board) { delete board; }

bf_status bf_board_push(bf_board* board, const char* move) {
    return guarded([&] {
        Position& pos = given(board, "board").pos;
        board->history.turns.push_back({pos.turn(), checked_move(pos, pos.turn(), move)});
        play(pos, board->history.turns.back().move);
        board->history.turn = pos.turn();
    });
}

bf_status bf_board_pop(bf_board* board) {
    return guarded([&] {
        History& history = given(board, "board").history;
        if (history.turns.empty()) throw std::invalid_argument("there is no move to take back");
        history.turn = history.turns.back().color;
        history.turns.pop_back();
        board->pos = history.position();
    });
}

bf_status bf_board_check(const bf_board* board, int color, const char* move) {
    return guarded([&] {
        const Position& pos = given(board, "board").pos;
        checked_move(pos, color_or_turn(pos, color), move);
    });
}

bf_status bf_board_state(const bf_board* board, bf_state* state) {
    return guarded([&] {
        const Position& pos = given(board, "board").pos;
        const VariantInfo& info = pos.info();
        const auto unless_over = [&](int value) { return pos.over() ? BF_NONE : value; };
        bf_state& found = given(state, "state") = {};
        found.variant = static_cast<int>(pos.rules().variant);
        found.size = info.size;
        found.colors = info.colors;
        found.sides = info.sides;
        found.over = pos.over() ? 1 : 0;
        found.turn = unless_over(pos.turn());
        found.player = unless_over(pos.player(pos.turn()));
        found.side = unless_over(pos.side_to_move());
        std::ranges::copy(scores(pos), found.scores);
        std::ranges::copy(side_totals(info, scores(pos)), found.side_scores);
        if (pos.over()) std::ranges::copy(leaders(info, scores(pos)), found.winners);
        for (Color color{}; color < info.colors; ++color) {
            found.starts[color][0] = info.starts()[color].x;
            found.starts[color][1] = info.starts()[color].y;
            for (Piece piece{}; piece < kPieces; ++piece) {
                found.hands[color][piece] = has(pos.doubles(color), piece) ? 2
                                            : has(pos.hand(color), piece)  ? 1
                                                                           : 0;
            }
        }
    });
}

bf_status bf_board_legal_moves(const bf_board* board, int color, bf_move* moves, size_t capacity,
                               size_t* length) {
    return guarded([&] {
        const Position& pos = given(board, "board").pos;
        const Color mover = color_or_turn(pos, color);
        MoveList list;
        fill_list(moves, capacity, length, list.generate(pos, mover),
                  [&](Move move) { return to_c(Placement::of(pos, move), mover); });
    });
}

bf_status bf_board_history(const bf_board* board, bf_move* moves, size_t capacity, size_t* length) {
    return list_turns(board, false, moves, capacity, length);
}

bf_status bf_board_setup(const bf_board* board, bf_move* moves, size_t capacity, size_t* length) {
    return list_turns(board, true, moves, capacity, length);
}

bf_status bf_board_squares(const bf_board* board, int top_first, int8_t* squares, size_t capacity,
                           size_t* length) {
    return guarded([&] {
        const Position& pos = given(board, "board").pos;
        const Grid grid = grid_of(pos);
        fill_list(squares, capacity, length,
                  top_first != 0 ? upside_down(grid, pos.info().size) : grid);
    });
}

bf_status bf_board_text(const bf_board* board, char* text, size_t capacity, size_t* length) {
    return guarded([&] {
        Setup all = given(board, "board").setup;
        all.pieces.insert(all.pieces.end(), board->history.turns.begin(),
                          board->history.turns.end());
        all.turn = board->pos.turn();
        const std::string written = write_position(all) + '\0';
        fill_list(text, capacity, length, written);
        if (capacity > 0 && capacity < written.size()) text[capacity - 1] = '\0';
    });
}

bf_status bf_board_perft(const bf_board* board, int depth, uint64_t* count) {
    return guarded([&] {
        if (depth < 0 || depth > kMaxColors * kPieces)
            throw std::invalid_argument("depth must be from 0 to 84");
        uint64_t& found = given(count, "count");
        found = perft(given(board, "board").pos, depth, [] {});
    });
}
