// Sends one sale or void at a time until the site answers, also across a reload.

const KEPT = `door ${location.pathname}`;
let attempt = 0;

// A private window may refuse to store anything. The page then only forgets on a reload.
function keep(request) {
  try {
    if (request) sessionStorage.setItem(KEPT, JSON.stringify(request));
    else sessionStorage.removeItem(KEPT);
  } catch {}
}

export function unanswered() {
  try {
    return JSON.parse(sessionStorage.getItem(KEPT));
  } catch {
    return null;
  }
}

// It may have arrived, so its key is kept for when the seller enters it again.
export function giveUp() {
  attempt++;
  keep({ ...unanswered(), isGivenUp: true });
}

async function ask(request) {
  const response = await askPatiently(location.pathname, { method: "POST", body: new URLSearchParams(request.fields) });
  if (response.status >= 500 || response.status === 429) return null;
  const text = await response.text();
  if (response.headers.get("Content-Type").includes("json")) return JSON.parse(text);
  if (response.status === 404) return { isRevoked: true };
  // The seller's name is wanted again, and the request is sent once they have given it.
  if (response.status === 401) return { needsReload: true };
  // A wifi's own sign-in page can answer in the site's place.
  const update = new DOMParser().parseFromString(text, "text/html");
  return update.getElementById("shown") && { update };
}

// Resolves to the answer, or to null once the seller has given up.
export async function deliver(request, onDelay) {
  const mine = ++attempt;
  keep(request);
  for (let failures = 0; ; failures++) {
    const answer = await ask(request).catch(() => null);
    if (mine !== attempt) return null;
    if (answer) {
      if (!answer.needsReload) keep(null);
      return answer;
    }
    onDelay();
    await sleep(backOff(failures));
    if (mine !== attempt) return null;
  }
}
