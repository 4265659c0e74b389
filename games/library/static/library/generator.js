import { keepToItself, listEditedBy } from "./list_tools.js";

const generator = document.getElementById("generator");
const kind = generator.querySelector("[name=generator-kind]");
const list = listEditedBy(generator);
const addButton = () => generator.querySelector("[data-rows]");

onEachChange(generator, () => {
  for (const range of generator.querySelectorAll("[data-kind]")) range.hidden = range.dataset.kind !== kind.value;
  // Until the new answers arrive, the button would add the old ones.
  addButton()?.setAttribute("disabled", "");
});
keepToItself(generator, () => addButton()?.focus());

generator.addEventListener("click", async ({ target }) => {
  if (target !== addButton()) return;
  const { rows, name } = target.dataset;
  const nameField = list.form.elements.name;
  if (nameField && !nameField.value) nameField.value = name;
  if (!(await list.change({ add: rows }))) return;
  // Folding it away brings the filled list and the Save button together.
  generator.open = false;
  generator.querySelector("summary").focus();
});
