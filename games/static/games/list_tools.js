// What the picture picker and the generator share: they edit the list of the form that they are in.

// These are SEPARATOR_MARKS of games/lists/formats/delimited.py, in the same order.
const SEPARATORS = ["\t", ";；؛", ",，、､،", "|"];

// A row is a square, a clue and a second line, as in games/forms/list_rows.py.
export function listEditedBy(tool) {
  const text = document.getElementById(tool.dataset.words);
  const { rows: table, separator } = text.form.elements;
  const lines = () => text.value.split("\n").filter((line) => line.trim());

  // The server reads some texts as items between commas or other marks, as docs/lists.md says.
  // One more line with no mark would make it read each line as one item.
  function marksBetweenItems() {
    if ("exact" in text.dataset || ["lines", "exact"].includes(separator.value)) return undefined;
    const present = SEPARATORS.filter((marks) => [...marks].some((mark) => text.value.includes(mark)));
    if (lines().length === 1) return present[0];
    if (present[0] === "\t") return undefined;
    const isRunning = (marks, line) => new RegExp(`[${marks}] .*[${marks}] |[${marks}]\\s*$`).test(line);
    return present.find((marks) => lines().every((line) => isRunning(marks, line)));
  }

  function rows() {
    if (table?.value) return JSON.parse(table.value).rows;
    const marks = marksBetweenItems();
    if (!marks) return lines().map((line) => line.split("\t"));
    // Where commas have spaces after them, that of "1,000" divides nothing.
    const unlessInNumber = text.value.includes(", ") ? "(?!(?<=\\d),\\d{3}\\b)" : "";
    const items = text.value.split(new RegExp(`${unlessInNumber}[${marks}\n]`)).map((item) => item.trim());
    return items.filter(Boolean).map((item) => [item]);
  }

  function write(rows, hasClues = false) {
    const field = table && (table.value || hasClues) ? table : text;
    const mark = [...(marksBetweenItems() ?? "")].find((each) => text.value.includes(each));
    const between = mark && mark !== "\t" ? `${mark} ` : "\n";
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
