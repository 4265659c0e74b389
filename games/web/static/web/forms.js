// Tells the server which showing of a page a form comes from, and keeps what was typed across a sign-in.

// A sign-in in any tab replaces the token.
function currentToken() {
  return document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1] ?? document.querySelector("[name=csrfmiddlewaretoken]")?.value;
}

{
  // The server writes times in this zone.
  const secure = location.protocol === "https:" ? "; Secure" : "";
  // biome-ignore lint/suspicious/noDocumentCookie: The Cookie Store needs HTTPS and a recent browser.
  document.cookie = `zone=${Intl.DateTimeFormat().resolvedOptions().timeZone}; Path=/; Max-Age=31536000; SameSite=Lax${secure}`;

  const { account, space } = document.body.dataset;
  const arrival = performance.getEntriesByType("navigation")[0]?.type;
  const here = location.pathname + location.search;
  const valueIn = (name) => document.querySelector(`[name=${name}]`)?.value;
  const keptForm = document.querySelector("form[data-keep]");

  // Back may fetch the page anew and fill in the old values. It is then still the same showing.
  const earlier = account && arrival === "back_forward" && history.state?.showing;
  const showing = earlier || { key: valueIn("csrfmiddlewaretoken"), version: valueIn("version") };
  if (account) history.replaceState({ ...history.state, showing }, "");

  // Two presses in one visit are a double click. After Back, a press is meant.
  let visit = Math.random();
  addEventListener("pagehide", () => {
    visit = Math.random();
  });

  const hidden = (name, value) => Object.assign(document.createElement("input"), { type: "hidden", name, value });

  const label = (form) => {
    const labels = { csrfmiddlewaretoken: currentToken(), form_key: showing.key, visit, from_page: here };
    // Another tab may have gone to another workspace since this page was shown.
    if (space && !form.querySelector("[name=space]")) labels.space = space;
    if (form.elements.version) labels.version = showing.version;
    for (const [name, value] of Object.entries(labels)) {
      (form.querySelector(`[name=${name}]`) ?? form.appendChild(hidden(name))).value = value;
    }
  };

  const store = (draft) => {
    try {
      sessionStorage.removeItem("draft");
      if (draft) sessionStorage.setItem("draft", JSON.stringify(draft));
    } catch {
      // Storage is full or switched off. Back still brings the typed text.
    }
  };
  const stored = () => {
    try {
      return JSON.parse(sessionStorage.getItem("draft"));
    } catch {
      return null;
    }
  };
  const keepDraft = () => {
    label(keptForm);
    const fields = [...new FormData(keptForm)].filter(([, value]) => typeof value === "string");
    store({ account, page: here, fields });
  };

  document.addEventListener("submit", ({ target: form }) => {
    if (form.method === "post") label(form);
    if (form === keptForm) keepDraft();
  });
  document.addEventListener("click", ({ target }) => {
    if (keptForm && target.closest("[data-keeps-draft]")) keepDraft();
  });
  document.addEventListener("htmx:configRequest", ({ detail }) => {
    if (space) detail.headers["Bingo-Team"] = space;
    if (detail.verb === "post") detail.parameters.csrfmiddlewaretoken = currentToken();
  });

  // A draft waits only if the page after it is signed out. The server then draws the form from it.
  const draft = stored();
  if (draft && !account) {
    store({ ...draft, waits: true });
    document.getElementById("draft-kept")?.removeAttribute("hidden");
  } else if (!draft?.waits || draft.account !== account) {
    store(null);
  } else if (keptForm && draft.page === here && arrival === "navigate") {
    store(null);
    const form = Object.assign(document.createElement("form"), { method: "post", enctype: "multipart/form-data" });
    const fields = draft.fields.filter(([name]) => name !== "csrfmiddlewaretoken");
    for (const field of [...fields, ["csrfmiddlewaretoken", currentToken()], ["restored", "yes"]]) form.append(hidden(...field));
    document.body.appendChild(form).submit();
  }
}
