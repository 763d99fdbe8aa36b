// The link to the server: a stream of changes in, and requests out.

const SILENCE = 25_000; // The server pings every ten seconds.
const PAUSES = [300, 1000, 2000, 4000];
const CUT_SHORT = 500; // From a server that is stopping. The entry may be in, or not.
const words = document.body.dataset;
let entries = 0;

export const address = (path, query = {}) =>
  `${path}?${new URLSearchParams({ lang: document.documentElement.lang, ...query })}`;

// A phone on plain HTTP is no secure context, and so has no randomUUID.
export const newIntent = () => ({ key: crypto.getRandomValues(new Uint32Array(4)).join("-"), seen: entries });

// The body's key makes it harmless to send again.
export async function post(path, body, pauses = PAUSES) {
  for (const pause of [...pauses, null]) {
    try {
      const response = await fetch(address(path), {
        method: "POST",
        headers: { "Content-Type": "application/json" },
        body: JSON.stringify(body),
        signal: AbortSignal.timeout?.(8000),
      });
      if (response.status !== CUT_SHORT) return await answerIn(response);
    } catch {
      // No answer came.
    }
    if (pause !== null) await new Promise((resume) => setTimeout(resume, pause));
  }
  return { ok: false, said: words.unsent };
}

export async function get(path, query) {
  try {
    return await answerIn(await fetch(address(path, query)));
  } catch {
    return { ok: false, said: words.offline };
  }
}

async function answerIn(response) {
  const { ok, status } = response;
  if (response.headers.get("Content-Type")?.includes("json")) {
    const value = await response.json();
    return { ok, ...(Array.isArray(value) ? { items: value } : value) };
  }
  return { ok, said: status === 404 ? words.revoked : await response.text() };
}

export function follow(onChange, onStatus) {
  let source, timer;
  let isDrawn = false;
  const wait = (delay, then) => {
    clearTimeout(timer);
    timer = setTimeout(then, delay);
  };
  const close = () => {
    clearTimeout(timer);
    source?.close();
  };
  // A link that was revoked meanwhile loads the page that says so.
  const lost = async () => {
    source.close();
    onStatus(words.offline);
    wait(1000, open);
    const response = await fetch(".", { method: "HEAD" }).catch(() => null);
    if (response?.status === 404) location.reload();
  };
  const open = () => {
    close();
    // A browser allows six connections to a host, so a hidden page gives up its own.
    if (document.hidden) return;
    source = new EventSource(address("stream"));
    wait(SILENCE, lost);
    source.onerror = lost;
    source.onmessage = ({ data }) => {
      const change = JSON.parse(data);
      entries = change.entries;
      isDrawn = true;
      onStatus("");
      onChange(change.lists);
    };
    source.addEventListener("ping", () => wait(SILENCE, lost));
    source.addEventListener("trouble", ({ data }) => onStatus(JSON.parse(data)));
    // A page loads empty, so this clears all that it showed of the old journal.
    source.addEventListener("replaced", ({ data }) => (isDrawn ? location.reload() : onStatus(JSON.parse(data))));
    source.addEventListener("revoked", () => {
      close();
      wait(1000, () => location.reload()); // Time for the Mesa's own page to move to its new link.
    });
  };
  document.addEventListener("visibilitychange", open);
  addEventListener("online", open);
  addEventListener("offline", lost);
  open();
}
