// The rules of Blokus and a strong engine, for browsers and Node. index.d.ts describes them.
import { boardsOf } from "./board.js";
import { engineOf } from "./engine.js";
import { readBytes } from "./host.js";
import { join } from "./planes.js";
import { IllegalMoveError, InvalidMoveError, Library } from "./wasm.js";

export { IllegalMoveError, InvalidMoveError };

// A module of one function with one instruction of relaxed SIMD, which makes the search faster.
const RELAXED = Uint8Array.of(
  ...[0x00, 0x61, 0x73, 0x6d, 1, 0, 0, 0], // The header.
  ...[1, 6, 1, 0x60, 1, 0x7b, 1, 0x7b, 3, 2, 1, 0], // It takes a vector and returns one.
  ...[10, 9, 1, 7, 0, 0x20, 0, 0xfd, 0x81, 0x02, 0x0b], // i32x4.relaxed_trunc_f32x4_s
);

/** @param {URL} url */
async function readNetwork(url) {
  const packed = new Blob([await readBytes(url)]).stream();
  try {
    const stream = packed.pipeThrough(new DecompressionStream("gzip"));
    return join(new Uint8Array(await new Response(stream).arrayBuffer()));
  } catch (cause) {
    throw new Error(`the network ${url} is damaged`, { cause });
  }
}

/** @param {{base?: string | URL}} options */
export async function load({ base = import.meta.url } = {}) {
  const from = new URL(base, globalThis.location?.href ?? import.meta.url);
  const file = WebAssembly.validate(RELAXED) ? "blokus_fast_relaxed.wasm" : "blokus_fast.wasm";
  const module = await WebAssembly.compile(await readBytes(new URL(file, from)));
  const library = new Library();
  library.start(await WebAssembly.instantiate(module, library.imports()));

  /** @type {Map<string, Promise<Uint8Array>>} */
  const networks = new Map();
  const names = library.names("bf_network_name");
  const networkFor = async (/** @type {number} */ variant) => {
    const name = names[variant];
    if (!name) return null;
    const network = networks.get(name) ?? readNetwork(new URL(`networks/${name}.bin`, from));
    networks.set(name, network);
    network.catch(() => networks.delete(name)); // The next search tries again.
    return network;
  };

  const { describe, ...boards } = boardsOf(library);
  const version = library.text(library.exports.bf_version());
  return { ...boards, Engine: engineOf(module, describe, networkFor), version };
}
