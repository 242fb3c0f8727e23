/* One engine plays a whole game, and prints one move a line.
 *
 *     cc selfplay.c $(pkg-config --cflags --libs blokus-fast) -o selfplay
 *     ./selfplay duo 5.5 7
 */
#include <blokus_fast.h>
#include <stdio.h>
#include <stdlib.h>

static bf_status play_out(bf_engine* engine, bf_board* board, const bf_limits* limits) {
    bf_state state;
    bf_move move;
    bf_status status;
    while ((status = bf_board_state(board, &state)) == BF_OK && !state.over) {
        if ((status = bf_engine_play(engine, board, limits, &move)) != BF_OK) break;
        if ((status = bf_board_push(board, move.text)) != BF_OK) break;
        puts(move.text);
    }
    return status;
}

int main(int argc, char** argv) {
    bf_limits limits = {.has_level = 1};
    bf_options options = {.seeded = 1};
    char* after_level = NULL;
    char* after_seed = NULL;
    if (argc == 4) {
        limits.level = strtod(argv[2], &after_level);
        options.seed = strtoull(argv[3], &after_seed, 10);
    }
    if (argc != 4 || !*argv[2] || *after_level || !*argv[3] || *after_seed) {
        fputs("Usage: selfplay VARIANT LEVEL SEED, such as: selfplay duo 5.5 7\n", stderr);
        return 2;
    }

    bf_board* board = NULL;
    bf_engine* engine = NULL;
    bf_status status = bf_board_new(argv[1], &board);
    if (status == BF_OK) status = bf_engine_new(&options, &engine);
    if (status == BF_OK) status = play_out(engine, board, &limits);
    if (status != BF_OK) fprintf(stderr, "%s\n", bf_error());
    bf_engine_free(engine);
    bf_board_free(board);
    return status == BF_OK ? 0 : 1;
}
