// Talks to the server. `Api` is made from /openapi.json by .ci/page, so every call is checked.
import { notify } from "./ui.js";

/** A request that the server has turned down, in the server's words. */
export class Refusal extends Error {}

/**
 * The address of a path such as "games/{name}". Values that it does not name go in the query.
 * @param {string} path
 * @param {Record<string, unknown>} values
 */
export function urlOf(path, values) {
  const query = new URLSearchParams();
  let filled = path;
  for (const [name, value] of Object.entries(values)) {
    if (path.includes(`{${name}}`))
      filled = filled.replace(`{${name}}`, encodeURIComponent(`${value}`));
    else if (value !== null && value !== undefined) query.set(name, `${value}`);
  }
  return `api/v1/${filled}?${query}`;
}

/** @type {(route: string, given: Record<string, unknown>, signal?: AbortSignal) => Promise<Response>} */
async function send(route, { body, ...values }, signal) {
  const [method, path] = route.split(" ");
  const headers = { "Content-Type": "application/json" };
  const content = body ? { headers, body: JSON.stringify(body) } : {};
  const response = await fetch(urlOf(path, values), { method, signal, ...content }).catch(
    (error) => {
      throw signal?.aborted ? error : new Error("the server cannot be reached");
    },
  );
  if (!response.ok) throw new Refusal((await response.json()).detail);
  return response;
}

/**
 * @template {keyof Api.Routes} Route
 * @param {Route} route
 * @param {Api.Routes[Route]["given"]} given
 * @param {AbortSignal} [signal]
 * @returns {Promise<Api.Routes[Route]["reply"]>}
 */
export async function call(route, given, signal) {
  const response = await send(route, given, signal);
  return response.status === 204 ? null : response.json();
}

/**
 * Calls `take` with each line of a streamed reply.
 * @template {keyof Api.Routes} Route
 * @param {Route} route
 * @param {Api.Routes[Route]["given"]} given
 * @param {AbortSignal} signal
 * @param {(line: Api.Routes[Route]["reply"]) => void} take
 */
export async function stream(route, given, signal, take) {
  const { body } = await send(route, given, signal);
  const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let part = await reader?.read(); part?.value; part = await reader?.read()) {
    const lines = (rest + part.value).split("\n");
    rest = lines.pop() ?? "";
    for (const line of lines) if (!signal.aborted) take(JSON.parse(line));
  }
}

/**
 * Makes a game, and goes to it.
 * @param {Api.NewGame} body
 */
export async function openGame(body) {
  const { id, assumed } = await call("POST games", { body });
  location.hash = String(new URLSearchParams({ game: id }));
  if (assumed) notify(assumed);
}
