/* blokus-fast: the rules of Blokus and a strong engine, for C and every language that can call it.
 *
 * Errors. A function that can fail returns a bf_status, and on failure changes nothing.
 * bf_error() then says why. Any null pointer is such an error, unless it is said to be allowed.
 *
 * Threads. A board or an engine may be used by one thread at a time; different ones share nothing.
 * Any thread may raise a bf_stop.
 *
 * Squares are (x, y), with a1 at (0, 0) in the bottom left corner. Colours count from 0, in the
 * order of play: blue, yellow, red, green. Text is UTF-8, and ends with a zero.
 *
 * Lists. A function that fills a list takes its capacity, and writes the full length to `length`,
 * so call it with a capacity of 0 and a null list to learn how much room it needs.
 */
#ifndef BLOKUS_FAST_H
#define BLOKUS_FAST_H

/* NOLINTBEGIN(modernize-use-using, performance-enum-size): this is C. */
#include <stddef.h>
#include <stdint.h>

#if defined(BF_BUILDING) && defined(__EMSCRIPTEN__)
#define BF_API __attribute__((used, visibility("default")))
#elif defined(BF_BUILDING) && defined(_WIN32)
#define BF_API __declspec(dllexport)
#elif defined(BF_BUILDING)
#define BF_API __attribute__((visibility("default")))
#else
#define BF_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* ---- The library ---- */

typedef enum bf_status {
    BF_OK,
    BF_BAD_ARGUMENT,  /* A null pointer, a number out of range, or text that is no position. */
    BF_INVALID_MOVE,  /* Text that cannot be read as a move. */
    BF_ILLEGAL_MOVE,  /* A move that breaks a rule; bf_broken_rule() names it. */
    BF_BAD_NETWORK,   /* A network that is damaged, or of another version. */
    BF_OUT_OF_MEMORY, /* An engine with less `memory` may fit. */
    BF_BUSY,          /* Another thread is searching with this engine. */
    BF_FAILED         /* The system refused something else. */
} bf_status;

/* Why this thread's last failed call failed. The text lasts until its next failure. */
BF_API const char* bf_error(void);
/* After BF_ILLEGAL_MOVE, one of: not-a-piece, off-board, not-in-set, piece-used, occupied,
 * edge-contact, start-square, corner-contact and game-over. Otherwise it is empty. */
BF_API const char* bf_broken_rule(void);

BF_API const char* bf_version(void);
/* The vector instructions in use: avx512, avx2, neon, wasm or portable. All play alike. */
BF_API const char* bf_kernel(void);

/* ---- Pieces and moves ---- */

#define BF_PIECES 21
#define BF_COLORS 4
/* For a colour: the one to move. For a square: empty. */
#define BF_NONE (-1)

/* These two give NULL past the end of the list. Pieces come smallest first. */
BF_API const char* bf_piece_name(int piece);
BF_API const char* bf_variant_name(int variant);

typedef struct bf_move {
    int32_t color; /* Who makes it, or BF_NONE if it came from no board. */
    int32_t piece;
    /* The piece's first orientation is mirrored left to right if `flipped`, and then given
     * `rotation` quarter turns clockwise. `orientation` numbers the distinct results. */
    int32_t orientation;
    int32_t rotation;
    int32_t flipped;
    int32_t size;
    int32_t cells[5][2]; /* The first `size` count, in the order a1, b1, ..., a2. */
    char text[24];       /* Such as "f9,e10,f10". Boards take moves in this form. */
} bf_move;

/* Reads squares in any order, or a piece, an orientation and its first square: "V3 0 e10". */
BF_API bf_status bf_move_from_text(const char* text, bf_move* move);
/* `cells` holds x and y for each of `count` squares. */
BF_API bf_status bf_move_from_cells(const int32_t* cells, size_t count, bf_move* move);
/* (x, y) is the bottom left corner of the box around the piece. */
BF_API bf_status bf_move_from_piece(int piece, int rotation, int flipped, int x, int y,
                                    bf_move* move);

/* ---- Boards ---- */

/* A game in progress. Colours that cannot move are skipped at once. */
typedef struct bf_board bf_board;

typedef struct bf_state {
    int32_t variant;
    int32_t size; /* Squares along each edge. */
    int32_t colors;
    int32_t sides; /* A side is the colours that win or lose together. */
    int32_t over;
    /* The colour to move, who chooses its move, and for which side. BF_NONE once it is over. */
    int32_t turn;
    int32_t player;
    int32_t side;
    int32_t scores[BF_COLORS];           /* For each colour, if the game ended now. */
    int32_t side_scores[BF_COLORS];      /* For each side. */
    int32_t winners[BF_COLORS];          /* For each side: 1 if the game is over and it has won. */
    int32_t starts[BF_COLORS][2];        /* Each colour's start square. */
    int32_t hands[BF_COLORS][BF_PIECES]; /* How many of each piece it has left. */
} bf_state;

/* `text` is a position text, or a variant with any other rules: "duo", "classic:basic:any-corner".
 */
BF_API bf_status bf_board_new(const char* text, bf_board** board);
/* From the colour on each square, or BF_NONE, row by row: from the top if `top_first`, and else
 * from the bottom. It refuses pieces that no game could have placed. With a `turn` of BF_NONE, the
 * first colour that can move and has placed the fewest pieces is to move. */
BF_API bf_status bf_board_from_squares(const char* rules, const int8_t* squares, size_t count,
                                       int top_first, int turn, bf_board** board);
