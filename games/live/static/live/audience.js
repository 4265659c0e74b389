// The audience's screen follows the game, and has no controls.
const showConnection = (isUp) => document.getElementById("offline").toggleAttribute("hidden", isUp);
let latestVersion;
let isFetching = false;

// Players' own ticks raise no version, so a leaderboard asks for them.
const LEADERS_EVERY_MILLISECONDS = 3000;
const { marking } = document.getElementById("current").dataset;
const sources = new Map([...document.querySelectorAll("[data-part]")].map((part) => [part.id, part.outerHTML]));

function fit() {
  fitTitle();
  if (marking !== "players") fitText();
}

function dress() {
  wearLook();
  fit();
}

async function fetchParts() {
  const response = await askPatiently(location.pathname);
  if (response.status === 404) location.reload();
  if (!response.ok) throw new Error(response.statusText);
  const update = new DOMParser().parseFromString(await response.text(), "text/html");
  if (update.getElementById("current").dataset.marking !== marking) return location.reload();
  // A part that has not changed stays, so that its animation does not begin again.
  for (const part of update.querySelectorAll("[data-part]")) {
    if (sources.get(part.id) === part.outerHTML) continue;
    sources.set(part.id, part.outerHTML);
    document.getElementById(part.id).replaceWith(part);
  }
  document.title = update.title;
  dress();
}

async function catchUp() {
  if (isFetching) return;
  isFetching = true;
  let failures = 0;
  // A database that was restored may count lower, so this asks whether it has changed.
  for (let fetched; fetched !== latestVersion && `${latestVersion}` !== document.getElementById("current").dataset.version; ) {
    try {
      const wanted = latestVersion;
      await fetchParts();
      fetched = wanted;
      showConnection(true);
      // A hall that finishes all at once must not keep the screen asking.
      if (marking === "players") await sleep(500);
    } catch {
      showConnection(false);
      await sleep(backOff(failures++));
    }
  }
  isFetching = false;
}

function hear({ gone, version }) {
  if (gone) return location.reload();
  latestVersion = version;
  catchUp();
}

addEventListener("resize", fit);
document.fonts.addEventListener("loadingdone", fit);
dress();
follow({ hear, showConnection, goesOnWhileHidden: true });
if (marking === "players") setInterval(catchUp, LEADERS_EVERY_MILLISECONDS);
stayAwake();
