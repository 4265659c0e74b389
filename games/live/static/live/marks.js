// A tap shows at once and is kept on the phone until the server has it, which other devices ask.

// biome-ignore lint/correctness/noUnusedVariables: It is joined with player.js, which calls it.
function keepMarks(face, address) {
  const squares = [...face.querySelectorAll("button")];
  const { card, key } = face.dataset;
  const name = `marks ${card} ${key}`;
  let kept = { marks: JSON.parse(face.dataset.marks), unsent: {} };
  let timer;
  let failures = 0;
  let isExchanging = false;

  const stored = () => {
    try {
      return JSON.parse(localStorage.getItem(name));
    } catch {
      return null;
    }
  };
  const show = () => {
    for (const [index, square] of squares.entries()) {
      square.setAttribute("aria-pressed", kept.unsent[index] ?? kept.marks.includes(index));
    }
  };
  const keep = () => {
    show();
    try {
      localStorage.setItem(name, JSON.stringify(kept));
    } catch {
      // Storage is switched off, so unsent marks last only as long as the page.
    }
  };

  // Requests go one at a time, since a slow one that arrived last would undo a later tap.
  async function exchange() {
    timer = void clearTimeout(timer);
    if (isExchanging) return;
    isExchanging = true;
    const sent = { ...kept.unsent };
    const those = (marked) => Object.keys(sent).filter((index) => sent[index] === marked);
    try {
      const body = new URLSearchParams({ card: key, on: those(true), off: those(false) });
      const response = await askPatiently(address, { method: "POST", body, keepalive: true });
      if (response.status === 404) return;
      if (!response.ok) throw new Error(response.statusText);
      kept.marks = (await response.json()).marks;
      for (const index of Object.keys(sent)) if (kept.unsent[index] === sent[index]) delete kept.unsent[index];
      failures = 0;
      keep();
    } catch {
      failures++;
    } finally {
      isExchanging = false;
    }
    soon();
  }

  // A whole hall taps at once, so the phones spread their requests out.
  function soon() {
    timer = void clearTimeout(timer);
    if (Object.keys(kept.unsent).length) timer = setTimeout(exchange, failures ? backOff(failures) : 500 + 3000 * Math.random());
  }

  for (const [index, square] of squares.entries()) {
    square.addEventListener("click", () => {
      kept.unsent[index] = square.getAttribute("aria-pressed") !== "true";
      keep();
      if (!timer) soon();
    });
  }
  addEventListener("storage", (event) => {
    if (event.key !== name) return;
    kept = stored() ?? kept;
    show();
  });
  document.addEventListener("visibilitychange", () => {
    if (face.isConnected && (!document.hidden || Object.keys(kept.unsent).length)) exchange();
  });

  const earlier = stored();
  Object.assign(kept.unsent, earlier?.unsent);
  keep();
  // The server may have written this page just before it heard of the last taps.
  if (earlier && `${earlier.marks}` !== `${kept.marks}`) exchange();
  else soon();
}
