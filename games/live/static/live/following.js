// Phones and screens follow the game by a stream, or by asking where a proxy holds streams back.
// The server repeats itself every 15 seconds, so a longer silence means that the line is dead.
const SILENCE_MILLISECONDS = 35_000;
const FIRST_WORD_MILLISECONDS = 3000;
const ASK_EVERY_MILLISECONDS = 1500;
const STREAM_AGAIN_MILLISECONDS = 120_000;
const REQUEST_PATIENCE_MILLISECONDS = 8000;

// biome-ignore lint/correctness/noUnusedVariables: The pages' own scripts call it.
const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

// Each failure doubles the wait, and no two phones wait alike.
function backOff(failures) {
  return Math.min(1000 * 2 ** failures, 7000) * (0.5 + Math.random());
}

// Safari has AbortSignal.timeout only from version 16.
function askPatiently(address, options, milliseconds = REQUEST_PATIENCE_MILLISECONDS) {
  const patience = new AbortController();
  setTimeout(() => patience.abort(), milliseconds);
  return fetch(address, { ...options, headers: { "X-Requested-With": "fetch" }, signal: patience.signal });
}

// A browser has six connections for a site, so a hidden page gives up its stream.
// biome-ignore lint/correctness/noUnusedVariables: The pages' own scripts call it.
function follow({ hear, showConnection, goesOnWhileHidden }) {
  let stream;
  let timer;
  let warning;
  let failures = 0;
  let asksUntil = 0;
  // An answer that comes after we have begun anew may be out of date.
  let turn = 0;

  const next = (step, milliseconds) => {
    clearTimeout(timer);
    timer = setTimeout(step, milliseconds);
  };
  const closeStream = () => {
    stream?.close();
    stream = undefined;
    turn++;
  };
  // A short gap is not worth a warning.
  const warnSoon = (milliseconds) => {
    warning ??= setTimeout(() => showConnection(false), milliseconds);
  };
  const heard = (message) => {
    failures = 0;
    warning = void clearTimeout(warning);
    showConnection(true);
    hear(message);
  };
  const failed = () => {
    closeStream();
    warnSoon(FIRST_WORD_MILLISECONDS);
    next(begin, backOff(failures++));
  };

  async function ask() {
    const own = turn;
    const response = await askPatiently(`${location.pathname}/state`).catch(() => null);
    const message = response?.status === 404 ? { gone: true } : response?.ok && (await response.json().catch(() => null));
    if (own !== turn) return;
    if (!message) return failed();
    // The site answers, and the stream is still silent.
    if (stream) asksUntil = Date.now() + STREAM_AGAIN_MILLISECONDS;
    closeStream();
    next(begin, ASK_EVERY_MILLISECONDS * (0.5 + Math.random()));
    heard(message);
  }

  function begin() {
    closeStream();
    clearTimeout(timer);
    if (document.hidden && !goesOnWhileHidden) return;
    if (document.hidden || Date.now() < asksUntil) return ask();
    stream = new EventSource(`${location.pathname}/live`);
    warnSoon(2 * FIRST_WORD_MILLISECONDS);
    next(ask, FIRST_WORD_MILLISECONDS);
    stream.addEventListener("message", ({ data }) => {
      turn++;
      next(begin, SILENCE_MILLISECONDS);
      heard(JSON.parse(data));
    });
    stream.addEventListener("error", () => {
      // A browser gives up on any answer but 200, and does not say which it was.
      if (stream.readyState !== EventSource.CLOSED) return failed();
      closeStream();
      next(ask, 0);
    });
  }

  // iOS drops a stream in the background without a word.
  document.addEventListener("visibilitychange", begin);
  addEventListener("pageshow", ({ persisted }) => persisted && begin());
  addEventListener("online", begin);
  addEventListener("offline", () => {
    // A message that was on its way must not take the warning back.
    failed();
    showConnection(false);
  });
  begin();
}
