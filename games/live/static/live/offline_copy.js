// Keeps the page as it came, so that a reload with no signal still shows the card.

// Its scripts and styles are in the browser's own cache. Only a secure site may keep a copy.
// biome-ignore lint/correctness/noUnusedVariables: It is joined with ticking.js, which calls it.
function keepOfflineCopy(workerAddress) {
  const page = document.documentElement.cloneNode(true);
  page.dataset.isCopy = "";
  const copy = new Response(`<!doctype html>${page.outerHTML}`, { headers: { "Content-Type": "text/html; charset=utf-8" } });
  window.caches?.open("cards").then((copies) => copies.put(location.pathname, copy)).catch(() => {});
  navigator.serviceWorker?.register(workerAddress, { scope: location.pathname }).catch(() => {});
}
