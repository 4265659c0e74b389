// Small conveniences. Every form works without them.

function onEachChange(formId, update) {
  const form = document.getElementById(formId);
  if (!form) return;
  form.addEventListener("input", () => update(form));
  // Also after Back, which restores what was typed without an input event.
  addEventListener("pageshow", () => update(form));
  update(form);
}

onEachChange("order-form", (form) => {
  const button = form.querySelector("[data-many]");
  const count = Number(form.elements.cards.value);
  const { none, one, many } = button.dataset;
  if (!Number.isInteger(count) || count < 1) button.textContent = none;
  else if (count === 1) button.textContent = one;
  else button.textContent = many.replace("#", count.toLocaleString(document.documentElement.lang));
});

onEachChange("game-form", (form) => {
  const { game, grid, free } = form.elements;
  for (const part of form.querySelectorAll("[data-games]")) {
    part.hidden = !part.dataset.games.split(" ").includes(game.value);
  }
  free.disabled = grid.value === "4" && !grid[0].closest("[hidden]");

  const allowed = JSON.parse(document.getElementById("per-page-by-game").textContent)[game.value];
  for (const option of form.elements.per_page.options) {
    option.disabled = option.hidden = option.value !== "" && !allowed?.includes(Number(option.value));
    if (option.disabled && option.selected) form.elements.per_page.value = "";
  }
  form.elements.per_page.options[0].textContent = form.dataset.usual.replace("#", allowed?.[0] ?? "");
});

onEachChange("list-form", (form) => {
  const chosen = form.elements.file.files.length > 0;
  form.elements.text.readOnly = chosen;
  form.elements["drop-file"].hidden = !chosen;
});

// A file is a fresh start: choices about the text or file before it would misread this one.
document.getElementById("id_file")?.addEventListener("input", ({ target: { form, files } }) => {
  for (const select of form.querySelectorAll("#reading-choices select")) select.value = "";
  const { separator } = form.elements;
  separator.value = (!files.length && separator.querySelector("[selected]")?.value) || "auto";
});

document.getElementById("drop-file")?.addEventListener("click", ({ target: { form } }) => {
  form.elements.file.value = "";
  form.elements.file.dispatchEvent(new Event("input", { bubbles: true }));
});

// A colour picker cannot be blank, so it only writes into the text field that is sent.
document.addEventListener("input", (event) => {
  if (event.target.type === "color") event.target.nextElementSibling.value = event.target.value;
}, { capture: true });

document.addEventListener("click", async (event) => {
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
