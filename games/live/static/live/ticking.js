// A player's page, where players tick their own squares.

// The room's screen holds a raffle's winners back this long.
const RAFFLE_MILLISECONDS = 3000;
const PHOTO_PREPARED_MILLISECONDS = 4000;

const byId = (id) => document.getElementById(id);
const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
const here = location.pathname;

let facts;
let sheet;
let cards = [];
let state;
let raffle;
// This is the answer to our own claim, which stands until the card changes.
let answer;
let isClaiming = false;
// This is the code that has just been scanned, with its name. The next tap uses it.
let met;

const titleOf = (square) => [square.textContent, square.querySelector("img")?.alt].map((text) => text?.replace(/\s+/g, " ").trim()).find(Boolean);
const finishOf = (card, prize) => sheet.cards[card.number].finishes[prize.pattern];
const everySquare = () => cards.flatMap((card) => card.squares.map((square, index) => ({ card, square, index, ...card.squareAt(index) })));

function hasPattern(card, { groups, needed }, without) {
  const cells = [...card.face.querySelectorAll("td:not(.blank)")];
  const isTicked = (index) => index !== without && card.squareAt(index).isTicked;
  const isMarked = (n) => cells[n].matches(".free") || isTicked(card.squares.indexOf(cells[n].firstElementChild));
  return groups.filter((group) => group.every(isMarked)).length >= needed;
}

const isToClaim = (prize) => cards.some((card) => !finishOf(card, prize) && hasPattern(card, prize));
const nextPrize = () => facts.prizes.find(isToClaim) ?? facts.prizes.find((prize) => cards.some((card) => !finishOf(card, prize)));

// Returns the words, and whether they are good news.
function latestNews(squares) {
  const words = byId("news").dataset;
  const withFinish = (standing) => facts.prizes.filter((prize) => cards.some((card) => finishOf(card, prize) === standing));
  const { refused } = squares.find((each) => each.refused) ?? {};
  if (isClaiming) return [words.sending, false];
  if (raffle?.cards.some((number) => byId("cards").dataset.own.split(" ").includes(`${number}`))) return [`${words.yours} ${raffle.prize}`, true];
  if (met && !sheet.closed) return [`${met.name ? `${met.name} · ` : ""}${words.met}`, true];
  if (answer && !answer.won) return [answer.message, false];
  if (refused) return [facts.refusals[refused.reason] ?? refused.message, false];
  if (squares.some(({ saved }) => saved.sent_back)) return [words.sentBack, false];
  if (!sheet.closed && facts.prizes.some(isToClaim)) return [words.ready, true];
  if (raffle) return [`${words.raffle} ${[raffle.prize, raffle.winners.join(", ")].filter(Boolean).join(" · ")}`, true];
  if (withFinish("waiting").length) return [words.waiting, true];
  const counted = withFinish("counts").map((prize) => prize.title);
  return [counted.length ? `${words.counts} ${counted.join(", ")}` : "", true];
}

function listProofs(squares) {
  const words = byId("proofs").dataset;
  const items = squares.flatMap(({ square, unsent, saved }) => {
    const { note, person, photo } = { ...saved, ...unsent };
    const said = [saved.sent_back && words.sentBack, saved.sent_back && saved.word, note, person, photo && words.photo].filter(Boolean);
    if (!said.length) return [];
    const item = make("li");
    item.append(make("strong", { textContent: titleOf(square), dir: "auto" }), make("span", { textContent: said.join(" · "), dir: "auto" }));
    if (unsent) item.append(make("span", { className: "help", textContent: sheet.closed ? words.late : words.unsent }));
    else if (typeof photo === "string") item.append(make("img", { src: `${here}/photos/${photo}`, alt: "", className: "thumbnail" }));
    return [item];
  });
  const list = byId("proofs");
  if (items.map((item) => item.outerHTML).join("") !== list.innerHTML) list.replaceChildren(...items);
}

function showPrize() {
  const prize = nextPrize();
  const { picture, title } = prize ?? facts.prizes[facts.prizes.length - 1];
  const dots = make("span", { className: "dots" });
  for (const row of picture) dots.appendChild(make("span")).append(...[...row].map((mark) => make("i", { className: mark === "1" ? "on" : "" })));
  byId("prize").firstElementChild.replaceChildren(dots, make("bdi", { textContent: title }));
  byId("bingo").querySelector(".primary").disabled = !prize || Boolean(sheet.closed);
}

let awaitsPhoto = false;
let waitsForPhoto = 0;

// A photo can be shown once a worker has prepared it.
async function awaitPhoto() {
  awaitsPhoto = true;
  await sleep(PHOTO_PREPARED_MILLISECONDS * 2 ** Math.min(waitsForPhoto++, 6) * (1 + Math.random()));
  await fetchSheet();
  awaitsPhoto = false;
  show();
}

