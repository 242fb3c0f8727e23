"""Play duo against the engine in a browser: `python server.py [PORT]`.

The page holds the list of moves and the server keeps nothing, so any number of tabs can play.
"""

import contextlib
import json
import sys
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

import blokus_fast as bf

HUMAN = bf.Color.BLUE
LONGEST_REQUEST = 10_000


def advance(moves: list[str], level: int) -> dict[str, Any]:
    """Replay a game, let the engine move until it is the human's turn, and describe the board."""
    board = bf.Board("duo")
    for move in moves:
        board.push(move)
    engine = bf.Engine(memory=64)  # An engine serves one thread at a time, and is cheap to make.
    while not board.is_game_over() and board.turn != HUMAN:
        board.push(engine.play(board, level=level))
    return {
        "size": board.size,
        "moves": [str(move) for _, move in board.history],
        "colors": {s: str(color) for color, move in board.history for s in move.squares},
        "pieces": {name: bf.PIECES[name].orientations[0] for name in board.pieces_left(HUMAN)},
        "legal": [{"piece": move.piece, "squares": move.squares} for move in board.legal_moves],
        "scores": board.scores(),
        "over": board.is_game_over(),
        "winners": board.winners(),
    }


class Handler(BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        if self.path == "/":
            self.reply(200, "text/html", Path(__file__).with_name("index.html").read_text("utf-8"))
        else:
            self.send_error(404)

    def do_POST(self) -> None:
        try:
            # Browsers do not let the pages of other sites send this type unasked.
            if self.headers.get_content_type() != "application/json":
                raise ValueError("the request must be JSON")
            length = int(self.headers.get("Content-Length", 0))
            if not 0 < length <= LONGEST_REQUEST:
                raise ValueError("the request is empty or too long")
            status, answer = 200, advance(**json.loads(self.rfile.read(length)))
        except (RecursionError, TypeError, ValueError) as error:
            status, answer = 400, {"error": str(error)}
        self.reply(status, "application/json", json.dumps(answer))

    def reply(self, status: int, kind: str, text: str) -> None:
        self.send_response(status)
        self.send_header("Content-Type", f"{kind}; charset=utf-8")
        self.end_headers()
        self.wfile.write(text.encode())


if __name__ == "__main__":
    port = int(sys.argv[1]) if len(sys.argv) > 1 else 8000
    with ThreadingHTTPServer(("127.0.0.1", port), Handler) as server:
        print(f"Open http://127.0.0.1:{server.server_port}/", flush=True)
        with contextlib.suppress(KeyboardInterrupt):
            server.serve_forever()
