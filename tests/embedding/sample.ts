// A program that the package's types must accept, and a few lines that they must refuse.
import { type Analysis, type Board, IllegalMoveError, load, type Move } from "blokus-fast";

const blokus = await load();
const board: Board = new blokus.Board("duo", { rowZero: "top" });
const engine = new blokus.Engine({ seed: 7n });
const move: Move = await engine.play(board, { level: 5.5, signal: new AbortController().signal });
const [x, y]: readonly number[] = board.push(move).cells[0];
const color: number = board.toArray()[y][x];
for await (const found of engine.analysis(
  blokus.Board.fromArray(board.toArray(), { rowZero: "top" }),
  { nodes: 50 },
)) {
  const analysis: Analysis = found;
  console.log(color, analysis.candidates[0].move.color);
}
try {
  board.push({ piece: blokus.pieces[3].name, rotation: 1, x: 0, y: 0 });
} catch (error) {
  if (error instanceof IllegalMoveError) console.log(error.code);
}
engine.close();

export function mistakes() {
  // @ts-expect-error: a level is a number.
  engine.play(board, { level: "high" });
  // @ts-expect-error: there is no such colour.
  board.piecesLeft("purple");
}
