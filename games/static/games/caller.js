// The caller's screen. The server holds the game; this sends what the host does, and follows.

const POLL_MILLISECONDS = 1000;
const SLOW_MILLISECONDS = 1500;
const PATIENCE_MILLISECONDS = 8000;
const STEPS = { next: 1, tick: 1, undo: -1 };
const byId = (id) => document.getElementById(id);
const shown = () => byId("current").dataset;

// Talking to the server

let stalled = false;

// Gives null, and tells the host, if there is no answer.
async function ask(url, body) {
  const warn = () => (byId("offline").hidden = false);
  const slow = setTimeout(() => {
    stalled ||= Boolean(body);
    warn();
  }, SLOW_MILLISECONDS);
  try {
    const response = await fetch(url, {
      method: body ? "POST" : "GET",
      body,
      headers: { "X-Requested-With": "fetch" },
      signal: AbortSignal.timeout(PATIENCE_MILLISECONDS),
    });
    if (!response.ok) throw new Error(response.statusText);
    const html = await response.text();
    byId("offline").hidden = true;
    return html;
  } catch {
    warn();
    return null;
  } finally {
    clearTimeout(slow);
    if (body) stalled = false;
  }
}

let queue = Promise.resolve();
let waiting = 0;
let expected = 0;

// A press names the call that it follows, so that the server can ignore one that comes too late.
function send(action, call = "") {
  // Pressing again at a screen that seems stuck must not make a burst of calls later.
  if (stalled && action in STEPS) return;
  if (!waiting++) expected = Number(shown().count);
  const body = new FormData(byId("calling"));
  body.set("do", action);
  body.set("call", call);
  body.set("seen", `${shown().round}/${expected}`);
  expected = Math.max(0, expected + (STEPS[action] ?? 0));
  queue = queue.then(async () => {
    show(await ask(location.pathname, body));
    if (!--waiting) restartTimer();
  });
}

async function follow() {
  const html = await ask(`${location.pathname}?version=${shown().version}`);
  if (!waiting) show(html, { onlyIfNewer: true });
  setTimeout(follow, POLL_MILLISECONDS);
}

function show(html, { onlyIfNewer } = {}) {
  if (!html) return;
  const before = { ...shown() };
  const update = new DOMParser().parseFromString(html, "text/html");
  if (onlyIfNewer && Number(update.getElementById("current").dataset.version) <= Number(before.version)) return;
  const focused = document.activeElement.id;
  const typed = byId("drawn-call")?.value ?? "";
  for (const part of update.querySelectorAll("[data-part]")) byId(part.id).replaceWith(part);
  if (byId("drawn-call")) byId("drawn-call").value = typed;
  restartTimer();
  if (focused) (byId(focused) ?? byId("drawn-call"))?.focus({ preventScroll: true });
  applyColours();
  fitText();
  const now = shown();
  if (now.round === before.round && Number(now.count) > Number(before.count)) announce(now.say);
}

// Saying a call

function announce(call) {
  byId("announcer").textContent = call;
  if (!byId("speak").checked) return;
  const utterance = new SpeechSynthesisUtterance(call.trim());
  utterance.voice = speechSynthesis.getVoices()[byId("voice").selectedIndex] ?? null;
  speechSynthesis.cancel();
  speechSynthesis.speak(utterance);
}

function offerVoices() {
  const voices = speechSynthesis.getVoices();
  const options = voices.map((voice) => new Option(`${voice.name} (${voice.lang})`, "", voice.default, voice.default));
  byId("voice").replaceChildren(...options);
  byId("voice").hidden = !voices.length || !byId("speak").checked;
}

// The timer runs only on the screen where it was switched on. Any screen can pause it.

let timer;

function restartTimer() {
  clearTimeout(timer);
  const seconds = Number(byId("timer").value);
  const runs = seconds && byId("next") && !byId("next").disabled;
  byId("pause").hidden = !runs;
  if (runs && !("paused" in shown()) && !byId("settings").open) timer = setTimeout(() => send("tick"), seconds * 1000);
}

function pause() {
  if (!("paused" in shown())) send("pause");
}

// What the host does

async function checkClaim(url) {
  pause();
  await queue;
  const html = await ask(url);
  if (html === null) return;
  const dialog = byId("verdict");
  dialog.firstElementChild.innerHTML = html;
  applyColours();
  byId("claim-card").value = "";
  document.activeElement.blur();
  if (!dialog.open) dialog.showModal();
  dialog.querySelector("form button").focus({ preventScroll: true });
  dialog.scrollTop = 0;
}

document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (form.method === "dialog") return;
  event.preventDefault();
  if (form.id === "claim") return checkClaim(`${form.action}?${new URLSearchParams(new FormData(form))}`);
  send(submitter.value, form.elements.call?.value);
  if (form.id === "by-hand") form.reset();
});

document.addEventListener("click", (event) => {
  const target = event.target.closest("a, button");
  if (target?.id === "open-settings") {
    byId("settings").showModal();
    restartTimer();
  }
  if (target?.matches("#verdict a")) {
    event.preventDefault();
    checkClaim(target.href);
  }
  // After a click with the mouse, the space bar should call rather than press that button again.
  if (event.detail && !target?.closest("dialog")) target?.blur();
});

const next = () => byId("next")?.click();
// Not through its button, which stays disabled until the first call has been answered.
const undo = () => send("undo");
const KEYS = {
  " ": next,
  ArrowRight: next,
  // What a presenter's remote sends.
  PageDown: next,
  ArrowLeft: undo,
  PageUp: undo,
  c: () => byId("claim-card").focus(),
  p: () => byId("pause").click(),
  f: () => (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen()),
};

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (key === "Escape" && target.matches("input")) target.blur();
  const action = KEYS[key.length === 1 ? key.toLowerCase() : key];
  const isTaken = target.matches(key === " " ? "input, button, summary" : "input");
  if (!action || isTaken || event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
  event.preventDefault();
  if (!event.repeat) action();
});

byId("claim-card").addEventListener("focus", pause);
byId("timer").addEventListener("input", () => send("resume"));
byId("settings").addEventListener("close", () => {
  document.activeElement.blur();
  restartTimer();
});
addEventListener("resize", fitText);
if ("speechSynthesis" in window) {
  speechSynthesis.addEventListener("voiceschanged", offerVoices);
  byId("speak").addEventListener("input", offerVoices);
} else {
  byId("speak").closest(".field").hidden = true;
}
fitText();
follow();
