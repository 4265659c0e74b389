// The host's page for a round that nobody calls. It sends what the host does, and follows the game.

import { ask, listPlayers, remembered, showConnection, shown } from "./caller_link.js";
import { addNotice, clearNotices } from "./caller_notices.js";

// Players' ticks raise no version, so the page asks for them.
const ASK_EVERY_MILLISECONDS = 4000;
// The server counts a repeat of these once, so they are kept until it has them.
const KEPT = /^(ticked|cleared|award|approve|count):/;
const UNSENT = `desk ${location.pathname}`;

const byId = (id) => document.getElementById(id);
const hasBoard = shown().marking === "host";
const unsent = remembered(UNSENT) ?? [];
const sources = new Map([...document.querySelectorAll("[data-part]")].map((part) => [part.id, part.outerHTML]));

const ownAddress = () => `${location.pathname}?${new URLSearchParams(hasBoard ? {} : { q: byId("search").value })}`;
const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

function dressBoard() {
  for (const body of unsent.map((each) => new URLSearchParams(each))) {
    const [action, value] = body.get("do").split(":");
    const button = ["ticked", "cleared"].includes(action) && body.get("round") === shown().key && byId(`item-${value}`);
    if (!button) continue;
    button.setAttribute("aria-pressed", action === "ticked");
    button.value = `${action === "ticked" ? "cleared" : "ticked"}:${value}`;
    button.dataset.unsent = "";
    sources.delete("items");
  }
  const words = folded(byId("search").value).split(/\s+/);
  for (const item of byId("items").children) item.hidden = !words.every((word) => folded(item.textContent).includes(word));
  byId("no-match").hidden = [...byId("items").children].some((item) => !item.hidden);
}

// Returns the refusal in the answer, if any. A part that has not changed keeps what was done to it.
function show(html) {
  const update = new DOMParser().parseFromString(html, "text/html");
  if (update.getElementById("current")?.dataset.marking !== shown().marking) return location.reload();
  const focused = document.activeElement.id;
  for (const part of update.querySelectorAll("[data-part]")) {
    if (sources.get(part.id) === part.outerHTML) continue;
    sources.set(part.id, part.outerHTML);
    const changed = [...byId(part.id).querySelectorAll("[type=checkbox]")].filter((box) => box.checked !== box.defaultChecked);
    byId(part.id).replaceWith(part);
    for (const box of changed) if (byId(box.id)) byId(box.id).checked = box.checked;
  }
  if (focused && document.activeElement.id !== focused) byId(focused)?.focus({ preventScroll: true });
  if (hasBoard) dressBoard();
  applyColours();
  for (const note of update.querySelectorAll("#said [data-kind=warning]")) addNotice(note.textContent, "warning");
  return update.querySelector("#said [data-kind=error]")?.textContent;
}

// Requests go one at a time, so that no old answer replaces a newer one.
let queue = Promise.resolve();

function inOrder(job) {
  queue = queue.then(job).catch(reportError);
  return queue;
}

async function deliver(body, isKept) {
  for (let failures = 0; ; failures++) {
    const html = await ask(ownAddress(), new URLSearchParams(body));
    if (html === null && !isKept) return byId("notices").dataset.unsent;
    if (html === null) await sleep(Math.min(backOff(failures), 3000));
    else {
      if (isKept) unsent.shift();
      remembered(UNSENT, unsent);
      return show(html);
    }
  }
}

function send(fields) {
  const body = `${new URLSearchParams([...fields, ["round", shown().key]])}`;
  const isKept = KEPT.test(new URLSearchParams(body).get("do"));
  // What is not kept must not wait behind what is, and happen long after the press.
  if (!isKept && unsent.length && !byId("offline").hidden) return byId("notices").dataset.unsent;
  if (isKept) unsent.push(body);
  remembered(UNSENT, unsent);
  if (hasBoard) dressBoard();
  return inOrder(() => deliver(body, isKept));
}

let isRefreshDue = false;

function refresh(failures = 0) {
  if (isRefreshDue) return;
  isRefreshDue = true;
  inOrder(async () => {
    // A hall that finishes all at once must not keep the page asking.
    await sleep(hasBoard ? 0 : 300);
    isRefreshDue = false;
    const html = await ask(ownAddress());
    if (html) show(html);
    else if (hasBoard && byId("revoked").hidden) setTimeout(() => refresh(failures + 1), backOff(failures));
  });
}

let cardAddress;

async function showCard(address) {
  const [html, dialog] = [await ask(address), byId("verdict")];
  if (html === null) return;
  const [isNew, { scrollTop }] = [!dialog.open, dialog];
  cardAddress = address;
  dialog.firstElementChild.innerHTML = html;
  byId("claim-card").value = "";
  applyColours();
  if (isNew) dialog.showModal();
  fitWords();
  (byId("finisher") && isNew ? byId("finisher") : dialog.querySelector("form[method=dialog] button")).focus({ preventScroll: true });
  dialog.scrollTop = isNew ? 0 : scrollTop;
}

document.addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  if (form.method === "dialog") return;
  event.preventDefault();
  const fields = [...new FormData(form)].filter(([name]) => name !== "round");
  if (form.id === "claim") return showCard(`${form.action}?${new URLSearchParams(fields)}`);
  if (!submitter) return;
  const dialog = submitter.closest("dialog");
  clearNotices(".error");
  dialog?.querySelector(".problem")?.remove();
  const problem = await send([...fields, ["do", submitter.value]]);
  if (problem) return dialog?.open ? refuseIn(form.closest("dialog") ? form : dialog, problem) : addNotice(problem, "error");
  if (/^(end|restart|round|award)\b/.test(submitter.value)) dialog?.close();
  else if (dialog?.id === "players") listPlayers();
  else if (dialog?.id === "verdict" && dialog.open) showCard(cardAddress);
});

document.addEventListener("click", (event) => {
  const target = event.target.closest("a, button");
  if (target?.id === "open-settings") byId("settings").showModal();
  if (target?.id === "open-players") {
    byId("players").showModal();
    listPlayers();
  }
  if (target?.matches("a[data-card], #verdict a")) {
    event.preventDefault();
    showCard(target.href);
  }
});

byId("search").addEventListener("input", () => (hasBoard ? dressBoard() : refresh()));
byId("find-player").addEventListener("input", listPlayers);

for (const body of unsent) inOrder(() => deliver(body, true).then((problem) => problem && addNotice(problem, "error")));

const asked = new URLSearchParams(location.search).get("card");
if (asked) {
  history.replaceState(null, "", location.pathname);
  showCard(`${byId("claim").action}?${new URLSearchParams({ card: asked })}`);
}
if (hasBoard) dressBoard();
else setInterval(() => document.hidden || refresh(), ASK_EVERY_MILLISECONDS);
stayAwake();
follow({
  hear({ gone, version }) {
    byId("revoked").hidden = !gone;
    if (!gone && `${version}` !== shown().version) refresh();
  },
  showConnection,
});