function show() {
  const squares = everySquare();
  for (const { square, isTicked, isSaved, refused, saved } of squares) {
    square.setAttribute("aria-pressed", sheet.closed ? isSaved : isTicked);
    square.toggleAttribute("data-fault", Boolean(refused || saved.sent_back));
  }
  const [words, isGood] = latestNews(squares);
  if (words !== byId("news").textContent) byId("news").textContent = words;
  Object.assign(byId("news"), { className: `notice ${isGood ? "success" : "warning"}`, hidden: !words });
  const lost = cards.some((card) => card.hasUnsent()) ? byId("closed").dataset.unsent : "";
  Object.assign(byId("closed"), { textContent: `${sheet.closed} ${lost}`, hidden: !sheet.closed });
  byId("closes").hidden = !sheet.closes || Boolean(sheet.closed);
  byId("closes").lastElementChild.textContent = sheet.closes;
  showPrize();
  listProofs(squares);
  const isSafe = cards.every((card) => card.isSafe());
  const offline = byId("offline").dataset;
  byId("offline").textContent = `${isSafe ? offline.safe : offline.unsafe} ${sheet.closes ? offline.closes : ""}`;
  if (!squares.some(({ saved }) => saved.photo === true)) waitsForPhoto = 0;
  else if (!awaitsPhoto) awaitPhoto();
}

let changeTimer;

function takeSheet(fresh, answers = []) {
  const isTakenBack = (card) => facts.prizes.some((prize) => finishOf(card, prize) && hasPattern(card, prize) && !fresh.cards[card.number].finishes[prize.pattern]);
  const isSentBack = (card) => Object.values(fresh.cards[card.number].proofs).some((proof) => proof.sent_back);
  if (cards.some((card) => isTakenBack(card) && !isSentBack(card))) answer = { message: byId("news").dataset.takenBack };
  sheet = fresh;
  for (const [index, card] of cards.entries()) card.learn(sheet.cards[card.number], sheet.closed, answers[index]);
  clearTimeout(changeTimer);
  // A hall must not all ask as play opens. In between, another device may have ticked.
  const spread = 1 + (state?.spread ?? 0);
  const seconds = Math.min((sheet.changes_in ?? Infinity) + spread * Math.random(), (60 + 20 * spread) * (0.5 + Math.random()));
  changeTimer = setTimeout(() => document.hidden || fetchSheet(), 1000 * seconds);
}

let sheetsAsked = 0;

async function fetchSheet() {
  const own = ++sheetsAsked;
  for (let failures = 0; own === sheetsAsked; failures++) {
    await Promise.all(cards.map((card) => card.flush()));
    const answers = cards.map((card) => card.answers());
    const response = await askPatiently(`${here}/sheet`).catch(() => null);
    if (response?.status === 404) return leave();
    const fresh = response?.ok && (await response.json().catch(() => null));
    if (fresh && own === sheetsAsked) return cards.every((card) => card.number in fresh.cards) ? takeSheet(fresh, answers) : leave();
    if (!fresh) await sleep(backOff(failures));
  }
}

const inTurn = () => sleep(1000 * (state?.spread ?? 0) * Math.random());
let isLeaving = false;

// The whole page says what has changed. Unsent ticks wait on the phone.
function leave() {
  if (!isLeaving) Promise.all([inTurn(), ...cards.map((card) => card.flush())]).then(() => location.reload());
  isLeaving = true;
}

function hear(told) {
  const [before, { round, attempt, deal }] = [state, byId("cards").dataset];
  state = told.gone || told.waiting ? state : told;
  if (`${told.round} ${told.attempt} ${told.deal}` !== `${round} ${attempt} ${deal}`) return leave();
  const touches = told.touches - (before ?? facts).touches;
  const isOurs = touches > told.touched.length || told.touched.slice(0, Math.max(touches, 0)).some((card) => card in sheet.cards);
  const hasOtherHours = ["ended", "opens_at", "closes_at"].some((name) => told[name] !== (before ?? facts)[name]);
  if (isOurs || hasOtherHours) {
    answer = undefined;
    inTurn().then(fetchSheet);
  }
  if (JSON.stringify(told.raffle) === JSON.stringify(before?.raffle)) return;
  raffle = undefined;
  show();
  sleep(before ? RAFFLE_MILLISECONDS : 0).then(() => {
    raffle = state.raffle;
    show();
  });
}

function mayClear(card, index) {
  const lost = facts.prizes.filter((prize) => finishOf(card, prize) && hasPattern(card, prize) && !hasPattern(card, prize, index));
  return !lost.length || confirm(`${byId("news").dataset.undoes} ${lost.map((prize) => prize.title).join(", ")}`);
}

