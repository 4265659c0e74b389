// Opens a player's card with no signal, from the copy that offline_copy.js keeps.

async function pageFor(request) {
  const copies = await caches.open("cards");
  const address = new URL(request.url).pathname;
  try {
    const response = await fetch(request);
    if (response.status === 404) await copies.delete(address);
    return response;
  } catch {
    return (await copies.match(address)) ?? Response.error();
  }
}

addEventListener("fetch", (event) => {
  if (event.request.mode === "navigate") event.respondWith(pageFor(event.request));
});
