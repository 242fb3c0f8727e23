// Runs one engine's searches, off the page's thread.
import { serve } from "./host.js";
import { Library, MOVE_BYTES } from "./wasm.js";

const CANDIDATE_BYTES = 104;
const library = new Library();
let engine = 0;

/** @param {any} limits */
function putLimits({ time, nodes, level, clock, moves }) {
  const [at, allowed] = [library.put(64), moves ? library.put(moves.join(";")) : 0];
  const { view } = library;
  view.setFloat64(at, time ?? 0, true);
  view.setBigUint64(at + 8, BigInt(nodes ?? 0), true);
  view.setFloat64(at + 16, level ?? 0, true);
  view.setFloat64(at + 24, clock?.remaining ?? 0, true);
  view.setFloat64(at + 32, clock?.increment ?? 0, true);
  const words = [clock?.movesToGo ?? 0, Number(level !== undefined), Number(!!clock), allowed];
  for (const [i, word] of words.entries()) view.setInt32(at + 40 + 4 * i, word, true);
  return at;
}

/** @param {number} at */
function readCandidate(at) {
  const figures = Array.from(new Float64Array(library.view.buffer, at, 11));
  const [visits, proven, line, length] = library.ints(at + 88, 4);
  const [winChance, score, margin] = figures;
  return {
    ...{ winChance, score, margin, visits, proven: proven !== 0 },
    winChances: figures.slice(3, 7),
    scores: figures.slice(7),
    line: Array.from({ length }, (_, i) => library.move(line + i * MOVE_BYTES)),
  };
}

/** @param {string} name @param {any[]} given */
function analysis(name, ...given) {
  const read = (/** @type {number} */ at) => {
    const [finished, first, length] = library.ints(at + 16, 3);
    return {
      nodes: Number(library.view.getBigUint64(at, true)),
      seconds: library.view.getFloat64(at + 8, true),
      finished: finished !== 0,
      candidates: Array.from({ length }, (_, i) => readCandidate(first + i * CANDIDATE_BYTES)),
    };
  };
  return library.result(32, read, name, engine, ...given);
}

/** @param {any} settings */
function makeEngine({ module, memory, book, seed }) {
  if (!library.exports.memory) library.start(new WebAssembly.Instance(module, library.imports()));
  const at = library.put(24);
  const words = [1, memory, Number(!book), Number(seed !== undefined)];
  for (const [i, word] of words.entries()) library.view.setInt32(at + 4 * i, word, true);
  library.view.setBigUint64(at + 16, seed ?? 0n, true);
  return library.word("engine_new", at);
}

/** @param {any} request */
function perform({ task, settings, network, start, history, limits, top, seconds }) {
  if (task === "deepen") return analysis("engine_deepen", seconds);
  engine ||= makeEngine(settings);
  if (network) library.call("engine_set_network", engine, network, network.length);
  const board = library.word("board_new", start);
  try {
    for (const move of history) library.call("board_push", board, move);
    const asked = [board, putLimits(limits)];
    if (task === "play")
      return library.result(MOVE_BYTES, library.move, "engine_play", engine, ...asked);
    if (task === "analyse") return analysis("engine_analyse", ...asked, top);
    if (task === "watch") return library.call("engine_watch", engine, ...asked, top);
    return library.word("engine_signature", engine, board, BigInt(limits.nodes));
  } finally {
    library.exports.bf_board_free(board);
  }
}

serve((request) => {
  try {
    return { id: request.id, result: library.scoped(() => perform(request)) };
  } catch (/** @type {any} */ error) {
    return { id: request.id, failure: error.failure ?? { message: String(error.message) } };
  }
});
