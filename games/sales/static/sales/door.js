// The door's page. The site holds the record; this fills in the form, and shows what came of it.

import { deliver, giveUp, unanswered } from "./door_link.js";

const REFRESH_MILLISECONDS = 15_000;
const TYPING_MILLISECONDS = 200;
const byId = (id) => document.getElementById(id);
const form = byId("sale");
const fields = form.elements;
const { locale, currency } = form.dataset;
const money = new Intl.NumberFormat(locale, currency ? { style: "currency", currency } : { minimumFractionDigits: 2 });
const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

// Only plain lists are counted here. The site reads all others, and says what they came to.
function countOf(numbers) {
  const books = new Set();
  for (const part of numbers.replace(/\s*[-–]\s*/g, "-").split(/[\s,;]+/).filter(Boolean)) {
    const [, first, last = first] = /^(\d{1,6})(?:-(\d{1,6}))?$/.exec(part) ?? [];
    if (!first || last - first > fields.books.max) return 0;
    for (let book = Number(first); book <= last; book++) books.add(book);
  }
  return books.size;
}

function showForm() {
  const numbers = fields.numbers?.value.trim();
  if (numbers) fields.books.value = countOf(numbers) || "";
  const count = Number(fields.books.value);
  for (const button of form.querySelectorAll("[data-count]")) button.setAttribute("aria-pressed", Number(button.dataset.count) === count);
  byId("due").textContent = fields.paid.value.trim() || (count > 0 ? money.format(count * fields.price_seen.value) : "–");
  const isKnown = Boolean(fields.reservation.value || fields.adds_to.value);
  fields.name.readOnly = isKnown;
  byId("someone-else").hidden = !isKnown;
  byId("reservations").hidden = isKnown || !fields.name.value.trim();
}

// No count is chosen to begin with, so a second tap on Cash sells nothing.
function fill({ name = "", books = "", numbers = "", reservation = "", addsTo = "", again = "", onPhone }) {
  form.reset();
  const values = { key: newKey(), name, books, numbers, reservation, adds_to: addsTo, price_seen: byId("tally").dataset.price };
  // A sale that is put right keeps its buyer's phone, unless it was the name that was wrong.
  form.dataset.again = again;
  form.dataset.name = name;
  for (const [field, value] of Object.entries(values)) if (fields[field]) fields[field].value = value;
  if (fields.on_phone) form.querySelector("details").open = fields.on_phone.checked = onPhone !== undefined;
  byId("refusal").hidden = true;
  byId("reservations").replaceChildren();
  showForm();
}

function replace(update, ...ids) {
  for (const id of ids) if (update.getElementById(id) && byId(id).outerHTML !== update.getElementById(id).outerHTML) byId(id).replaceWith(update.getElementById(id));
  // A price that has changed counts from the next sale that is begun.
  if (!fields.books.value && !fields.books.disabled) fields.price_seen.value = byId("tally").dataset.price;
  showForm();
}

const latest = {};

// An answer that a later request has overtaken is dropped.
async function load(query, ...ids) {
  const mine = {};
  latest[ids[0]] = mine;
  const html = await askPatiently(`${form.dataset.parts}?${new URLSearchParams(query)}`)
    .then((response) => response.ok && response.text())
    .catch(() => "");
  if (latest[ids[0]] === mine) replace(new DOMParser().parseFromString(html || "", "text/html"), ...ids);
  return Boolean(html);
}

async function loadSales() {
  byId("stale").hidden = await load({ q: byId("find").value }, "sales", "tally");
}

function showOutcome() {
  byId("outcome").focus({ preventScroll: true });
  scrollTo(0, 0);
}

function refuse(problem, canInsist) {
  byId("refusal").hidden = false;
  byId("refusal").firstElementChild.textContent = problem;
  fields.anyway.closest("label").hidden = !(canInsist || fields.anyway.checked);
  byId("refusal").scrollIntoView({ block: "nearest" });
}

function setBusy(isBusy) {
  for (const control of fields) if (!control.hidden || control.id) control.disabled = isBusy;
  byId("unsent").hidden = true;
}

