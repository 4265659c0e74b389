// One prize of a round: a pattern that suits the round's card, its picture, and what it wins.

const template = document.getElementById("prize-template");
const words = template.dataset;
const DRAWN = "drawn";

function drawPicture(svg, picture = []) {
  svg.setAttribute("viewBox", `0 0 ${picture[0]?.length ?? 1} ${picture.length || 1}`);
  const squares = picture.flatMap((row, y) =>
    [...row].map((mark, x) => {
      const square = document.createElementNS(svg.namespaceURI, "rect");
      const attributes = { x, y, width: 0.84, height: 0.84, class: mark === "1" ? "on" : "" };
      for (const [name, value] of Object.entries(attributes)) square.setAttribute(name, value);
      return square;
    }),
  );
  svg.replaceChildren(...squares);
}

export class PrizeEditor {
  constructor({ pattern, name = "", stake }, { labels, most }) {
    this.stake = stake;
    this.element = template.content.firstElementChild.cloneNode(true);
    [this.picture, this.menu, this.name, this.remover, this.drawing] = this.element.children;
    Object.assign(this.name, { value: name, maxLength: most.name });
    this.labels = labels;
    this.chosen = pattern.includes("/") ? DRAWN : pattern;
    // Squares that a smaller card lacks are remembered, in case the larger game is chosen again.
    this.marks = this.chosen === DRAWN ? pattern.split("/").map((row) => [...row].map((mark) => mark === "1")) : [];
    this.menu.addEventListener("input", () => {
      this.chosen = this.menu.value;
      this.showPattern();
    });
  }

  get value() {
    return { pattern: this.chosen === DRAWN ? this.drawn.join("/") : this.chosen, name: this.name.value, stake: this.stake };
  }

  get drawn() {
    const [rows, columns] = this.card?.grid ?? [this.marks.length || 2, this.marks[0]?.length ?? 2];
    const marksOf = (row) => Array.from({ length: columns }, (_, column) => Number(this.marks[row]?.[column] ?? 0));
    return Array.from({ length: rows }, (_, row) => marksOf(row).join(""));
  }

  number(place) {
    this.menu.setAttribute("aria-label", words.pattern.replace("#", place));
    this.name.setAttribute("aria-label", words.name.replace("#", place));
    this.remover.setAttribute("aria-label", words.remove.replace("#", place));
  }

  // A pattern that the card cannot have stays chosen and says so, rather than change unseen.
  suit(card) {
    this.card = card;
    const labelOf = (name) => (name === DRAWN ? words.drawn : (this.labels[name] ?? name));
    const names = [...Object.keys(card?.pictures ?? this.labels), ...(card?.grid === null ? [] : [DRAWN])];
    this.menu.replaceChildren(...names.map((name) => new Option(labelOf(name), name)));
    if (!names.includes(this.chosen)) this.menu.add(new Option(words.unsuited.replace("#", labelOf(this.chosen)), this.chosen), 0);
    this.menu.value = this.chosen;
    this.showPattern();
  }

  showPattern() {
    const isDrawn = this.chosen === DRAWN && Boolean(this.card?.grid);
    drawPicture(this.picture, isDrawn ? this.drawn : this.card?.pictures[this.chosen]);
    this.drawing.hidden = !isDrawn;
    const lines = (isDrawn ? this.drawn : []).map((marks, row) => {
      const line = document.createElement("div");
      line.append(...[...marks].map((mark, column) => this.square(row, column, mark === "1")));
      return line;
    });
    this.drawing.replaceChildren(...lines);
  }

  square(row, column, checked) {
    const box = Object.assign(document.createElement("input"), { type: "checkbox", checked });
    box.setAttribute("aria-label", words.square.replace("#", row + 1).replace("#", column + 1));
    box.addEventListener("input", () => {
      this.marks[row] ??= [];
      this.marks[row][column] = box.checked;
      drawPicture(this.picture, this.drawn);
    });
    return box;
  }
}
