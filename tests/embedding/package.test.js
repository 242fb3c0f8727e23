// The JavaScript package as its users call it. test_javascript.py installs it, and runs this.
import assert from "node:assert/strict";
import { cp, mkdtemp, readFile, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { IllegalMoveError, InvalidMoveError, load } from "blokus-fast";

const { Board, Engine, pieces } = await load();
const folder = new URL(".", import.meta.resolve("blokus-fast"));
const network = (name) => readFile(new URL(`networks/${name}.blknet`, import.meta.url));
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

test("every form of a move names the same one, whichever row is first", () => {
  for (const rowZero of ["bottom", "top"]) {
    const board = new Board("duo", { rowZero });
    for (const move of board.legalMoves()) {
      const { piece, rotation, flipped, x, y, cells, text } = move;
      const shape = pieces.find(({ name }) => name === piece).cells({ rotation, flipped, rowZero });
      assert.deepEqual(
        shape.map(([dx, dy]) => [x + dx, y + dy]),
        cells,
      );
      for (const form of [text, cells, { cells }, { piece, rotation, flipped, x, y }]) {
        assert.equal(board.move(form).text, text);
      }
    }
    const { cells } = board.push("e10,f10,f9");
    assert.deepEqual(cells[0], rowZero === "top" ? [5, 5] : [5, 8]);
    for (const [x, y] of cells) assert.equal(board.toArray()[y][x], 0);
    assert.equal(Board.fromArray(board.toArray(), { rowZero }).toText(), board.toText());
  }
});

test("a turn is clockwise, after a flip from left to right", () => {
  const drawn = (pose) => {
    const cells = pieces.find(({ name }) => name === "L4").cells({ ...pose, rowZero: "top" });
    const row = (y) =>
      [0, 1, 2].map((x) => (cells.some((c) => `${c}` === `${x},${y}`) ? "#" : "."));
    return [0, 1, 2].map((y) => row(y).join("")).join("/");
  };
  assert.equal(drawn({}), "#../###/...");
  assert.equal(drawn({ rotation: 1 }), "##./#../#..");
  assert.equal(drawn({ flipped: true }), "..#/###/...");
  assert.equal(drawn({ flipped: true, rotation: 1 }), "#../#../##.");
});

test("bad input is named, and changes nothing", () => {
  const board = new Board("duo");
  board.push("e10");
  const before = board.toText();
  assert.throws(() => board.push("j5\0,z"), InvalidMoveError);
  assert.throws(() => board.push("a1"), { name: "IllegalMoveError", code: "start-square" });
  assert.throws(
    () =>
      board.push([
        [0, 0],
        [2, 0],
      ]),
    IllegalMoveError,
  );
  assert.throws(() => board.push([[0.5, 0]]), RangeError);
  for (const move of [null, undefined, 3, {}]) assert.throws(() => board.push(move), TypeError);
  assert.deepEqual(board.whyIllegal("e10"), {
    code: "occupied",
    message: "e10 is already occupied by blue",
  });
  assert.equal(board.whyIllegal("j5"), null);
  assert.throws(() => new Board("chess"), /unknown variant 'chess'/);
  assert.throws(() => new Board("bf1:duo:14:B"), /has 1 rows/);
  assert.throws(() => new Board("duo", { scoring: "golf" }), /unknown rule 'golf'/);
  assert.throws(() => new Board(null), TypeError);
  assert.throws(() => new Board().pop(), /no move/);
  assert.throws(() => board.legalMoves({ color: "red" }), RangeError);
  assert.throws(() => Board.fromArray(board.toArray(), { rowZero: "top" }), /start square/);
  assert.throws(() => Board.fromArray([[0]]), /20 rows of 20/);
  assert.equal(board.toText(), before);
});

test("any number of boards keep their own games", () => {
  const first = new Board("duo");
  const boards = first.legalMoves().map((move) => {
    const board = first.copy();
    board.push(move);
    return board;
  });
  assert.deepEqual(
    boards.map((board) => board.pop()),
    first.legalMoves(),
  );
  assert.equal(boards[0].toText(), first.toText());
});

test("an engine refuses bad questions, and goes on working", async () => {
  const [engine, board] = [new Engine(), new Board("junior")];
  for (const limits of [
    { level: 10 },
    { level: NaN },
    { level: "3" },
    { nodes: 0 },
    { time: 0 },
    { clock: {} },
  ]) {
    await assert.rejects(engine.play(board, limits), RangeError);
  }
  await assert.rejects(engine.play(board, { depth: 3 }), /unknown option "depth"/);
  await assert.rejects(engine.play(null), TypeError);
  await assert.rejects(engine.play(board, { moves: ["a1"] }), { code: "start-square" });
  assert.equal((await engine.play(board, { moves: ["e10"], level: 0 })).text, "e10");
  board.push(await engine.play(board, { clock: { remaining: 0.1 } }));
  assert.equal((await engine.play(new Board("solo"), { level: 1 })).color, "blue");
  assert.equal((await engine.play(new Board("duo"), { nodes: 5 })).color, "blue");
  engine.close();
  await assert.rejects(engine.play(board), /closed/);
});

test("a damaged network and exhausted memory are errors", async () => {
  const [board, limits, sound] = [new Board("duo"), { nodes: 9 }, await network("duo")];
  const play = (options) => new Engine({ seed: 1, ...options }).play(board, limits);
  assert.deepEqual(await play({ network: sound }), await play());
  await assert.rejects(play({ network: sound.subarray(0, 9000) }), /damaged/);
  await assert.rejects(play({ network: new Uint8Array(0) }), /not a blokus-fast network/);
  await assert.rejects(play({ network: await network("classic") }), /trained for classic/);
  await assert.rejects(play({ memory: 100000 }), /out of memory/);

  const copy = await mkdtemp(join(tmpdir(), "package"));
  await cp(folder, copy, { recursive: true });
  await writeFile(join(copy, "networks/duo.bin"), "<html>");
  const other = await load({ base: pathToFileURL(`${copy}/`) });
  const engine = new other.Engine();
  await assert.rejects(engine.play(new other.Board("duo"), limits), /duo.bin is damaged/);
  await cp(new URL("networks", folder), join(copy, "networks"), { recursive: true });
  assert.ok(await engine.play(new other.Board("duo"), limits));
});

test("a search can be cancelled, and the next one starts at once", async () => {
  const [engine, board] = [new Engine({ seed: 1 }), new Board()];
  const expected = await engine.play(board, { level: 7 });
  for (const milliseconds of [0, 100]) {
    const endless = engine.analyse(board, { time: 1e6 });
    await assert.rejects(engine.play(board), /already searching/);
    await pause(milliseconds);
    engine.stop();
    const next = engine.play(board, { level: 7 });
    await assert.rejects(endless, { name: "AbortError" });
    assert.deepEqual(await next, expected);
  }
  const signal = AbortSignal.timeout(50);
  await assert.rejects(engine.analyse(board, { time: 1e6, signal }), { name: "TimeoutError" });
});

test("a live analysis grows until it is left, stopped or done", async () => {
  const [engine, board] = [new Engine(), new Board("duo")];
  const counts = [];
  for await (const { nodes, candidates } of engine.analysis(board, { interval: 0.01, top: 3 })) {
    assert.equal(candidates.length, 3);
    assert.equal(board.whyIllegal(candidates[0].move), null);
    assert.equal(candidates[0].winChances.length, 2);
    if (counts.push(nodes) === 5) break;
  }
  assert.ok(counts.every((nodes, i) => nodes > (counts[i - 1] ?? 0)));
  for await (const _ of engine.analysis(board, { interval: 0.01 })) engine.stop();
  let last;
  for await (last of engine.analysis(board, { interval: 0.005, nodes: 500 }));
  assert.deepEqual([last.nodes, last.finished], [500, true]);
});