// With its key, a sale that goes again counts once, however many times it has arrived.
function putBack({ fields: sent, isVoid }) {
  for (const [name, value] of isVoid ? [] : sent) {
    if (fields[name]?.type === "checkbox") fields[name].checked = true;
    else if (name !== "method" && fields[name]) fields[name].value = value;
  }
  showForm();
}

async function send(request) {
  latest.shown = null;
  byId("shown").hidden = byId("in-doubt").hidden = byId("refusal").hidden = true;
  setBusy(true);
  const answer = await deliver(request, () => {
    byId("unsent").querySelector("span").textContent = request.about;
    if (byId("unsent").hidden) showOutcome();
    byId("unsent").hidden = byId("stale").hidden = false;
  });
  if (!answer) return;
  if (answer.needsReload) return location.reload();
  setBusy(false);
  if (answer.isRevoked) {
    byId("revoked").querySelector("span").textContent = request.about;
    byId("revoked").hidden = false;
    form.hidden = true;
    return showOutcome();
  }
  if (answer.needs_a_new_key) fields.key.value = newKey();
  if (answer.problem) loadSales();
  if (answer.problem) return refuse(answer.problem, answer.can_insist);
  latest.sales = null;
  byId("find").value = "";
  byId("stale").hidden = true;
  replace(answer.update, "tally", "shown", "sales");
  if (!request.isVoid) fill({});
  showOutcome();
}

document.addEventListener("submit", (event) => {
  const { target, submitter } = event;
  event.preventDefault();
  if (fields.books.disabled) return;
  const sent = new FormData(target);
  sent.set(submitter.name, submitter.value);
  if (target !== form) return send({ fields: [...sent], about: submitter.dataset.about, isVoid: true });
  // The last sale stays in view, since this may only be a second tap.
  if (!fields.books.value && !fields.numbers?.value.trim()) return refuse(form.dataset.noCount);
  if (form.dataset.again && fields.name.value === form.dataset.name) sent.set("adds_to", form.dataset.again);
  const about = [fields.name.value, fields.numbers?.value || `${fields.books.value} × ${money.format(fields.price_seen.value)}`, byId("due").textContent, submitter.textContent];
  send({ fields: [...sent], about: about.filter(Boolean).join(" · ") });
});

document.addEventListener("click", async (event) => {
  const target = event.target.closest("button, #sales a");
  if (target?.matches("[data-count]")) {
    if (fields.numbers) fields.numbers.value = "";
    fields.books.value = target.dataset.count;
    byId("refusal").hidden = true;
    showForm();
  } else if (target?.matches("[data-name], #someone-else")) {
    fill(target.dataset);
    byId("shown").hidden = true;
  } else if (target?.id === "give-up") {
    giveUp();
    setBusy(false);
    byId("in-doubt").hidden = false;
  } else if (target?.href) {
    event.preventDefault();
    if (!fields.books.disabled && (await load(new URL(target.href).searchParams, "shown"))) showOutcome();
  }
});

let typing;
document.addEventListener("input", ({ target }) => {
  if (target === fields.books && fields.numbers) fields.numbers.value = "";
  showForm();
  const lookUp = { name: () => load({ q: fields.name.value }, "reservations"), find: loadSales }[target.id];
  if (!lookUp) return;
  clearTimeout(typing);
  typing = setTimeout(lookUp, TYPING_MILLISECONDS);
});

form.addEventListener("scanned", (event) => {
  const { card, problem } = event.detail;
  event.preventDefault();
  if (!card) return refuse(problem);
  byId("refusal").hidden = true;
  fields.numbers.value = [fields.numbers.value.trim(), card].filter(Boolean).join(", ");
  showForm();
});

// A reload must not bring back a sale that was shown, or a book that was scanned.
history.replaceState(null, "", location.pathname);
if (fields.numbers) {
  const scanned = fields.numbers.value;
  fields.numbers.defaultValue = "";
  fields.numbers.value = scanned;
}
fields.key.value = newKey();
showForm();
const pending = unanswered();
if (pending?.fields) {
  putBack(pending);
  if (pending.isGivenUp) byId("in-doubt").hidden = false;
  else send(pending);
}
setInterval(() => document.hidden || loadSales(), REFRESH_MILLISECONDS);
stayAwake();
