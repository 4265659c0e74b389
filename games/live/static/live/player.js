// A player's page follows the game, and sends their claim.

// The server repeats itself every 15 seconds, so a longer silence means that the line is dead.
const SILENCE_MILLISECONDS = 35_000;
const RETRY_MILLISECONDS = 2000;
const byId = (id) => document.getElementById(id);
const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
const here = location.pathname;
const HEADERS = { "X-Requested-With": "fetch" };

let state;
// This is the answer to our own claim, which stands until the game moves on.
let answer;
let isClaiming = false;

// The card

const fetched = new Map();

async function fetchRound(round) {
  const response = await fetch(`${here}?round=${round}`, { headers: HEADERS });
  const cards = new DOMParser().parseFromString(await response.text(), "text/html").getElementById("cards");
  if (cards) return cards;
  // The whole page says why there are no cards any more.
  if (response.status < 500) location.reload();
  throw new Error(response.statusText);
}

function fit() {
  fitTitle();
  fitSquares();
}

function takeUpCards() {
  for (const face of document.querySelectorAll(".face")) keepMarks(face, `${here}/marks`);
  wearLook();
  fit();
  // The next round is fetched early and at a random moment, so that a hall does not ask all at once.
  const next = Number(byId("cards").dataset.round) + 1;
  if (next > Number(byId("cards").dataset.rounds)) return;
  const early = () => fetchRound(next).then((cards) => fetched.set(next, cards), () => {});
  setTimeout(early, 5000 + 60_000 * Math.random());
}

const isLive = ({ dataset }) => Number(dataset.round) === state.round && Number(dataset.attempt) === state.attempt && dataset.deal === state.deal;
let isTurning = false;

async function turnToLiveRound() {
  if (isTurning || isLive(byId("cards"))) return;
  isTurning = true;
  try {
    // Once the round has begun, another device may have marked the card.
    const early = !state.calls_made && fetched.get(state.round);
    fetched.delete(state.round);
    byId("cards").replaceWith(early && isLive(early) ? early : await fetchRound(state.round));
    takeUpCards();
  } catch {
    // It is tried again below.
  }
  isTurning = false;
  setTimeout(turnToLiveRound, RETRY_MILLISECONDS);
}

// The game

function showNews() {
  const news = byId("news");
  const own = [...document.querySelectorAll(".face")].map((face) => Number.parseInt(face.dataset.card, 10));
  const { award, is_claimed: isClaimed } = state ?? {};
  const isYours = award?.cards.some((card) => own.includes(card) || card === answer?.card);
  const won = award && `${isYours ? `${news.dataset.yours} ` : ""}${award.title} · ${award.winners.join(", ")}`;
  const stillHolds = answer && answer.key === state?.prize.key && (answer.won ? isClaimed !== false || answer.isFresh : answer.calls === state?.calls_made);
  const isAnswered = isClaiming || stillHolds;
  news.textContent = (isAnswered && !(award && answer.won) && answer.message) || won || (isClaimed && news.dataset.claimed) || "";
  news.className = `notice ${isAnswered && !answer.won ? "warning" : "success"}`;
  news.hidden = !news.textContent;
}

function showState() {
  const dots = make("span", { className: "dots" });
  for (const row of state.prize.picture) {
    dots.appendChild(make("span")).append(...[...row].map((mark) => make("i", { className: mark === "1" ? "on" : "" })));
  }
  byId("prize").firstElementChild.replaceChildren(dots, make("bdi", { textContent: state.prize.title }));
  byId("bingo").querySelector("button").disabled = state.is_over;
  const calls = [...(state.calls ?? [])].reverse().map((call) => {
    const item = make("li", { textContent: call.text ?? "", dir: "auto" });
    if (call.picture) item.append(make("img", { src: `${here}/pictures/${call.picture}`, alt: "" }));
    return item;
  });
  byId("calls").replaceChildren(...calls);
  byId("calls").hidden = !calls.length;
  showNews();
  turnToLiveRound();
}

let stream;
let watchdog;
let offlineSoon;

function listen() {
  stream?.close();
  stream = new EventSource(`${here}/live`);
  const listenAgainIn = (milliseconds) => {
    clearTimeout(watchdog);
    watchdog = setTimeout(listen, milliseconds);
  };
  // A short gap is not worth a warning.
  const warnSoon = () => {
    offlineSoon ??= setTimeout(() => byId("offline").removeAttribute("hidden"), 3000);
  };
  warnSoon();
  listenAgainIn(SILENCE_MILLISECONDS / 3);
  stream.addEventListener("message", ({ data }) => {
    offlineSoon = void clearTimeout(offlineSoon);
    byId("offline").hidden = true;
    listenAgainIn(SILENCE_MILLISECONDS);
    const told = JSON.parse(data);
    if (told.gone || told.waiting) return location.reload();
    state = told;
    const own = told.translations?.[document.documentElement.lang.split("-")[0]];
    if (own) state.prize.title = own.prize;
    if (own && state.award) Object.assign(state.award, { title: own.award, winners: own.winners });
    if (answer) answer.isFresh = false;
    showState();
  });
  stream.addEventListener("error", async () => {
    warnSoon();
    listenAgainIn(RETRY_MILLISECONDS * (0.5 + Math.random()));
    // A browser gives up on any answer but 200, and does not say which it was.
    if (stream.readyState !== EventSource.CLOSED) return;
    const page = await fetch(here, { method: "HEAD" }).catch(() => null);
    if (page?.status === 404) location.reload();
  });
}

// A claim is sent until it gets through. The server counts a repeat once.
async function sendClaim(event) {
  event.preventDefault();
  if (isClaiming) return;
  isClaiming = true;
  const asked = { key: state?.prize.key, calls: state?.calls_made };
  answer = { ...asked, message: byId("news").dataset.sending };
  showNews();
  while (isClaiming) {
    const patience = new AbortController();
    setTimeout(() => patience.abort(), 8000);
    try {
      const body = new URLSearchParams({ prize: asked.key ?? "" });
      const response = await fetch(`${here}/bingo`, { method: "POST", body, headers: HEADERS, signal: patience.signal });
      if (response.status === 404) location.reload();
      if (response.status >= 500) throw new Error(response.statusText);
      answer = { key: state?.prize.key, calls: state?.calls_made, isFresh: true, ...(await response.json()) };
      isClaiming = false;
    } catch {
      await new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS));
    }
  }
  showNews();
}

function start() {
  byId("bingo").addEventListener("submit", sendClaim);
  // iOS drops a stream in the background without a word.
  document.addEventListener("visibilitychange", () => (document.hidden ? stream.close() : listen()));
  addEventListener("pageshow", ({ persisted }) => persisted && listen());
  addEventListener("online", listen);
  addEventListener("offline", () => byId("offline").removeAttribute("hidden"));
  addEventListener("resize", fit);
  document.fonts.addEventListener("loadingdone", fit);
  takeUpCards();
  listen();
}

// The first change comes as soon as the page is parsed. DOMContentLoaded also waits for site.js.
document.addEventListener("readystatechange", start, { once: true });
document.addEventListener("DOMContentLoaded", () => stayAwake());
