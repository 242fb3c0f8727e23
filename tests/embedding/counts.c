/* counts RULES DEPTH NODES: prints the perft count and the search's signature. */
#include <blokus_fast.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char** argv) {
    const bf_options options = {.seed = 1};
    bf_board* board = NULL;
    bf_engine* engine = NULL;
    uint64_t count = 0;
    uint32_t signature = 0;
    if (argc != 4 || bf_board_new(argv[1], &board) || bf_engine_new(&options, &engine) ||
        bf_board_perft(board, atoi(argv[2]), &count) ||
        bf_engine_signature(engine, board, strtoull(argv[3], NULL, 10), &signature)) {
        fputs(bf_error(), stderr);
        return 1;
    }
    printf("%" PRIu64 " %08" PRIx32 "\n", count, signature);
    bf_engine_free(engine);
    bf_board_free(board);
    return 0;
}
