// Keeps a card's ticks, with their proof, on the phone until the server has them.

const MOST_TICKS_A_REQUEST = 10;
const PHOTO_PATIENCE_MILLISECONDS = 90_000;

// `heard` is told of every change, and `closed` when the server takes no ticks.
// biome-ignore lint/correctness/noUnusedVariables: It is joined with ticking.js, which calls it.
function keepTicks(face, address, { heard, closed }) {
  const squares = [...face.querySelectorAll("button")];
  const { card, key } = face.dataset;
  const name = `ticks ${card} ${key}`;
  // Each of the last two has, by square, what was entered: on, note, person and a photo's id.
  const kept = { marks: [], proofs: {}, unsent: {}, refused: {} };
  let timer;
  let failures = 0;
  let exchanging;
  let answers = 0;
  let isOpen = true;
  let isStored = true;

  // Scanning a code opens another tab, and each must see what the other has not yet sent.
  function recall() {
    try {
      if (isStored) Object.assign(kept, { unsent: {}, refused: {} }, JSON.parse(localStorage.getItem(name)));
    } catch {
      isStored = false;
    }
  }

  function keep() {
    try {
      localStorage.setItem(name, JSON.stringify(kept));
      isStored = true;
    } catch {
      // Storage is full or switched off, so what is unsent lasts only as long as the page.
      isStored = false;
    }
    heard();
  }

  async function photoRequest(index, { photo, note }) {
    const stored = await photoStore.load(photo);
    // The server says what a square lacks whose photo the browser has thrown away.
    const bytes = stored && Uint8Array.from(atob(stored.split(",")[1]), (each) => each.charCodeAt(0));
    const cell = squares[index].parentElement;
    const [number, attempt] = key.split("-");
    const fields = { card: number, attempt, row: cell.parentElement.sectionRowIndex, column: cell.cellIndex, note: note ?? "" };
    const body = new FormData();
    for (const [field, value] of Object.entries(fields)) body.set(field, value);
    if (bytes) body.set("photo", new Blob([bytes], { type: "image/jpeg" }), "photo.jpg");
    return askPatiently(`${address}/mark`, { method: "POST", body }, PHOTO_PATIENCE_MILLISECONDS);
  }

  function ticksRequest(sent) {
    const those = (on) => sent.filter(([, tick]) => tick.on === on).map(([index]) => index);
    const body = new URLSearchParams({ card: key, on: those(true), off: those(false) });
    for (const [index, tick] of sent) {
      for (const part of ["note", "was", "person"].filter((each) => tick[each] !== undefined)) body.set(`${part}-${index}`, tick[part]);
    }
    return askPatiently(`${address}/marks`, { method: "POST", body, keepalive: true });
  }

  // Plain ticks go first, since a photo can take long. Cleared squares lead, to free their signers.
  async function sendSome() {
    const all = Object.entries(kept.unsent).sort(([, a], [, b]) => a.on - b.on);
    const plain = all.filter(([, tick]) => !tick.photo).slice(0, MOST_TICKS_A_REQUEST);
    const isPhoto = all.length && !plain.length;
    const sent = isPhoto ? all.slice(0, 1) : plain;
    const response = await (isPhoto ? photoRequest(...sent[0]) : ticksRequest(sent));
    const told = await response.json();
    if (response.status === 404 || told.code === "closed") {
      isOpen = false;
      return closed();
    }
    const isRefused = isPhoto && (response.status === 422 || ["over_quota", "over_limit"].includes(told.code));
    if (!(response.ok || isRefused)) throw new Error(response.statusText);
    recall();
    answers++;
    if (!isPhoto) Object.assign(kept, { marks: told.marks, proofs: told.proofs });
    for (const [index, tick] of sent) {
      if (kept.unsent[index] && !isRefused && !told.refused?.[index]) kept.unsent[index].was = tick.note ?? "";
      if (kept.unsent[index]?.id !== tick.id) continue;
      delete kept.unsent[index];
      if (isRefused || told.refused?.[index]) kept.refused[index] = { ...tick, reason: told.reason ?? told.refused?.[index], message: told.message };
      else if (isPhoto) {
        photoStore.discard(tick.photo);
        kept.marks.push(Number(index));
        kept.proofs[index] = { note: tick.note, photo: true };
      }
    }
    keep();
  }

  const hasUnsent = () => Object.keys(kept.unsent).length > 0;

  // Requests go one at a time, since a slow one that arrived last would undo a later tap.
  function exchange() {
    timer = void clearTimeout(timer);
    exchanging ??= (async () => {
      try {
        do await sendSome();
        while (isOpen && hasUnsent());
        failures = 0;
      } catch {
        timer = setTimeout(exchange, backOff(failures++));
      }
      exchanging = undefined;
    })();
    return exchanging;
  }

  addEventListener("storage", (event) => {
    if (event.key !== name) return;
    recall();
    heard();
  });
  addEventListener("online", () => isOpen && hasUnsent() && exchange());
  document.addEventListener("visibilitychange", () => document.hidden && isOpen && hasUnsent() && exchange());
  recall();

  return {
    face,
    squares,
    number: Number.parseInt(card, 10),
    hasUnsent,
    isSafe: () => !hasUnsent() || (isStored && photoStore.isAllStored()),
    flush: () => (isOpen && hasUnsent() ? exchange() : exchanging),
    // Says how the square stands, with what has been entered for it and not yet accepted.
    squareAt(index) {
      const [unsent, refused, proof] = [kept.unsent[index], kept.refused[index], kept.proofs[index]];
      const saved = unsent && !unsent.on ? {} : (proof ?? {});
      const isSaved = kept.marks.includes(index);
      return { isTicked: unsent ? unsent.on : isSaved, isSaved, unsent, refused, saved: unsent ? { ...saved, sent_back: false } : saved };
    },
    set(index, tick) {
      recall();
      const earlierPhoto = (kept.unsent[index] ?? kept.refused[index])?.photo;
      const waitingPhoto = tick.on && !tick.photo && earlierPhoto;
      if (!waitingPhoto) photoStore.discard(earlierPhoto);
      kept.unsent[index] = { ...(waitingPhoto && { photo: waitingPhoto }), ...tick, id: Math.random() };
      delete kept.refused[index];
      keep();
      // A whole hall may tap at once, so bare ticks are spread out.
      if (Object.keys(tick).length > 1) exchange();
      else timer ??= setTimeout(exchange, 500 + 3000 * Math.random());
    },
    answers: () => answers,
    learn({ marks, proofs }, isClosed, answersThen = answers) {
      recall();
      // An answer that has come since this was asked for is newer.
      if (answersThen === answers) Object.assign(kept, { marks, proofs });
      isOpen = !isClosed;
      keep();
      if (isOpen && hasUnsent()) exchange();
    },
  };
}
