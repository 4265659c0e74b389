// A player's page follows the game, and sends their claim.
// After the last prize the button stays for a while, since a tie is still heard.
const TIE_MILLISECONDS = 120_000;

const byId = (id) => document.getElementById(id);
const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
const here = location.pathname;

let state;
// This is the answer to our own claim, which stands until the game moves on.
let answer;
let isClaiming = false;
let endedAt;
let hasNewCards = false;

// The card

const fetched = new Map();

async function fetchRound(round) {
  const response = await askPatiently(`${here}?round=${round}`);
  const cards = new DOMParser().parseFromString(await response.text(), "text/html").getElementById("cards");
  if (cards) return cards;
  // The whole page says why there are no cards any more.
  if (response.status === 404) location.reload();
  throw new Error(response.statusText);
}

function fit() {
  fitTitle();
  fitSquares();
}

let earlyFetch;
function takeUpCards() {
  for (const face of document.querySelectorAll(".face")) keepMarks(face, `${here}/marks`);
  document.title = byId("cards").dataset.title;
  wearLook();
  fit();
  // The next round is fetched early and at a random moment, so that a hall does not ask all at once.
  clearTimeout(earlyFetch);
  const next = Number(byId("cards").dataset.round) + 1;
  if (next > Number(byId("cards").dataset.rounds)) return;
  earlyFetch = setTimeout(() => fetchRound(next).then((cards) => fetched.set(next, cards), () => {}), 5000 + 60_000 * Math.random());
}

const isLive = ({ dataset }) => Number(dataset.round) === state.round && Number(dataset.attempt) === state.attempt && dataset.deal === state.deal;
const codesIn = (cards) => [...cards.querySelectorAll(".face")].map((face) => face.dataset.card).join();

async function liveCards() {
  // Once the round has begun, another device may have marked the card.
  const early = !state.calls_made && fetched.get(state.round);
  fetched.delete(state.round);
  if (early && isLive(early)) return early;
  // The larger the hall, the longer its phones take turns.
  await sleep(1000 * state.spread * Math.random());
  return fetchRound(state.round);
}

let isTurning = false;
async function turnToLiveRound() {
  if (isTurning) return;
  isTurning = true;
  for (let tries = 0; !isLive(byId("cards")); tries++) {
    if (tries) await sleep(backOff(tries - 1));
    const [old, cards] = [byId("cards"), await liveCards().catch(() => null)];
    if (!cards) continue;
    const isOfAnotherDeal = Number.parseInt(old.dataset.deal, 10) !== Number.parseInt(cards.dataset.deal, 10);
    hasNewCards = isOfAnotherDeal || (old.dataset.round === cards.dataset.round && codesIn(old) !== codesIn(cards));
    old.replaceWith(cards);
    takeUpCards();
    showNews();
  }
  isTurning = false;
}

// The game

const isOwn = (cards) => byId("cards").dataset.own.split(" ").some((own) => cards.includes(Number(own)));

// Returns the words, and whether they are good news.
function latestNews() {
  const words = byId("news").dataset;
  if (isClaiming) return [words.sending, false];
  const { award, is_claimed: isClaimed, dismissed = [] } = state ?? {};
  const isYours = award && isOwn(award.cards);
  const won = award && `${isYours ? `${words.yours} ` : ""}${award.title} · ${award.winners.join(", ")}`;
  const isOfThisPrize = answer && answer.key === state?.prize.key;
  if (isOfThisPrize && answer.won && isOwn(dismissed)) return [words.dismissed, false];
  // A "Not yet" never hides who has won.
  if (isOfThisPrize && !answer.won && answer.calls === state?.calls_made && !isYours) {
    return [[answer.message, won || (isClaimed && words.claimed)].filter(Boolean).join(" "), false];
  }
  if (isOfThisPrize && answer.won && !state?.ended && (isClaimed || answer.isFresh) && !(award && answer.isFresh && isYours)) return [answer.message, true];
  if (state?.is_over && !award && !state.ended) return [words.over, false];
  return [won || (isClaimed && words.claimed) || (hasNewCards && !state.calls_made && words.newCards) || "", true];
}

