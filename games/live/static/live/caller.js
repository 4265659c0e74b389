// The caller's screen. The server holds the game; this sends what the host does, and follows.

import { ask, connect, listPlayers, remembered, showConnection, shown } from "./caller_link.js";
import { addNotice, clearNotices } from "./caller_notices.js";
import { chime, offerVoices, say } from "./caller_sound.js";
import { musicFor } from "./music/music.js";

// A form waits so long for its answer. What it sent is kept after that, and the game can go on.
const FORM_PATIENCE_MILLISECONDS = 2000;
const OPTIONS = `options ${location.pathname}`;
const byId = (id) => document.getElementById(id);
const { send, takeBackUnsentCall, isBusy, settled } = connect(show);
const music = musicFor({ send, onChange: restartTimer, sayInstead: () => say(shown().say ?? "") });

let latestVersion = 0;
let isCatchingUp = false;

// The answer to a press brings the screen up to date, so the parts are fetched only after that.
async function catchUp({ gone, version }) {
  byId("revoked").hidden = !gone;
  latestVersion = version ?? 0;
  if (isCatchingUp) return;
  isCatchingUp = true;
  for (let failures = 0; ; ) {
    while (isBusy()) await settled();
    const wanted = latestVersion;
    if (wanted <= Number(shown().version)) break;
    const html = await ask(location.pathname);
    if (html && !isBusy()) show(html, { onlyIfNewer: true });
    if (!html) await sleep(backOff(failures++));
    else if (wanted === latestVersion && !isBusy()) break;
  }
  isCatchingUp = false;
}

// Returns the refusal that the answer holds, or "" if none, or null if there was no answer.
function show(html, { onlyIfNewer, kept, form } = {}) {
  if (!html) {
    restartTimer();
    return null;
  }
  const before = { ...shown() };
  const update = new DOMParser().parseFromString(html, "text/html");
  // A round that nobody calls has another page.
  if (update.getElementById("current").dataset.marking !== "called") return location.reload() ?? "";
  if (onlyIfNewer && Number(update.getElementById("current").dataset.version) <= Number(before.version)) return "";

  const now = update.getElementById("current").dataset;
  if (["round", "attempt", "ended"].some((name) => now[name] !== before[name])) clearNotices(".warning, .info");
  if (Number(now.count) > Number(before.count)) clearNotices(".info");

  const problem = update.querySelector("#controls .problem");
  const isForTheForm = form?.closest("dialog[open]");
  if (kept || isForTheForm) for (const each of update.querySelectorAll(".problem, #options .error")) each.remove();
  if (problem && isForTheForm) refuseIn(form, problem.textContent);
  else if (problem && kept && !kept.isTakenBack) addNotice(kept.call ? problem.textContent : `${kept.label ?? ""} · ${problem.textContent}`, "error");
  for (const note of update.querySelectorAll("#notes p")) addNotice(note.textContent, "warning");
  replaceParts(update);
  music.follow(before);
  announce(before, shown());
  return problem?.textContent ?? "";
}

function replaceParts(update) {
  const focused = document.activeElement.id;
  const typed = byId("drawn-call")?.value ?? "";
  const roomText = byId("room-text")?.value ?? "";
  const changed = [...byId("claims").querySelectorAll("input")].filter((box) => box.checked !== box.defaultChecked);
  const wasOpen = byId("current").querySelector("details[open]") && shown().say;
  for (const part of update.querySelectorAll("[data-part]")) {
    // A button that is replaced in the middle of a press loses the press.
    if (part.id !== "controls" || !part.isEqualNode(byId("controls"))) byId(part.id)?.replaceWith(part);
  }
  if (wasOpen && wasOpen === shown().say) byId("current").querySelector("details")?.setAttribute("open", "");
  // The claim box stays, since someone may be typing in it, but a new round can turn cards into tickets.
  const { placeholder } = update.getElementById("claim-card");
  Object.assign(byId("claim-card"), { placeholder, ariaLabel: placeholder });
  if (byId("drawn-call")) byId("drawn-call").value = typed;
  // Every sale at the door brings new parts, even while the host is typing the dice.
  if (byId("room-text")) byId("room-text").value = roomText;
  for (const box of changed) if (byId(box.id)) byId(box.id).checked = box.checked;
  restartTimer();
  if (focused) (byId(focused) ?? byId("drawn-call"))?.focus({ preventScroll: true });
  applyColours();
  document.title = shown().title;
  fitText();
}

