// Carries what the host does to the server, in order, and brings back the screen's parts.
const SLOW_MILLISECONDS = 1500;
const STEPS = { next: 1, tick: 1, undo: -1 };
const byId = (id) => document.getElementById(id);
const UNSENT = `kept ${location.pathname}`;

export const shown = () => byId("current").dataset;

export function remembered(name, value) {
  try {
    if (value !== undefined) sessionStorage.setItem(name, JSON.stringify(value));
    return JSON.parse(sessionStorage.getItem(name));
  } catch {
    return value ?? null;
  }
}

export function showConnection(isUp) {
  byId("offline").hidden = isUp || !byId("revoked").hidden;
}

let stalled = false;

// Gives null, and tells the host, if there is no answer.
export async function ask(url, body) {
  const slow = setTimeout(() => {
    stalled ||= Boolean(body);
    showConnection(false);
  }, SLOW_MILLISECONDS);
  try {
    const response = await askPatiently(url, { method: body ? "POST" : "GET", body });
    byId("revoked").hidden = response.status !== 404;
    if (!response.ok) throw new Error(response.statusText);
    const html = await response.text();
    showConnection(true);
    return html;
  } catch {
    showConnection(false);
    return null;
  } finally {
    clearTimeout(slow);
    if (body) stalled = false;
  }
}

export async function listPlayers() {
  const wanted = byId("find-player").value;
  const html = await ask(`${byId("open-players").dataset.url}?${new URLSearchParams({ q: wanted })}`);
  if (html && wanted === byId("find-player").value) byId("players").querySelector(".stack").innerHTML = html;
}

// `show` takes the answer and what it was about, and returns the refusal in it, if any.
export function connect(show) {
  let queue = Promise.resolve();
  let waiting = 0;
  let expected = 0;
  // A ball cannot be drawn again, nor a prize given twice, so these are kept until the server has them.
  const unsent = remembered(UNSENT) ?? [];

  function listUnsent(isStuck = !byId("unsent").hidden) {
    remembered(UNSENT, unsent);
    const labels = unsent.filter((kept) => kept.label && !kept.isTakenBack).map((kept) => kept.label);
    byId("unsent").hidden = !(isStuck && labels.length);
    byId("unsent").lastElementChild.textContent = labels.join(", ");
  }

  async function deliver(kept) {
    for (let failures = 0; !kept.isTakenBack; failures++) {
      const body = new URLSearchParams(kept.body);
      if (kept.seen) body.set("again", "yes");
      // The server may have heard a try whose answer was lost. It looks among the calls after these.
      kept.seen ??= `${body.get("seen").split("/")[0]}/${shown().count}`;
      body.set("seen", kept.seen);
      listUnsent();
      const html = await ask(location.pathname, body);
      if (html !== null) return html;
      listUnsent(true);
      await sleep(Math.min(backOff(failures), 3000));
    }
    return null;
  }

  function enqueue(job, about) {
    waiting++;
    queue = queue.then(async () => {
      const html = await job();
      waiting--;
      return show(html, about);
    });
    // A fault in showing one answer must not stop the presses after it.
    queue = queue.catch((error) => reportError(error));
    return queue;
  }

  function enqueueKept(kept, about) {
    const job = async () => {
      const html = await deliver(kept);
      unsent.shift();
      listUnsent();
      return html;
    };
    return enqueue(job, { kept, ...about });
  }

  function keep(kept, about) {
    unsent.push(kept);
    listUnsent();
    return enqueueKept(kept, about);
  }

  // A press names the call that it follows, so that the server can ignore one that comes too late.
  function send(action, fields = [], about = {}) {
    // Pressing again at a screen that seems stuck must not make a burst of calls later.
    if ((stalled || !byId("unsent").hidden) && action in STEPS) return queue;
    if (!waiting) expected = Number(shown().count);
    const body = new URLSearchParams([...fields, ["do", action], ["seen", `${shown().round}/${expected}`]]);
    const [kind, detail] = action.split(/:(.*)/s);
    expected = Math.max(0, expected + (STEPS[action] ?? Number(kind === "call")));
    if (kind === "call") {
      const call = detail ?? body.get("call");
      body.set("attempt", shown().attempt);
      return keep({ body: `${body}`, label: call, call }, about);
    }
    if (kind !== "award") return enqueue(() => ask(location.pathname, body), about);
    const winners = ["card", "name", "also", "also_name"].flatMap((name) => body.getAll(name)).filter(Boolean);
    return keep({ body: `${body}`, label: `${byId("unsent").dataset.award} ${winners.join(" ")}` }, about);
  }

  // Returns false if every ball that was typed has been answered.
  function takeBackUnsentCall() {
    const kept = unsent.findLast((each) => each.call && !each.isTakenBack);
    if (!kept) return false;
    kept.isTakenBack = true;
    expected--;
    const { call, seen } = kept;
    if (seen) keep({ body: `${new URLSearchParams({ do: "untype", call, seen })}`, seen });
    listUnsent();
    return true;
  }

  for (const kept of unsent) enqueueKept(kept);
  return { send, takeBackUnsentCall, isBusy: () => waiting > 0, settled: () => queue };
}
