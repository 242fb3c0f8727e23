// What differs between browsers and Node. Node's modules are never imported, which spares bundlers.

const node = /** @type {any} */ (globalThis).process?.getBuiltinModule;

/** @param {URL} url @returns {Promise<Uint8Array<ArrayBuffer>>} */
export async function readBytes(url) {
  if (node && url.protocol === "file:") return node("node:fs").promises.readFile(url);
  const response = await fetch(url);
  if (!response.ok) throw new Error(`cannot load ${url}: the server says ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}

/**
 * Starts worker.js. In Node it keeps the process alive only while it is held.
 * @param {(data: any) => void} onMessage @param {(error: Error) => void} onFailure
 * @returns {{post(data: object): void, hold(held: boolean): void, end(): void}}
 */
export function startWorker(onMessage, onFailure) {
  if (node) {
    const url = new URL("./worker.js", import.meta.url);
    // A flag such as --input-type, which suits the main program, would stop the worker.
    const worker = new (node("node:worker_threads").Worker)(url, { execArgv: [] });
    worker.on("message", onMessage).on("error", onFailure);
    return {
      post: (data) => worker.postMessage(data),
      hold: (held) => (held ? worker.ref() : worker.unref()),
      end: () => worker.terminate(),
    };
  }
  const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
  worker.onmessage = ({ data }) => onMessage(data);
  worker.onerror = ({ message }) => onFailure(new Error(message || "cannot start worker.js"));
  return { post: (data) => worker.postMessage(data), hold() {}, end: () => worker.terminate() };
}

/** In the worker: replies to each message. @param {(data: any) => object} answer */
export function serve(answer) {
  const port = node?.("node:worker_threads").parentPort ?? globalThis;
  port.addEventListener("message", (/** @type {MessageEvent} */ { data }) =>
    port.postMessage(answer(data)),
  );
}
