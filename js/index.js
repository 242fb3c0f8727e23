// The rules of Blokus and a strong engine, for browsers and Node. index.d.ts describes them.
import { boardsOf } from "./board.js";
import { engineOf } from "./engine.js";
import { readBytes } from "./host.js";
import { IllegalMoveError, InvalidMoveError, Library } from "./wasm.js";

export { IllegalMoveError, InvalidMoveError };

/** @param {URL} url */
async function readNetwork(url) {
  const packed = new Blob([await readBytes(url)]).stream();
  try {
    const stream = packed.pipeThrough(new DecompressionStream("gzip"));
    return new Uint8Array(await new Response(stream).arrayBuffer());
  } catch (cause) {
    throw new Error(`the network ${url} is damaged`, { cause });
  }
}

/** @param {{base?: string | URL}} options */
export async function load({ base = import.meta.url } = {}) {
  const from = new URL(base, globalThis.location?.href ?? import.meta.url);
  const module = await WebAssembly.compile(await readBytes(new URL("blokus_fast.wasm", from)));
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