function announce(before, now) {
  // A tie that is heard after the award adds a winner to it.
  const hasTie = now.award && now.award === before.award && Number(now.winners) > Number(before.winners);
  if (hasTie) addNotice(byId("notices").dataset.tie, "info");
  if (hasTie || Number(now.claims) > Number(before.claims)) chime([660, 880, 1320]);
  // A ball that was missed and put in earlier is not the latest call.
  if (now.say && now.say === before.say && !byId("next")) return;
  if (now.round !== before.round || Number(now.count) <= Number(before.count)) return;
  const call = byId("nicknames").checked && now.nickname ? `${now.nickname}, ${now.say}` : (now.say ?? "");
  byId("announcer").textContent = call;
  if (music.isPlayed()) return;
  chime();
  // The room must not be told a song that it is to recognise.
  if (!("secret" in now)) say(call);
}

// The timer runs only in the tab where it was switched on. Any screen can pause and resume it.

let timer;

function restartTimer() {
  clearTimeout(timer);
  const seconds = Number(byId("timer").value);
  const runs = seconds && !isBusy() && byId("next") && !byId("next").disabled;
  if (runs && "timer" in shown() && !("paused" in shown()) && !byId("settings").open) {
    timer = setTimeout(() => send("tick"), (music.secondsLeft() + seconds) * 1000);
  }
}

function pause() {
  music.fade();
  if (!("paused" in shown())) send("pause");
}

// This screen's own options outlast a reload.

const options = ["timer", "speak", "pace", "twice", "chime", "nicknames"].map(byId);
const property = (control) => (control.type === "checkbox" ? "checked" : "value");

function applyOptions() {
  document.body.classList.toggle("with-nicknames", byId("nicknames").checked);
  byId("speech").hidden = !byId("speak").checked;
  offerVoices(remembered(OPTIONS)?.voice);
  fitText();
}

for (const control of options) control[property(control)] = remembered(OPTIONS)?.[control.id] ?? control[property(control)];
byId("settings").addEventListener("input", ({ target }) => {
  const voice = target.id === "voice" ? target.value : remembered(OPTIONS)?.voice;
  remembered(OPTIONS, { voice, ...Object.fromEntries(options.map((control) => [control.id, control[property(control)]])) });
  if (target.id === "timer") send(`timer:${Number(target.value) ? "on" : "off"}`);
  applyOptions();
});
window.speechSynthesis?.addEventListener?.("voiceschanged", applyOptions);

// What the host does

// By hand the next ball goes into the box, and otherwise the space bar should call.
function returnToCalling() {
  document.activeElement.blur();
  if (matchMedia("(pointer: fine)").matches) byId("drawn-call")?.focus({ preventScroll: true });
}

async function checkClaim(url) {
  pause();
  await settled();
  const html = await ask(url);
  if (html === null) return;
  const dialog = byId("verdict");
  dialog.firstElementChild.innerHTML = html;
  applyColours();
  byId("claim-card").value = "";
  document.activeElement.blur();
  if (!dialog.open) dialog.showModal();
  fitWords();
  dialog.querySelector("form[method=dialog] button").focus({ preventScroll: true });
  dialog.scrollTop = 0;
}

document.addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  if (form.method === "dialog") return;
  event.preventDefault();
  const fields = [...new FormData(form)].filter(([name]) => name !== "seen");
  if (form.id === "claim") return checkClaim(`${form.action}?${new URLSearchParams(fields)}`);
  const dialog = form.closest("#verdict, #mend");
  if (form.dataset.isSent) return;
  const sent = send(submitter.value, fields, { form: dialog && form });
  if (submitter.value === "undo") music.stopHere();
  if (form.id === "by-hand") form.reset();
  if (["end", "restart"].includes(submitter.value)) byId("settings").close();
  if (submitter.value.startsWith("raffle") && (await sent) === "") byId("settings").close();
  if (dialog) await closeUnlessRefused(dialog, form, sent);
  if (byId("players").open) await sent.then(listPlayers);
});

