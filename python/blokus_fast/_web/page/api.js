// Talks to the server. A refusal is thrown as an Error with the server's words.

import { notify } from "./dom.js";

export const urlOf = (path, query = {}) => {
  const given = Object.entries(query).filter(([, value]) => value);
  return `api/v1/${path}?${new URLSearchParams(given)}`;
};

async function send(url, body, signal) {
  const headers = { "Content-Type": "application/json" };
  const options = body ? { method: "POST", headers, body: JSON.stringify(body) } : {};
  const response = await fetch(url, { ...options, signal }).catch((error) => {
    throw signal?.aborted ? error : new Error("the server cannot be reached");
  });
  if (!response.ok) throw new Error((await response.json()).detail);
  return response;
}

export const call = async (url, body, signal) => (await send(url, body, signal)).json();

/** Calls `take` with each line of a streamed reply. */
export async function stream(url, body, signal, take) {
  const reader = (await send(url, body, signal)).body
    .pipeThrough(new TextDecoderStream())
    .getReader();
  let rest = "";
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    const lines = (rest + part.value).split("\n");
    rest = lines.pop();
    for (const line of lines) take(JSON.parse(line));
  }
}

/** Calls `take` with each event, and with null while the connection is down, until `signal`. */
export function follow(url, signal, take) {
  let source;
  const connect = () => {
    source?.close();
    // Browsers allow only six connections to a server, so a hidden tab holds none.
    if (signal.aborted || document.hidden) return;
    source = new EventSource(url());
    source.onmessage = (event) => take(JSON.parse(event.data));
    source.onerror = () => {
      take(null);
      if (source.readyState === EventSource.CLOSED) setTimeout(connect, 2000);
    };
  };
  document.addEventListener("visibilitychange", connect, { signal });
  signal.addEventListener("abort", connect);
  connect();
  return connect;
}

export async function openGame(body) {
  const { id, assumed } = await call(urlOf("games"), body);
  location.hash = new URLSearchParams({ game: id });
  if (assumed) notify(assumed);
}
