// Carries what the host does to the server, in order, and brings back the screen's parts.

const SLOW_MILLISECONDS = 1500;
const PATIENCE_MILLISECONDS = 8000;
const RETRY_MILLISECONDS = 1000;
const STEPS = { next: 1, tick: 1, undo: -1 };
const byId = (id) => document.getElementById(id);
const UNSENT = `unsent ${location.pathname}`;

export const shown = () => byId("current").dataset;

export function remembered(name, value) {
  try {
    if (value !== undefined) sessionStorage.setItem(name, JSON.stringify(value));
    return JSON.parse(sessionStorage.getItem(name));
  } catch {
    return value ?? null;
  }
}

let stalled = false;

// Gives null, and tells the host, if there is no answer.
export async function ask(url, body) {
  const warn = () => byId("offline").toggleAttribute("hidden", !byId("revoked").hidden);
  const slow = setTimeout(() => {
    stalled ||= Boolean(body);
    warn();
  }, SLOW_MILLISECONDS);
  // Safari has AbortSignal.timeout only from version 16.
  const patience = new AbortController();
  const givingUp = setTimeout(() => patience.abort(), PATIENCE_MILLISECONDS);
  try {
    const headers = { "X-Requested-With": "fetch" };
    const response = await fetch(url, { method: body ? "POST" : "GET", body, headers, signal: patience.signal });
    byId("revoked").hidden = response.status !== 404;
    if (!response.ok) throw new Error(response.statusText);
    const html = await response.text();
    byId("offline").hidden = true;
    return html;
  } catch {
    warn();
    return null;
  } finally {
    clearTimeout(slow);
    clearTimeout(givingUp);
    if (body) stalled = false;
  }
}

export function connect(show) {
  let queue = Promise.resolve();
  let waiting = 0;
  let expected = 0;
  // A ball that was drawn cannot be drawn again, so its call is kept until the server has it.
  const unsent = remembered(UNSENT) ?? [];

  function listUnsent(isStuck) {
    remembered(UNSENT, unsent);
    byId("unsent").hidden = !(isStuck && unsent.length);
    byId("unsent").lastElementChild.textContent = unsent.map((fields) => fields.call).join(", ");
  }

  async function deliver(fields) {
    for (;;) {
      const html = await ask(location.pathname, new URLSearchParams(fields));
      if (html !== null) return html;
      fields.again = "yes";
      listUnsent(true);
      await new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS));
    }
  }

  function enqueue(job) {
    waiting++;
    queue = queue.then(async () => {
      const html = await job();
      waiting--;
      show(html);
    });
    return queue;
  }

  function enqueueCall(fields) {
    return enqueue(async () => {
      const html = await deliver(fields);
      unsent.shift();
      listUnsent(!byId("unsent").hidden);
      return html;
    });
  }

  // A press names the call that it follows, so that the server can ignore one that comes too late.
  function send(action, fields = []) {
    // Pressing again at a screen that seems stuck must not make a burst of calls later.
    if ((stalled || !byId("unsent").hidden) && action in STEPS) return queue;
    if (!waiting) expected = Number(shown().count);
    const body = new URLSearchParams([...fields, ["do", action], ["seen", `${shown().round}/${expected}`]]);
    const isCall = /^call(:|$)/.test(action);
    expected = Math.max(0, expected + (STEPS[action] ?? Number(isCall)));
    if (!isCall) return enqueue(() => ask(location.pathname, body));
    unsent.push({ do: "call", call: body.get("call") ?? action.slice("call:".length), seen: body.get("seen") });
    listUnsent(!byId("unsent").hidden);
    return enqueueCall(unsent[unsent.length - 1]);
  }

  for (const fields of unsent) enqueueCall(Object.assign(fields, { again: "yes" }));
  return { send, isBusy: () => waiting > 0, settled: () => queue };
}
