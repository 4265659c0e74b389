// The caller's screen. The server holds the game; this sends what the host does, and follows.

const POLL_MILLISECONDS = 1000;
const PATIENCE_MILLISECONDS = 8000;
const byId = (id) => document.getElementById(id);
const shown = () => byId("current").dataset;

// Talking to the server

// One request at a time, so that each is sent with what the one before it brought.
let queue = Promise.resolve();
function enqueue(job) {
  queue = queue.then(job).then(
    () => (byId("offline").hidden = true),
    () => (byId("offline").hidden = false),
  );
  return queue;
}

async function ask(url, body) {
  const response = await fetch(url, {
    method: body ? "POST" : "GET",
    body,
    headers: { "X-Requested-With": "fetch" },
    signal: AbortSignal.timeout(PATIENCE_MILLISECONDS),
  });
  if (!response.ok) throw new Error(response.statusText);
  return response.text();
}

function send(action, call = "") {
  enqueue(async () => {
    const body = new FormData(byId("calling"));
    body.set("do", action);
    body.set("call", call);
    show(await ask(location.pathname, body));
  });
}

async function follow() {
  await enqueue(async () => show(await ask(`${location.pathname}?version=${shown().version}`)));
  setTimeout(follow, POLL_MILLISECONDS);
}

function show(html) {
  if (!html) return;
  const before = { ...shown() };
  const focused = document.activeElement.id;
  const typed = byId("drawn-call")?.value ?? "";
  for (const part of new DOMParser().parseFromString(html, "text/html").querySelectorAll("[data-part]")) {
    byId(part.id).replaceWith(part);
  }
  if (byId("drawn-call")) byId("drawn-call").value = typed;
  if (focused) byId(focused)?.focus({ preventScroll: true });
  applyColours();
  fitText();
  const now = shown();
  if (now.round === before.round && Number(now.count) > Number(before.count)) announce(now.say);
  else if (now.round !== before.round || now.count !== before.count) paused = true;
  restartTimer();
}

// Showing and saying a call

function shrinkToFit(element, largest, fits) {
  for (let size = largest; size > 12; size *= 0.94) {
    element.style.fontSize = `${size}px`;
    if (fits()) return;
  }
}

function fitText() {
  const call = document.querySelector(".call p");
  if (call) {
    const box = call.parentElement;
    const height = box.clientHeight * (box.classList.contains("pictured") ? 0.25 : 1);
    shrinkToFit(call, height * 0.8, () => call.scrollWidth <= box.clientWidth && call.offsetHeight <= height);
  }
  const board = byId("board");
  const words = board.querySelector(".words");
  const isBesideTheCall = board.offsetTop === byId("current").offsetTop;
  if (words) shrinkToFit(words, isBesideTheCall ? board.clientHeight / 18 : 14, () => board.scrollHeight <= board.clientHeight);
}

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

// The timer, which runs only on the screen where it was switched on

let timer;
let paused = false;

function restartTimer() {
  clearTimeout(timer);
  const seconds = Number(byId("timer").value);
  const button = byId("pause");
  button.hidden = !seconds || !byId("next") || byId("next").disabled;
  button.textContent = paused ? button.dataset.resume : button.dataset.pause;
  if (button.hidden || paused || byId("settings").open) return;
  timer = setTimeout(() => {
    send("next");
    // Wound again in case that fails. An answer winds it afresh.
    queue.then(restartTimer);
  }, seconds * 1000);
}

function pause(wanted = true) {
  paused = wanted;
  restartTimer();
}

// What the host does

function checkClaim(url) {
  pause();
  enqueue(async () => {
    byId("verdict").firstElementChild.innerHTML = await ask(url);
    applyColours();
    byId("claim-card").value = "";
    document.activeElement.blur();
    if (!byId("verdict").open) byId("verdict").showModal();
    byId("verdict").querySelector("form button").focus({ preventScroll: true });
  });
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
  if (target?.id === "pause") pause(!paused);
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
const undo = () => byId("undo").click();
const KEYS = {
  " ": next,
  ArrowRight: next,
  // What a presenter's remote sends.
  PageDown: next,
  ArrowLeft: undo,
  PageUp: undo,
  c: () => byId("claim-card").focus(),
  p: () => pause(!paused),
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

byId("claim-card").addEventListener("focus", () => pause());
byId("timer").addEventListener("input", () => pause(false));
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
