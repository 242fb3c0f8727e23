// The C library's guards. tests/embedding checks what it plays.
#include <cmath>
#include <cstring>
#include <future>
#include <vector>

#include "c/include/blokus_fast.h"
#include "check.h"
#include "engine/shipped.h"
#include "rules/random.h"

namespace bf::test {
namespace {

bool refused(bf_status status, bf_status expected, std::string_view words) {
    return status == expected && std::string_view(bf_error()).find(words) != std::string::npos;
}

struct Handles {
    bf_board* board = nullptr;
    bf_engine* engine = nullptr;

    explicit Handles(const char* text) {
        const bf_options options = {
            .threads = 1, .memory = 4, .no_book = 0, .seeded = 1, .seed = 1};
        CHECK(bf_board_new(text, &board) == BF_OK && bf_engine_new(&options, &engine) == BF_OK);
    }
    Handles(const Handles&) = delete;
    Handles& operator=(const Handles&) = delete;
    ~Handles() {
        bf_engine_free(engine);
        bf_board_free(board);
    }
};

std::string text_of(const bf_board* board) {
    std::size_t length = 0;
    CHECK(bf_board_text(board, nullptr, 0, &length) == BF_OK);
    std::string text(length, '?');
    CHECK(bf_board_text(board, text.data(), length, &length) == BF_OK && text.back() == '\0');
    text.pop_back();
    return text;
}

}  // namespace

void c_refuses_null_pointers() {
    const Handles made("duo");
    auto* const board = made.board;
    auto* const engine = made.engine;
    bf_board* other = nullptr;
    bf_move move{};
    bf_state state{};
    bf_analysis analysis{};
    std::size_t length = 0;
    std::uint64_t count = 0;
    std::uint32_t hash = 0;
    const std::int32_t cells[] = {0, 0};
    std::int8_t squares[1] = {};
    const auto null = [](bf_status status) { CHECK(refused(status, BF_BAD_ARGUMENT, "is null")); };
    null(bf_move_from_text(nullptr, &move));
    null(bf_move_from_text("a1", nullptr));
    null(bf_move_from_cells(nullptr, 1, &move));
    null(bf_move_from_cells(cells, 1, nullptr));
    null(bf_move_from_piece(0, 0, 0, 0, 0, nullptr));
    null(bf_board_new(nullptr, &other));
    null(bf_board_new("duo", nullptr));
    null(bf_board_from_squares(nullptr, squares, 1, 0, 0, &other));
    null(bf_board_from_squares("duo", nullptr, 196, 0, 0, &other));
    null(bf_board_from_squares("duo", squares, 1, 0, 0, nullptr));
    null(bf_board_copy(nullptr, &other));
    null(bf_board_copy(board, nullptr));
    null(bf_board_push(nullptr, "e10"));
    null(bf_board_push(board, nullptr));
    null(bf_board_pop(nullptr));
    null(bf_board_check(nullptr, 0, "e10"));
    null(bf_board_state(nullptr, &state));
    null(bf_board_state(board, nullptr));
    null(bf_board_legal_moves(nullptr, 0, &move, 1, &length));
    null(bf_board_legal_moves(board, 0, nullptr, 1, &length));
    null(bf_board_legal_moves(board, 0, &move, 1, nullptr));
    null(bf_board_history(nullptr, &move, 1, &length));
    null(bf_board_setup(nullptr, &move, 1, &length));
    null(bf_board_squares(nullptr, 0, squares, 1, &length));
    null(bf_board_text(board, nullptr, 9, &length));
    null(bf_board_perft(nullptr, 1, &count));
    null(bf_board_perft(board, 1, nullptr));
    null(bf_stop_new(nullptr));
    null(bf_engine_new(nullptr, nullptr));
    null(bf_engine_set_network(nullptr, "", 0));
    null(bf_engine_set_network(engine, nullptr, 9));
    null(bf_engine_play(nullptr, board, nullptr, &move));
    null(bf_engine_play(engine, nullptr, nullptr, &move));
    null(bf_engine_play(engine, board, nullptr, nullptr));
    null(bf_engine_analyse(engine, board, nullptr, 1, nullptr));
    null(bf_engine_watch(engine, nullptr, nullptr, 1));
    null(bf_engine_deepen(nullptr, 1, &analysis));
    null(bf_engine_signature(engine, nullptr, 1, &hash));
    bf_stop_raise(nullptr);
    bf_stop_free(nullptr);
    bf_board_free(nullptr);
    bf_engine_free(nullptr);
    CHECK(other == nullptr);
}

void c_names_what_is_wrong() {
    const Handles made("duo");
    const std::string empty = text_of(made.board);
    bf_board* other = nullptr;
    bf_move move{};
    CHECK(refused(bf_board_new("trigon", &other), BF_BAD_ARGUMENT, "unknown variant 'trigon'"));
    CHECK(refused(bf_board_new("bf1:duo:14:B", &other), BF_BAD_ARGUMENT, "has 1 rows"));
    CHECK(refused(bf_board_push(made.board, "e\xff\x1b"), BF_INVALID_MOVE, "'e\\xff\\x1b'"));
    CHECK(refused(bf_board_push(made.board, "a1"), BF_ILLEGAL_MOVE, "start square e10"));
    CHECK(std::string_view(bf_broken_rule()) == "start-square");
    CHECK(refused(bf_board_pop(made.board), BF_BAD_ARGUMENT, "no move"));
    CHECK(refused(bf_board_check(made.board, 2, "e10"), BF_BAD_ARGUMENT, "from 0 to 1"));
    CHECK(refused(bf_move_from_piece(3, -7, 1, INT32_MAX, INT32_MIN, &move), BF_ILLEGAL_MOVE,
                  "off the board"));
    for (const double level : {-1.0, 9.5, std::nan("")}) {
        bf_limits limits{};
        limits.level = level;
        CHECK(refused(bf_engine_play(made.engine, made.board, &limits, &move), BF_BAD_ARGUMENT,
                      "level"));
    }
    CHECK(other == nullptr && text_of(made.board) == empty);

    // Damaged text is read or refused, and what is read can be written and read again.
    Random random(1);
    const std::string sound =
        "bf1:duo:14/14/14/14/4BB8/5B8/14/14/9Y4/9Y4/14/14/14/14:B:basic:piece=j5,j6:last=B";
    int read = 0;
    for (int i = 0; i < 3000; ++i) {
        std::string text = sound;
        text.replace(random.below(static_cast<int>(text.size())), random.below(3), random.below(2),
                     i % 2 == 0 ? sound[random.below(static_cast<int>(sound.size()))]
                                : static_cast<char>(random.bits()));
        if (bf_board_new(text.c_str(), &other) != BF_OK) continue;
        const std::string written = text_of(other);
        bf_board_free(other);
        CHECK(text_of(Handles(written.c_str()).board) == written);
        ++read;
    }
    CHECK(read > 100 && read < 2000);
}

void c_refuses_a_damaged_network() {
    const Handles made("junior");
    const std::string sound(built_in_file("junior"));
    const auto load = [&](std::string_view file) {
        return bf_engine_set_network(made.engine, file.data(), file.size());
    };
    for (const std::size_t at : {0, 8, 12, 16, 20, 21, 23, 24, 5000}) {
        std::string damaged = sound;
        ++damaged[at];
        CHECK(load(damaged) == BF_BAD_NETWORK &&
              load(std::string_view(sound).substr(0, at)) == BF_BAD_NETWORK);
    }
    bf_limits limits{};
    limits.nodes = 1;
    bf_move move{};
    CHECK(load(built_in_file("duo")) == BF_OK);
    CHECK(refused(bf_engine_play(made.engine, made.board, &limits, &move), BF_BAD_ARGUMENT,
                  "trained for duo"));
    CHECK(load(sound) == BF_OK && bf_engine_play(made.engine, made.board, &limits, &move) == BF_OK);
}

void c_threads_stop_a_search_and_never_share_one() {
    const Handles made("classic");
    bf_stop* stop = nullptr;
    CHECK(bf_stop_new(&stop) == BF_OK);
    bf_limits limits{};
    limits.seconds = 1e6;
    limits.stop = stop;
    bf_analysis analysis{};
    auto search = std::async(std::launch::async, [&] {
        bf_status status = BF_BUSY;
        while (status == BF_BUSY)
            status = bf_engine_analyse(made.engine, made.board, &limits, 2, &analysis);
        return status;
    });
    while (bf_engine_set_network(made.engine, "", 0) != BF_BUSY) std::this_thread::yield();
    bf_stop_raise(stop);
    CHECK(search.get() == BF_OK && analysis.length == 2);
    CHECK(bf_board_check(made.board, BF_NONE, analysis.candidates[0].line[0].text) == BF_OK);
    bf_stop_free(stop);
}

}  // namespace bf::test