async function closeUnlessRefused(dialog, form, sent) {
  form.dataset.isSent = "yes";
  const isKept = dialog.id === "verdict";
  const patience = new Promise((resolve) => isKept && setTimeout(resolve, FORM_PATIENCE_MILLISECONDS, ""));
  const problem = await Promise.race([sent, patience]);
  delete form.dataset.isSent;
  if (problem === null) refuseIn(form, form.dataset.unsent);
  if (problem === "") dialog.close();
}

function openMending({ dataset }) {
  const form = byId("mend").querySelector("form[method=post]");
  form.reset();
  form.querySelector(".problem")?.remove();
  form.elements.at.value = dataset.at;
  byId("mend-title").textContent = dataset.title;
  byId("mend").showModal();
}

document.addEventListener("click", (event) => {
  const target = event.target.closest("a, button, summary");
  if (target?.id === "open-settings") {
    byId("settings").showModal();
    restartTimer();
  }
  if (target?.id === "open-players") {
    byId("players").showModal();
    listPlayers();
  }
  if (target?.matches("#history [data-at]")) openMending(target);
  if (target?.matches("#verdict a")) {
    event.preventDefault();
    checkClaim(target.href);
  }
  if (event.detail && target && !document.querySelector("dialog[open]")) returnToCalling();
});

// A ball that has been typed and not yet answered is the last thing that was done, whatever the screen shows.
document.addEventListener(
  "click",
  (event) => {
    if (!event.target.matches("#undo, #unaward") || !takeBackUnsentCall()) return;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);

const next = () => (byId("next") ? byId("next").click() : byId("room-text")?.focus());
// This does not go through its button, which stays disabled until the first call has been answered.
function undo() {
  music.stopHere();
  if (takeBackUnsentCall()) return;
  if (byId("unaward")) byId("unaward").click();
  else send("undo");
}
const MUSIC_KEYS = ["a", "o", "s"];
const KEYS = {
  " ": next,
  ArrowRight: next,
  // A presenter's remote sends these two.
  PageDown: next,
  PageUp: undo,
  ArrowLeft: undo,
  c: () => byId("claim-card").focus(),
  r: () => byId("reveal")?.click(),
  p: () => byId("pause").hidden || byId("pause").click(),
  a: () => byId("sound-play").click(),
  o: () => byId("sound-on").click(),
  s: () => byId("sound-stop").click(),
  f: () => (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen()),
};

document.addEventListener("keydown", (event) => {
  const { target, altKey } = event;
  if (event.ctrlKey || event.metaKey || document.querySelector("dialog[open]")) return;
  if (event.key === "Escape") clearNotices();
  if (event.key === "Escape" && target.matches("input")) target.blur();
  // With Alt, a Mac types another letter, so the key itself decides.
  const key = altKey ? (/^Key(.)$/.exec(event.code)?.[1] ?? "") : event.key;
  const name = key.length === 1 ? key.toLowerCase() : key;
  const action = MUSIC_KEYS.includes(name) && !music.isPlayed() ? undefined : KEYS[name];
  const box = byId("drawn-call");
  // No number begins with one of our letters, but a word may.
  const isFreeInBox = target === box && !box.value && (key.length > 1 || "numbers" in box.dataset);
  const isTaken = !altKey && !isFreeInBox && target.matches(key === " " ? "input, button, summary" : "input");
  if (!action && key.length === 1 && !altKey && !target.matches("input")) box?.focus();
  if (!action || isTaken) return;
  event.preventDefault();
  if (!event.repeat) action();
});

byId("claim-card").addEventListener("focus", pause);
byId("scan")?.addEventListener("click", pause);
byId("find-player").addEventListener("input", listPlayers);
for (const dialog of document.querySelectorAll("dialog")) {
  dialog.addEventListener("close", () => {
    returnToCalling();
    restartTimer();
  });
}
for (const fit of [fitText, fitWords]) {
  addEventListener("resize", fit);
  document.fonts.addEventListener("loadingdone", fit);
}
music.follow(shown());
applyOptions();
restartTimer();
returnToCalling();
stayAwake();
follow({ hear: catchUp, showConnection, goesOnWhileHidden: true });
