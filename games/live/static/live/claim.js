// A timer may be calling on another screen, and the room must not play on during a claim.
const pausing = document.getElementById("pause");
askPatiently(pausing.action, { method: "POST", body: new URLSearchParams(new FormData(pausing)) }).catch(() => {});

// An award is sent until it gets through. The server counts a repeat once.
let isAwarding = false;
document.querySelector(".awarding")?.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (isAwarding) return;
  isAwarding = true;
  const form = event.target;
  const body = new URLSearchParams(new FormData(form, event.submitter));
  for (let failures = 0; isAwarding; failures++) {
    const response = await askPatiently(form.action, { method: "POST", body }).catch(() => null);
    if (response?.status === 404) return location.reload();
    const html = response?.ok && (await response.text().catch(() => null));
    const problem = html ? new DOMParser().parseFromString(html, "text/html").querySelector("#controls .problem, #said [data-kind=error]")?.textContent : form.dataset.unsent;
    if (!problem) return location.assign(form.action);
    refuseIn(form, problem);
    if (html) isAwarding = false;
    else await sleep(backOff(failures));
  }
});

fitWords();
document.fonts.addEventListener("loadingdone", fitWords);
