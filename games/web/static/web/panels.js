// Keeps honest the panels that htmx fills: each is up to date, or says that it is not.
{
  const RETRY_MILLISECONDS = 3000;
  const refresh = (panel) => {
    const source = panel.closest("[hx-get], [hx-post]");
    if (!source?.isConnected) return;
    const verb = source.hasAttribute("hx-get") ? "get" : "post";
    // A failure is also sent as an event, which marks the panel.
    window.htmx.ajax(verb, source.getAttribute(`hx-${verb}`), { source }).catch(() => {});
  };
  const noticeIn = (panel) => panel.querySelector(":scope > .stale");
  const retries = new WeakMap();

  const markStale = ({ detail: { target: panel, xhr, boosted } }) => {
    const reason = xhr.status === 401 ? "signed-out" : boosted ? "not-done" : xhr.status ? "failed" : "offline";
    if (noticeIn(panel)?.dataset.reason !== reason) {
      noticeIn(panel)?.remove();
      panel.prepend(document.getElementById(`panel-${reason}`).content.cloneNode(true));
      noticeIn(panel).dataset.reason = reason;
    }
    clearTimeout(retries.get(panel));
    const retry = () => noticeIn(panel) && refresh(panel);
    if (reason === "offline") retries.set(panel, setTimeout(retry, RETRY_MILLISECONDS));
  };
  document.addEventListener("htmx:sendError", markStale);
  document.addEventListener("htmx:responseError", markStale);

  // A form that cannot be sent leads to the browser's page of failure, and Back does not undo that.
  const isReachable = () => fetch("/healthz", { cache: "no-store" }).then(Boolean, () => false);
  const checks = new WeakMap();
  const sendIfReachable = async (event) => {
    const { target: form, submitter: button } = event;
    // A browser that is offline still reaches a site on its own computer, so this is only a doubt.
    const inDoubt = !navigator.onLine || document.querySelector(".stale[data-reason=offline], .unsent");
    if (!inDoubt || !form.matches("[data-keep]") || checks.get(form) === "passed") return;
    event.preventDefault();
    event.stopPropagation();
    if (checks.has(form)) return;
    checks.set(form, "running");
    form.querySelector(".unsent")?.remove();
    if (await isReachable()) {
      checks.set(form, "passed");
      form.requestSubmit(button);
    } else {
      const notice = document.getElementById("form-unsent").content.firstElementChild.cloneNode(true);
      (button?.closest(".actions, .ordering, .with-button") ?? button ?? form.lastElementChild).after(notice);
      notice.scrollIntoView({ block: "nearest" });
    }
    checks.delete(form);
  };
  document.addEventListener("submit", sendIfReachable, { capture: true });

  // The sign-in may have been renewed in another tab.
  addEventListener("focus", () => {
    for (const notice of document.querySelectorAll(".stale")) refresh(notice.parentElement);
  });

  // Back and reload restore what was typed, and tell no panel that they have.
  addEventListener("pageshow", ({ persisted }) => {
    if (!persisted && performance.getEntriesByType("navigation")[0]?.type === "navigate") return;
    setTimeout(() => document.querySelectorAll("[hx-trigger*=input]").forEach(refresh));
  });

  // A panel does not repeat a refusal that the form already shows.
  document.addEventListener("htmx:afterSwap", ({ target: panel }) => {
    const shown = [...document.querySelectorAll("form [role=alert]")].filter((each) => !panel.contains(each));
    for (const notice of panel.querySelectorAll(".notice")) {
      if (shown.some((each) => each.textContent.includes(notice.textContent.trim()))) notice.remove();
    }
  });
}