BF_API bf_status bf_board_copy(const bf_board* board, bf_board** copy);
/* Like every function that frees, it allows NULL. */
BF_API void bf_board_free(bf_board* board);

/* Makes a move for the colour to move. */
BF_API bf_status bf_board_push(bf_board* board, const char* move);
/* Takes the last move back. */
BF_API bf_status bf_board_pop(bf_board* board);
/* BF_OK if the colour may make the move. */
BF_API bf_status bf_board_check(const bf_board* board, int color, const char* move);

BF_API bf_status bf_board_state(const bf_board* board, bf_state* state);
BF_API bf_status bf_board_legal_moves(const bf_board* board, int color, bf_move* moves,
                                      size_t capacity, size_t* length);
BF_API bf_status bf_board_history(const bf_board* board, bf_move* moves, size_t capacity,
                                  size_t* length);
/* The pieces that the board was set up with. */
BF_API bf_status bf_board_setup(const bf_board* board, bf_move* moves, size_t capacity,
                                size_t* length);
/* As bf_board_from_squares takes them. */
BF_API bf_status bf_board_squares(const bf_board* board, int top_first, int8_t* squares,
                                  size_t capacity, size_t* length);
/* The position text. Its length includes the zero at its end. */
BF_API bf_status bf_board_text(const bf_board* board, char* text, size_t capacity, size_t* length);
/* The number of sequences of `depth` moves. */
BF_API bf_status bf_board_perft(const bf_board* board, int depth, uint64_t* count);

/* ---- The engine ---- */

typedef struct bf_engine bf_engine;

/* All zeros give the defaults. */
typedef struct bf_options {
    int32_t threads; /* 1 by default. */
    int32_t
        memory; /* The most that a search takes, in megabytes: 256 by default, and at least 4. */
    int32_t no_book; /* Always play the opening move that the search likes best. */
    int32_t
        seeded; /* With a seed, one thread and no time limit, the same calls give the same moves. */
    uint64_t seed;
} bf_options;

/* Ends searches from any thread, or from a signal handler. It stays raised. */
typedef struct bf_stop bf_stop;

BF_API bf_status bf_stop_new(bf_stop** stop);
BF_API void bf_stop_raise(bf_stop* stop);
BF_API void bf_stop_free(bf_stop* stop);

/* The first limit that is reached ends a search. Start from all zeros; with no limit, level 8
 * applies. */
typedef struct bf_limits {
    double seconds;
    uint64_t nodes;
    double
        level; /* From 0 to 9, such as 3.5. It counts if it is above 0, or if `has_level` is set. */
    /* The mover's game clock, in the same way. Without `moves_to_go` it is for the whole game. */
    double remaining;
    double increment;
    int32_t moves_to_go;
    int32_t has_level;
    int32_t has_clock;
    const char* moves;   /* If given, the only moves to consider, with ";" between them. */
    const bf_stop* stop; /* If it is raised, the search gives its best result so far. */
} bf_limits;

/* A move, and how the game is expected to end after it. The first three figures are the mover's. */
typedef struct bf_candidate {
    double win_chance;
    double score;
    double margin;                 /* Its side's score, less the mean of the other sides'. */
    double win_chances[BF_COLORS]; /* For each side. */
    double scores[BF_COLORS];      /* For each colour. */
    uint32_t visits;
    int32_t proven;      /* Whether the figures are exact. */
    const bf_move* line; /* The expected moves. The first is the candidate itself. */
    size_t line_length;
} bf_candidate;

/* Its lists belong to the engine, and last until the next call with that engine. */
typedef struct bf_analysis {
    uint64_t nodes;
    double seconds;
    int32_t finished;               /* Whether bf_engine_deepen has nothing to add. */
    const bf_candidate* candidates; /* Best first. There are none if the game is over. */
    size_t length;
} bf_analysis;

/* `options` may be NULL, and so may `limits` below. */
BF_API bf_status bf_engine_new(const bf_options* options, bf_engine** engine);
/* No search may be running. */
BF_API void bf_engine_free(bf_engine* engine);
/* Uses the bytes of a .blknet file instead of the built-in networks. They are copied. */
BF_API bf_status bf_engine_set_network(bf_engine* engine, const void* bytes, size_t size);
/* The name of the network that plays a variant, or "" if it needs none. NULL for no such variant.
 */
BF_API const char* bf_network_name(int variant);

/* The move to make. It comes early if it is clear. The board is not changed. */
BF_API bf_status bf_engine_play(bf_engine* engine, const bf_board* board, const bf_limits* limits,
                                bf_move* move);
/* The best `top` moves. A level only sets the effort. */
BF_API bf_status bf_engine_analyse(bf_engine* engine, const bf_board* board,
                                   const bf_limits* limits, int top, bf_analysis* analysis);
/* Live analysis. The first call only sets the question; without any limit, it has no end. Each
 * call of the second searches on for up to `seconds`. A stop in `limits` must last as long. */
BF_API bf_status bf_engine_watch(bf_engine* engine, const bf_board* board, const bf_limits* limits,
                                 int top);
BF_API bf_status bf_engine_deepen(bf_engine* engine, double seconds, bf_analysis* analysis);

/* The hash that `blokus-fast bench --nodes` prints for the board's rules. Builds that agree on it
 * search alike. */
BF_API bf_status bf_engine_signature(bf_engine* engine, const bf_board* board, uint64_t nodes,
                                     uint32_t* signature);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-use-using, performance-enum-size) */

#endif
