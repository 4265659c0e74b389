// Edits a list as rows. The field holds them as JSON, in the form of games/forms/list_rows.py.

const MOST_COLUMNS = 7;

// A spreadsheet puts quotes around a cell only if it holds a line break or a tab.
export function pastedRows(event) {
  return event.clipboardData
    .getData("text/plain")
    .replace(/\r\n?/g, "\n")
    .replace(/(^|[\t\n])"((?:[^"]|"")*)"(?=[\t\n]|$)/g, (whole, start, cell) =>
      /[\t\n]/.test(cell) ? start + cell.replace(/\s+/g, " ").replaceAll('""', '"') : whole,
    )
    .split("\n")
    .filter((line) => line.trim())
    .map((line) => line.trimEnd().split("\t"));
}

export function rowEditor(fieldset, field) {
  const words = fieldset.dataset;
  const grid = fieldset.querySelector(".row-grid");
  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
  const cellsOf = (row) => [...row.querySelectorAll("input, textarea")];
  const valuesOf = (row) => cellsOf(row).map((cell) => cell.value);
  let drawn = "";
  let hasHeadings = false;
  // This is the order in which the stored cells are shown. A playlist's artist comes second.
  let order = [];
  let names = [];

  function makeRow(values = [], label = "", tag = "input") {
    const row = make("div");
    for (const [place, name] of names.entries()) {
      const value = values[place] ?? "";
      // A clue is often a sentence, so it wraps. Newer browsers ignore `rows`, and fit it exactly.
      const cell =
        tag === "input" && name === words.clue
          ? make("textarea", { value, dir: "auto", rows: Math.ceil(value.length / 30) || 1 })
          : make(tag, tag === "input" ? { value, dir: "auto" } : { textContent: value });
      // On a phone the cells stand one above another, where no column says what each is.
      if (tag === "input" && !hasHeadings) cell.placeholder = name;
      if (tag === "input") cell.setAttribute("aria-label", label ? `${label}, ${name}` : name);
      row.append(cell);
    }
    const remove = make("button", { type: "button", className: "quiet", textContent: "×" });
    remove.setAttribute("aria-label", `${words.remove} ${values[0] ?? ""}`);
    row.append(remove);
    return row;
  }

  function draw() {
    fieldset.hidden = !field.value;
    if (!field.value || field.value === drawn) return;
    drawn = field.value;
    const { headings, rows } = JSON.parse(drawn);
    hasHeadings = Boolean(headings);
    grid.classList.toggle("in-columns", hasHeadings);
    const [hasClues, hasClips] = [1, 3].map((index) => !hasHeadings && rows.some((row) => row[index]));
    grid.classList.toggle("with-clues", hasClues && !hasClips);
    grid.classList.toggle("with-clips", hasClips);
    if (hasHeadings) {
      order = [...Array(Math.min(MOST_COLUMNS, headings.length + 1)).keys()];
      names = order.map((index) => `${words.column} ${index + 1}`);
    } else {
      order = rows.some((row) => row[2]) && !hasClues ? [0, 2, 1] : [0, 1, 2];
      // Songs show their clips, and in return no clues unless they have some.
      if (hasClips) order = [0, 2, ...(hasClues ? [1] : []), 3, 4, 5];
      names = order.map((index) => [words.square, words.clue, words.secondLine, words.file, words.start, words.length][index]);
    }
    grid.replaceChildren(hasHeadings ? makeRow(headings, words.heading) : makeRow(names, "", "span"));
    for (const row of rows) grid.append(makeRow(order.map((index) => row[index])));
    grid.append(makeRow());
  }

  function store() {
    if (valuesOf(grid.lastChild).some(Boolean)) grid.append(makeRow());
    const [top, ...body] = [...grid.children].map(valuesOf);
    const stored = (row) => Array.from({ length: Math.max(...order) + 1 }, (_, index) => row[order.indexOf(index)] ?? "");
    const rows = body.filter((row) => row.some(Boolean)).map(stored);
    drawn = JSON.stringify({ headings: hasHeadings ? top : null, rows });
    field.value = drawn;
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }

  // Pasted cells replace the row with the cursor. Below it they fill blanks, or get rows of their own.
  function paste(event) {
    const pasted = pastedRows(event);
    if (pasted.length < 2 && !(pasted[0]?.length > 1)) return;
    event.preventDefault();
    let row = event.target.parentElement;
    const start = cellsOf(row).indexOf(event.target);
    const tooWide = pasted.some((cells) => start + cells.length > names.length);
    fieldset.querySelector("[data-too-wide]").hidden = !tooWide;
    if (tooWide) return;
    if (row === grid.firstChild) row = row.nextSibling;
    else if (!(start || hasHeadings) && event.target.value) for (const cell of cellsOf(row)) cell.value = "";
    // A clue or a second line alone would make no row, so those replace what is there.
    const mayReplace = (row) => row.contains(event.target) || (start > 0 && !hasHeadings);
    for (const cells of pasted) {
      if (!row || (!mayReplace(row) && cells.some((_, index) => valuesOf(row)[start + index]))) {
        row = grid.insertBefore(makeRow(), row);
      }
      for (const [index, value] of cells.entries()) cellsOf(row)[start + index].value = value;
      row = row.nextSibling;
    }
    store();
  }

  grid.addEventListener("input", store);
  grid.addEventListener("paste", paste);
  grid.addEventListener("click", ({ target }) => {
    if (!target.matches("button")) return;
    target.parentElement.nextSibling.firstChild.focus();
    target.parentElement.remove();
    store();
  });
  grid.addEventListener("keydown", (event) => {
    const way = { Enter: "nextSibling", ArrowDown: "nextSibling", ArrowUp: "previousSibling" }[event.key];
    if (!way || event.isComposing || !event.target.matches("input, textarea")) return;
    event.preventDefault();
    const row = event.target.parentElement;
    if (row[way]) cellsOf(row[way])[cellsOf(row).indexOf(event.target)]?.focus();
  });

  function open(rows) {
    field.value = JSON.stringify({ headings: null, rows });
    draw();
    store();
    cellsOf(grid.children[1])[1].focus();
  }

  return { draw, open };
}
