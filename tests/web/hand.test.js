// Placing and snapping, without a browser. test_page.py runs this in Node.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Hand } from "../../python/blokus_fast/_web/page/hand.js";
import { cellOf, cellsOf, turned } from "../../python/blokus_fast/pictures/web/board.js";

const OPTIONS = {
  color: "blue",
  legal: { 2: ["c3,d3", "k11,l11", "g7,g8"], I3: ["a1,a2,a3"], L4: ["e5,f5,g5,e6"] },
  obstacles: { "is taken": ["n14"], "touches blue along an edge": ["n13"] },
  otherwise: "it must touch blue at a corner",
};

function holding(piece, shape, near, options = OPTIONS) {
  const hand = new Hand(14);
  Object.assign(hand, { options, point: cellOf(near) });
  hand.pick(piece, cellsOf(shape));
  return hand;
}

test("a picked piece goes to the nearest place that needs no turning", () => {
  assert.equal(holding("2", "a1,b1", "h8").move, "k11,l11");
  assert.equal(holding("2", "a1,b1", "e5").move, "c3,d3");
});

test("a picked piece is turned if it fits no other way", () => {
  assert.equal(holding("I3", "a1,b1,c1", "h8").move, "a1,a2,a3");
});

test("it snaps from a square away, and not from two", () => {
  const hand = holding("2", "a1,b1", "h8");
  hand.moveTo([2.5, 3]);
  assert.deepEqual([hand.move, hand.judge().fits], ["c3,d3", true]);
  hand.moveTo([2.5, 4]);
  assert.deepEqual([hand.move, hand.judge().reason], ["c5,d5", OPTIONS.otherwise]);
});

test("moving never turns it, and turning snaps", () => {
  const hand = holding("2", "a1,b1", "h8");
  hand.moveTo([6.5, 7]);
  assert.equal(hand.move, "g8,h8");
  hand.transform((cell) => turned(cell, 1));
  assert.equal(hand.move, "g7,g8");
});

test("an arrow moves it one square, although a legal place is that near", () => {
  const hand = holding("2", "a1,b1", "c3");
  hand.shift([1, 0]);
  assert.equal(hand.move, "d3,e3");
  hand.shift([0, -1]);
  assert.equal(hand.move, "d2,e2");
});

test("it stays on the board, however it is pushed or turned", () => {
  for (const corner of [
    [-9, -9],
    [30, -9],
    [30, 30],
    [-9, 30],
  ]) {
    const hand = holding("L5", "a1,b1,c1,d1,a2", "h8");
    hand.moveTo(corner);
    for (let turn = 0; turn < 4; turn++) {
      hand.transform((cell) => turned(cell, 1));
      hand.shift(corner.map(Math.sign));
      assert.ok(
        hand.cells.flat().every((value) => value >= 0 && value < 14),
        hand.move,
      );
    }
  }
});

test("four turns, or two flips, bring it back", () => {
  const hand = holding("L4", "a1,b1,c1,a2", "h8");
  const seen = new Set();
  for (let turn = 0; turn < 4; turn++) {
    hand.transform((cell) => turned(cell, 1));
    seen.add(hand.move);
  }
  for (let flip = 0; flip < 2; flip++) hand.transform(([x, y]) => [-x, y]);
  assert.deepEqual([seen.size, hand.move], [4, "e5,f5,g5,e6"]);
});

test("the next spot goes round every legal place, both ways", () => {
  const hand = holding("2", "a1,b1", "c3");
  const step = (count) => {
    hand.nextPlace(count);
    return hand.move;
  };
  assert.deepEqual([1, 1, 1, -1].map(step), ["g7,g8", "k11,l11", "c3,d3", "k11,l11"]);
});

test("a misfit names its first clash, or says that the piece has no place", () => {
  const hand = holding("2", "a1,a2", "g7");
  hand.moveTo([13, 12.5]);
  const { fits, clashes, reason } = hand.judge();
  assert.deepEqual([fits, clashes.length, reason], [false, 2, "n13 touches blue along an edge"]);
  assert.match(holding("1", "a1", "g7").judge().reason, /no place/);
});

test("without legal moves, as in the editor, only obstacles count", () => {
  const free = { color: "red", obstacles: { "is taken": ["n14"] } };
  const fits = ["g7", "n14"].map((square) => holding("1", "a1", square, free).judge().fits);
  assert.deepEqual(fits, [true, false]);
});

test("turning a board takes corner to corner, and back", () => {
  assert.deepEqual(turned([0, 19], 1, 19), [19, 19]);
  assert.deepEqual(turned(turned([3, 5], 3, 19), -3, 19), [3, 5]);
});
