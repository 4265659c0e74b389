import { pastedRows, rowEditor } from "./row_editor.js";

const form = document.getElementById("list-form");
const { file, text, rows, separator } = form.elements;
const byId = (id) => document.getElementById(id);
const editor = rowEditor(byId("row-editor"), rows);

onEachChange(form, () => {
  const hasFile = file.files.length > 0;
  byId("typed").hidden = hasFile;
  byId("drop-file").hidden = !hasFile;
  byId("text-editor").hidden = Boolean(rows.value);
  separator.closest(".field").hidden = Boolean(rows.value) && !hasFile;
  form.elements.name.placeholder = hasFile ? file.files[0].name.replace(/\.[^.]*$/, "") : "";
  editor.draw();
});

function forgetChoices(...kept) {
  for (const field of byId("reading-options").children) {
    if (!kept.includes(field.name)) field.value = "";
  }
}

// Choices about one table would misread the next.
file.addEventListener("input", () => {
  separator.value = "";
  forgetChoices();
});
separator.addEventListener("input", () => forgetChoices("sheet", "encoding"));
text.addEventListener("input", () => text.value.trim() || forgetChoices());

byId("drop-file").addEventListener("click", () => {
  file.value = "";
  file.dispatchEvent(new Event("input", { bubbles: true }));
});

byId("table").addEventListener("input", ({ target }) => {
  const name = target.dataset.sets;
  if (name === "sheet") forgetChoices();
  if (name === "each_column") forgetChoices("sheet", "encoding", "header");
  const menus = [...form.querySelectorAll("[data-sets=roles]")];
  const roles = menus.map((menu) => `${menu.dataset.column}:${menu.value}`).join(" ");
  const own = target.type === "checkbox" ? target.checked : target.value;
  form.elements[name].value = name === "roles" ? roles : own;
});

function switchToRows(added = []) {
  const lines = text.value.split("\n").filter((line) => line.trim());
  editor.open([...lines.map((line) => line.split("\t")), ...added]);
}

// A saved list's text is taken exactly as typed, which would merge the cells of a pasted row.
if (byId("use-rows")) {
  byId("use-rows").addEventListener("click", () => switchToRows());
  text.addEventListener("paste", (event) => {
    const pasted = pastedRows(event);
    if (!pasted.some((row) => row.filter(Boolean).length > 1)) return;
    if (pasted.some((row) => row.length > 3)) {
      // The table's menus then choose among the columns.
      separator.value = "tab";
      return;
    }
    event.preventDefault();
    text.setRangeText("");
    switchToRows(pasted);
  });
}
