// What the picture picker and the generator share: they edit the list of the form that they are in.

// A row is a square, a clue and a second line, as in games/forms/list_rows.py.
export function listEditedBy(tool) {
  const text = document.getElementById(tool.dataset.words);
  const table = text.form.elements.rows;
  // A lone line is read as items between commas, and a line under it would make it one item.
  const hasCommas = () => /^[^\n\t]*,[^\n\t]*$/.test(text.value.trim());

  function rows() {
    if (table?.value) return JSON.parse(table.value).rows;
    const lines = hasCommas() ? text.value.split(",").map((item) => item.trim()) : text.value.split("\n");
    return lines.filter((line) => line.trim()).map((line) => line.split("\t"));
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
