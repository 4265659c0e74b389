const button = document.querySelector("[data-many]");
const form = button.form;
const rows = document.getElementById("round-rows");
const facts = rows && JSON.parse(document.getElementById("round-facts").textContent);

function addRow(index) {
  const { typed, colours, longest } = facts;
  const [label, colour] = (history.state?.rounds ?? typed)[index] ?? [];
  const colourName = rows.dataset.colour.replace("#", index + 1);
  const input = (properties) => Object.assign(document.createElement("input"), properties);
  const row = Object.assign(document.createElement("div"), { className: "inline" });
  row.append(
    input({ type: "color", name: "colour", value: colour || colours[index % colours.length], ariaLabel: colourName }),
    input({ name: "label", value: label ?? "", maxLength: longest, dir: "auto" }),
  );
  rows.append(row);
}

// An order from a game says here how many rounds it has. An event's programme has said so already.
function showRounds() {
  const rounds = Math.min(Number(form.elements.rounds.value) || 1, form.elements.rounds.max);
  document.getElementById("several-rounds").hidden = rounds < 2;
  while (rows.children.length < rounds) addRow(rows.children.length);
  const usual = facts.usual[form.elements.language?.value || rows.dataset.language] ?? facts.usual.en;
  for (const [index, row] of [...rows.children].entries()) {
    // Rows are hidden rather than removed, so that retyping the number loses no name.
    row.hidden = index >= rounds;
    row.lastChild.placeholder = row.lastChild.ariaLabel = usual.replace("#", index + 1);
  }
  return rounds;
}

onEachChange(form, () => {
  const rounds = rows ? showRounds() : Number(form.dataset.rounds);
  const inBooks = form.elements.layout.value === "books" && (rounds > 1 || !rows);
  form.dataset.counts = inBooks ? "books" : rounds > 1 ? "rounds" : "cards";

  const count = Number(form.elements.cards.value) * (inBooks ? 1 : rounds);
  const { phones, none, one, many, oneBook, books } = button.dataset;
  if (form.elements.play.value === "phones") button.textContent = phones;
  else if (!Number.isInteger(count) || count < 1) button.textContent = none;
  else if (count === 1) button.textContent = inBooks ? oneBook : one;
  else button.textContent = (inBooks ? books : many).replace("#", count.toLocaleString(document.documentElement.lang));
});

// Back restores the page's own fields, but not the rows made here.
rows?.addEventListener("input", () => {
  const rounds = [...rows.children].map(({ children: [colour, label] }) => [label.value, colour.value]);
  history.replaceState({ ...history.state, rounds }, "");
});

// An event keeps its choices, so that they outlast a visit to its programme or its guests.
if (form.dataset.remember) {
  form.addEventListener("change", () => {
    const body = new FormData(form);
    body.set("csrfmiddlewaretoken", currentToken());
    fetch(form.dataset.remember, { method: "POST", body, keepalive: true, headers: { "X-Requested-With": "fetch" } }).catch(() => {});
  });
}