function tap(card, index) {
  const { isTicked, refused, saved } = card.squareAt(index);
  const [person, isClosed] = [met?.code, Boolean(sheet.closed)];
  [met, answer] = [];
  if (person && !isTicked && !isClosed) return card.set(index, { on: true, person });
  if (isClosed && !(saved.note || saved.photo || saved.person)) return byId("closed").scrollIntoView();
  if (facts.proof !== "none" || refused || saved.sent_back) {
    editSquare(card, index, facts, { title: titleOf(card.squares[index]), closed: sheet.closed, mayClear });
    if (person && !isClosed) byId("person").value = person;
    return show();
  }
  if (!isClosed && (!isTicked || mayClear(card, index))) card.set(index, { on: !isTicked });
}

let lastBroken;

// A finish may have rested on a square that was cleared.
function checkFinishes() {
  const isBroken = (card) => facts.prizes.some((prize) => finishOf(card, prize) && !hasPattern(card, prize));
  const broken = cards.filter(isBroken).map((card) => card.number).join();
  if (broken && broken !== lastBroken) fetchSheet();
  lastBroken = broken;
}

// A claim follows the ticks, and is sent until it gets through. The server counts a repeat once.
async function sendClaim(event) {
  event.preventDefault();
  if (isClaiming) return;
  isClaiming = true;
  const body = new URLSearchParams({ prize: nextPrize().key });
  show();
  for (let failures = 0; isClaiming; failures++) {
    await Promise.all(cards.map((card) => card.flush()));
    const isSent = sheet.closed || !cards.some((card) => card.hasUnsent());
    const response = isSent ? await askPatiently(`${here}/bingo`, { method: "POST", body }).catch(() => null) : null;
    if (response?.status === 404) leave();
    answer = await response?.json().catch(() => null);
    if (answer?.message) break;
    await sleep(backOff(failures));
  }
  await fetchSheet();
  isClaiming = false;
  show();
}

async function mailLink(event) {
  event.preventDefault();
  const form = event.target;
  form.querySelector("button").disabled = true;
  const response = await askPatiently(form.action, { method: "POST", body: new URLSearchParams({ email: byId("email").value }) }).catch(() => null);
  const words = response?.ok ? form.dataset.sent : ((await response?.json().catch(() => null))?.message ?? form.dataset.unsent);
  Object.assign(byId("mailed"), { textContent: words, className: `notice ${response?.ok ? "success" : "error"}`, hidden: false });
  form.querySelector("button").disabled = false;
}

function takeScannedCode() {
  const scanned = new URLSearchParams(location.hash.slice(1));
  if (!(byId("person") && scanned.has("met"))) return;
  history.replaceState(null, "", here);
  const isOwn = cards.some(({ face }) => face.dataset.card.endsWith(`-${scanned.get("met")}`));
  met = isOwn ? undefined : { code: scanned.get("met"), name: scanned.get("name") };
  answer = isOwn ? { message: facts.refusals.person_is_you } : undefined;
  show();
}

function fit() {
  fitTitle();
  fitSquares();
}

function start() {
  facts = JSON.parse(byId("facts").textContent);
  sheet = facts.sheet;
  const isCopy = "isCopy" in document.documentElement.dataset;
  if (!isCopy) keepOfflineCopy(byId("keep").dataset.worker);
  const heard = () => {
    show();
    checkFinishes();
  };
  cards = [...document.querySelectorAll(".face")].map((face) => keepTicks(face, here, { heard, closed: () => inTurn().then(fetchSheet) }));
  // What the phone has stored is newer than a copy of the page.
  takeSheet(sheet, isCopy ? cards.map(() => -1) : []);
  if (isCopy) fetchSheet();
  addEventListener("online", () => inTurn().then(fetchSheet));
  for (const { card, square, index } of everySquare()) square.addEventListener("click", () => tap(card, index));
  byId("bingo").addEventListener("submit", sendClaim);
  byId("mail")?.addEventListener("submit", mailLink);
  byId("show-code")?.addEventListener("click", () => openSheet(byId("code"), byId("code").querySelector("button")));
  addEventListener("hashchange", takeScannedCode);
  addEventListener("resize", fit);
  document.fonts.addEventListener("loadingdone", fit);
  // Another device may have ticked meanwhile, and a hidden page's timers are held up.
  document.addEventListener("visibilitychange", () => document.hidden || fetchSheet());
  takeScannedCode();
  wearLook();
  fit();
  follow({ hear, showConnection: (isUp) => byId("offline").toggleAttribute("hidden", isUp) });
}

// The first change comes as soon as the page is parsed. DOMContentLoaded also waits for site.js.
document.addEventListener("readystatechange", start, { once: true });
