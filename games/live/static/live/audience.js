// The audience's screen follows the game, and has no controls.
const showConnection = (isUp) => document.getElementById("offline").toggleAttribute("hidden", isUp);
let latestVersion;
let isFetching = false;

function fit() {
  fitTitle();
  fitText();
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
  for (const part of update.querySelectorAll("[data-part]")) document.getElementById(part.id).replaceWith(part);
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
    } catch {
      showConnection(false);
      await new Promise((resolve) => setTimeout(resolve, backOff(failures++)));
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
stayAwake();