function showNews() {
  const [words, isGood] = latestNews();
  Object.assign(byId("news"), { textContent: words, className: `notice ${isGood ? "success" : "warning"}`, hidden: !words });
}

function showEnding() {
  const wasEnded = !byId("ending").hidden;
  endedAt = state.ended ? (endedAt ?? Date.now()) : undefined;
  const tieLeft = state.ended && state.award && !isOwn(state.award.cards) ? endedAt + TIE_MILLISECONDS - Date.now() : 0;
  if (tieLeft > 0) setTimeout(showEnding, tieLeft);
  byId("ending").hidden = !state.ended;
  byId("bingo").hidden = state.ended && tieLeft <= 0;
  byId("bingo").querySelector("button").disabled = state.is_over && !state.award;
  const winners = (state.evening ?? []).map(({ title, winners }, index) => {
    const item = make("li", { className: isOwn(state.evening_cards[index]) ? "own" : "" });
    item.append(make("bdi", { textContent: title }), make("b", { textContent: winners, dir: "auto" }));
    return item;
  });
  byId("ending").querySelector("ul").replaceChildren(...winners);
  byId("ending").querySelector(".success").hidden = !state.evening_cards?.some(isOwn);
  if (state.ended && !wasEnded) scrollTo(0, 0);
}

function showState() {
  const dots = make("span", { className: "dots" });
  for (const row of state.prize.picture) {
    dots.appendChild(make("span")).append(...[...row].map((mark) => make("i", { className: mark === "1" ? "on" : "" })));
  }
  byId("prize").firstElementChild.replaceChildren(dots, make("bdi", { textContent: state.prize.title }));

  const calls = [...(state.calls ?? [])].reverse().map((call) => {
    const item = make("li", { textContent: call.text ?? "", dir: "auto" });
    if (call.picture) item.append(make("img", { src: `${here}/pictures/${call.picture}`, alt: "" }));
    return item;
  });
  byId("calls").replaceChildren(...calls);
  byId("calls").hidden = !calls.length;
  showEnding();
  showNews();
  turnToLiveRound();
}

let isLeaving = false;
function hear(told) {
  if (told.gone || told.waiting || told.marking !== byId("news").dataset.marking) {
    // The whole page says why, and a hall must not ask for it at one moment.
    if (!isLeaving) sleep(1000 * (state?.spread ?? 0) * Math.random()).then(() => location.reload());
    isLeaving = true;
    return;
  }
  if (answer && told.round === state?.round && told.corrections > state.corrections) {
    answer = { key: told.prize.key, calls: told.calls_made, message: byId("news").dataset.corrected };
  }
  state = told;
  const own = told.translations[document.documentElement.lang.split("-")[0]];
  if (own) {
    state.prize.title = own.prize;
    state.evening = own.evening;
    if (state.award) Object.assign(state.award, { title: own.award, winners: own.winners });
  }
  if (answer) answer.isFresh = false;
  showState();
}

// A claim is sent until it gets through. The server counts a repeat once.
async function sendClaim(event) {
  event.preventDefault();
  if (isClaiming) return;
  isClaiming = true;
  const body = new URLSearchParams({ prize: state?.prize.key ?? "" });
  showNews();
  for (let failures = 0; isClaiming; failures++) {
    const response = await askPatiently(`${here}/bingo`, { method: "POST", body }).catch(() => null);
    if (response?.status === 404) location.reload();
    const told = await response?.json().catch(() => null);
    if (told?.message) {
      answer = { key: state?.prize.key, calls: state?.calls_made, isFresh: true, ...told };
      isClaiming = false;
    } else {
      await sleep(backOff(failures));
    }
  }
  showNews();
}

function start() {
  byId("bingo").addEventListener("submit", sendClaim);
  addEventListener("resize", fit);
  document.fonts.addEventListener("loadingdone", fit);
  takeUpCards();
  follow({ hear, showConnection: (isUp) => byId("offline").toggleAttribute("hidden", isUp) });
}

// The first change comes as soon as the page is parsed. DOMContentLoaded also waits for site.js.
document.addEventListener("readystatechange", start, { once: true });
document.addEventListener("DOMContentLoaded", () => stayAwake());
