const rows = document.getElementById("round-rows");
const form = rows.closest("form");
const { typed, colours, longest } = JSON.parse(document.getElementById("round-facts").textContent);

function addRow(index) {
  const [label, colour] = (history.state?.rounds ?? typed)[index] ?? [];
  const [name, colourName] = [rows.dataset.name, rows.dataset.colour].map((text) => text.replace("#", index + 1));
  const input = (properties) => Object.assign(document.createElement("input"), properties);
  const row = Object.assign(document.createElement("div"), { className: "inline" });
  row.append(
    input({ type: "color", name: "colour", value: colour || colours[index % colours.length], ariaLabel: colourName }),
    input({ name: "label", value: label ?? "", placeholder: name, ariaLabel: name, maxLength: longest, dir: "auto" }),
  );
  rows.append(row);
}

onEachChange(form, () => {
  const rounds = Math.min(Number(form.elements.rounds.value) || 1, form.elements.rounds.max);
  document.getElementById("several-rounds").hidden = rounds < 2;
  document.getElementById("id_cards_helptext").hidden = rounds < 2;
  while (rows.children.length < rounds) addRow(rows.children.length);
  // Rows are hidden rather than removed, so that retyping the number loses no name.
  for (const [index, row] of [...rows.children].entries()) row.hidden = index >= rounds;

  const button = form.querySelector("[data-many]");
  const count = Number(form.elements.cards.value) * rounds;
  const { phones, none, one, many } = button.dataset;
  if (form.elements.play.value === "phones") button.textContent = phones;
  else if (!Number.isInteger(count) || count < 1) button.textContent = none;
  else if (count === 1) button.textContent = one;
  else button.textContent = many.replace("#", count.toLocaleString(document.documentElement.lang));
});

// Back restores the page's own fields, but not the rows made here.
rows.addEventListener("input", () => {
  const rounds = [...rows.children].map(({ children: [colour, label] }) => [label.value, colour.value]);
  history.replaceState({ ...history.state, rounds }, "");
});
