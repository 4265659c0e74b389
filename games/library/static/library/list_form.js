import { pastedRows, rowEditor } from "./row_editor.js";
import { offerTableChoices } from "./table_choices.js";

const form = document.getElementById("typed").closest("form");
const { file, text, rows, separator } = form.elements;
const byId = (id) => document.getElementById(id);
const editor = rowEditor(byId("row-editor"), rows);

onEachChange(form, () => {
  const hasFile = file.files.length > 0;
  byId("text-editor").hidden = Boolean(rows.value);
  byId("text-choices").hidden = Boolean(rows.value) && !hasFile;
  form.elements.name.placeholder = hasFile ? file.files[0].name.replace(/\.[^.]*$/, "") : "";
  editor.draw();
});

// Undo loads the page anew, so it asks first if that would lose anything.
const undo = byId("undo");
onEachChange(form, () => {
  if (!undo) return;
  const { name, tags, keep_case: keepCase } = form.elements;
  const isEdited = [name, tags, text, rows, file].some((field) => field.value !== field.defaultValue);
  const wouldLose = isEdited || keepCase.checked !== keepCase.defaultChecked || "unsaved" in undo.dataset;
  undo.dataset.confirm = wouldLose ? undo.dataset.ifEdited : "";
});

offerTableChoices(form);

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
