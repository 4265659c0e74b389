// Marks stay on the phone: they need no connection, and the server has no use for them.

const isMarked = (square) => square.getAttribute("aria-pressed") === "true";
const mark = (square, marked) => square.setAttribute("aria-pressed", marked);

for (const face of document.querySelectorAll(".face")) {
  const squares = [...face.querySelectorAll("button")];
  const key = `marks ${face.dataset.card}`;

  try {
    for (const index of JSON.parse(localStorage.getItem(key) ?? "[]")) mark(squares[index], true);
  } catch {
    // Storage is switched off, so marks last only as long as the page.
  }

  for (const square of squares) {
    square.addEventListener("click", () => {
      mark(square, !isMarked(square));
      localStorage.setItem(key, JSON.stringify(squares.flatMap((each, index) => (isMarked(each) ? index : []))));
    });
  }
}
