// Small conveniences that any page may use. Every form works without them.

// biome-ignore lint/correctness/noUnusedVariables: The pages' own scripts call it.
function onEachChange(form, update) {
  form.addEventListener("input", update);
  // Also after Back, which restores what was typed without an input event.
  addEventListener("pageshow", update);
  update();
}

// The content security policy allows no style attributes in the page itself.
function applyColours() {
  for (const element of document.querySelectorAll("[data-colour^='#']")) {
    element.style.setProperty("--round", element.dataset.colour);
  }
}
applyColours();

// A form that comes back with a fault opens at the fault.
const fault = document.querySelector("form .problem");
if (fault) {
  for (const fold of fault.closest("form").querySelectorAll("details")) fold.open = Boolean(fold.querySelector(".problem"));
  fault.closest(".field")?.querySelector("input, select, textarea")?.focus();
}

// An address that names something folded away opens it.
function unfoldTarget() {
  const target = location.hash ? document.getElementById(location.hash.slice(1)) : null;
  for (let fold = target?.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
}
addEventListener("hashchange", unfoldTarget);
unfoldTarget();

// A refusal is about what the form held then. A lone one may be mended in any field.
document.addEventListener("input", ({ target }) => {
  const refusals = target.form?.querySelectorAll(".problem, .error[role=alert]") ?? [];
  for (const refusal of refusals) {
    const field = refusal.closest(".field");
    if (refusals.length > 1 && field && !field.contains(target)) continue;
    for (const input of field?.querySelectorAll("[aria-invalid]") ?? []) input.removeAttribute("aria-invalid");
    refusal.remove();
  }
});

document.addEventListener("click", async (event) => {
  if (!event.target.closest(".switcher")) document.querySelector(".switcher")?.removeAttribute("open");
  const button = event.target.closest("button");
  if (button?.dataset.confirm && !confirm(button.dataset.confirm)) event.preventDefault();
  if (button?.dataset.copy) {
    const input = document.getElementById(button.dataset.copy);
    input.select();
    // The clipboard is offered to secure pages only; elsewhere the link is left selected.
    if (!navigator.clipboard) return;
    await navigator.clipboard.writeText(input.value);
    button.textContent = button.dataset.done;
  }
});

// A slow form says that it is working, and cannot be sent twice.
document.addEventListener("submit", ({ target: form, submitter: button }) => {
  if (!form.dataset.busy || !button) return;
  const label = button.textContent;
  // A button that is disabled at once is left out of what the form sends.
  setTimeout(() => Object.assign(button, { textContent: form.dataset.busy, disabled: true }));
  addEventListener("pageshow", () => Object.assign(button, { textContent: label, disabled: false }), { once: true });
});

// A browser lets go of the lock whenever the page is hidden, and offers it only to secure pages.
// biome-ignore lint/correctness/noUnusedVariables: The screens of a game call it.
function stayAwake() {
  // Old browsers do without wakeLock, and their screens dim as usual.
  const ask = () => document.hidden || navigator.wakeLock?.request("screen").catch(() => {});
  document.addEventListener("visibilitychange", ask);
  addEventListener("click", ask, { once: true });
  ask();
}
