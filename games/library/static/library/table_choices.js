// A form that reads a file or a paste as a table. Its menus set hidden fields.

const byId = (id) => document.getElementById(id);

export function forgetChoices(...kept) {
  for (const field of byId("reading-options").children) {
    if (!kept.includes(field.name)) field.value = "";
  }
}

export function offerTableChoices(form) {
  const { file, text, separator, own_separator: ownSeparator } = form.elements;

  onEachChange(form, () => {
    byId("typed").hidden = file.files.length > 0;
    byId("drop-file").hidden = !file.files.length;
  });

  // Choices about one table would misread the next.
  file.addEventListener("input", () => {
    separator.value = ownSeparator.value = "";
    forgetChoices();
  });
  for (const [used, other] of [
    [separator, ownSeparator],
    [ownSeparator, separator],
  ]) {
    used.addEventListener("input", () => {
      other.value = "";
      forgetChoices("sheet", "encoding");
    });
  }
  // A paste over the first line is another table, unless it starts as this one did.
  const firstLine = () => text.value.split("\n", 1)[0];
  let replaced = null;
  text.addEventListener("beforeinput", () => {
    const isOver = text.selectionStart === 0 && text.selectionEnd >= firstLine().length;
    replaced = isOver && firstLine() ? firstLine() : null;
  });
  text.addEventListener("input", () => {
    if (!text.value.trim() || (replaced !== null && replaced !== firstLine())) forgetChoices();
    replaced = null;
  });

  byId("drop-file").addEventListener("click", () => {
    file.value = "";
    file.dispatchEvent(new Event("input", { bubbles: true }));
  });

  byId("table").addEventListener("input", ({ target }) => {
    const name = target.dataset.sets;
    if (!name) return;
    if (name === "sheet") forgetChoices();
    if (name === "each_column") forgetChoices("sheet", "encoding", "header");
    const all = [...form.querySelectorAll(`[data-sets=${name}]`)];
    const together = {
      roles: all.map((menu) => `${menu.dataset.column}:${menu.value}`),
      keep: all.filter((tick) => tick.checked).map((tick) => tick.value),
    }[name];
    const own = target.type === "checkbox" ? target.checked : target.value;
    form.elements[name].value = together ? together.join(" ") : own;
  });
}
