// What the picture picker and the generator share: they edit the list of the form that they are in.

// A row is a square, a clue and a second line, as in games/forms/list_rows.py.
export function listEditedBy(tool) {
  const text = document.getElementById(tool.dataset.words);
  const table = text.form.elements.rows;
  const lines = () => text.value.split("\n").filter((line) => line.trim());

  // These are the texts that the server reads as items between commas, as docs/lists.md says.
  // One more line with no comma would make it read each line as one item.
  function hasCommas() {
    if ("exact" in text.dataset || !text.value.includes(",") || text.value.includes("\t")) return false;
    return lines().length === 1 || lines().every((line) => /, .*, |,\s*$/.test(line));
  }

  function rows() {
    if (table?.value) return JSON.parse(table.value).rows;
    const items = hasCommas() ? text.value.split(/[,\n]/).map((item) => item.trim()) : lines();
    return items.filter(Boolean).map((item) => item.split("\t"));
  }

  function write(rows, hasClues = false) {
    const field = table && (table.value || hasClues) ? table : text;
    const between = hasCommas() ? ", " : "\n";
    field.value = field === table ? JSON.stringify({ headings: null, rows }) : rows.map((row) => row.join("\t")).join(between);
    field.scrollTop = field.scrollHeight;
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }

  function add(added) {
    const key = ([square, clue]) => `${square}\t${clue ?? ""}`;
    const present = new Set(rows().map(key));
    const fresh = added.filter((row) => !present.has(key(row)));
    write([...rows(), ...fresh.map(([square, clue]) => (clue ? [square, clue] : [square]))], fresh.some((row) => row[1]));
  }

  return { form: text.form, rows, add, remove: (isUnwanted) => write(rows().filter((row) => !isUnwanted(row))) };
}

// The tool's own fields are no part of the list, so they neither send the form nor refresh it.
export function keepToItself(tool, onEnter) {
  tool.addEventListener("input", (event) => event.stopPropagation());
  tool.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing || !event.target.matches("input, select")) return;
    event.preventDefault();
    onEnter();
  });
}
