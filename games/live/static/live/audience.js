// The audience's screen follows the game, and has no controls.

const POLL_MILLISECONDS = 400;
const PATIENCE_MILLISECONDS = 5000;

function fit() {
  fitTitle();
  fitText();
}

function dress() {
  wearLook();
  fit();
}

async function follow() {
  const patience = new AbortController();
  setTimeout(() => patience.abort(), PATIENCE_MILLISECONDS);
  try {
    const { version } = document.getElementById("current").dataset;
    const response = await fetch(`${location.pathname}?version=${version}`, { signal: patience.signal });
    if (response.status === 404) location.reload();
    if (!response.ok) throw new Error(response.statusText);
    const update = new DOMParser().parseFromString(await response.text(), "text/html");
    document.getElementById("offline").hidden = true;
    for (const part of update.querySelectorAll("[data-part]")) document.getElementById(part.id).replaceWith(part);
    if (response.status === 200) dress();
  } catch {
    document.getElementById("offline").hidden = false;
  }
  setTimeout(follow, POLL_MILLISECONDS);
}

addEventListener("resize", fit);
document.fonts.addEventListener("loadingdone", fit);
dress();
follow();
stayAwake();
