// Sizes the call and the board, on the caller's screen and on the audience's.

const LEGIBLE_PIXELS = 13;
const TINIEST_PIXELS = 4;

function shrinkToFit(element, largest, fits, smallest = LEGIBLE_PIXELS) {
  for (let size = largest; size > smallest; size *= 0.94) {
    element.style.fontSize = `${size}px`;
    if (fits()) return;
  }
}

// Returns how many pictures in a row give each of them the largest square.
function picturesAcross(count, { clientWidth, clientHeight }) {
  const side = (across) => Math.min(clientWidth / across, clientHeight / Math.ceil(count / across));
  return Array.from({ length: count }, (_, index) => index + 1).reduce((best, across) => (side(across) > side(best) ? across : best));
}

// Nobody can scroll the audience's screen, so its board shrinks for as long as it must.
function fitWholeBoard(board) {
  const list = board.firstElementChild;
  const items = [...list.children];
  const fits = () => board.scrollHeight <= board.clientHeight && items.every((item) => item.scrollWidth <= item.clientWidth);
  const usual = Number.parseFloat(getComputedStyle(list).fontSize);
  if (list.matches(".latest-first")) {
    shrinkToFit(list, usual, fits, usual * 0.75);
    // This list may be of any length, so its oldest calls give way.
    for (const item of items.slice(1).reverse()) item.hidden = board.scrollHeight > board.clientHeight;
  } else if (items.every((item) => item.querySelector(":scope > img"))) {
    list.classList.add("pictures");
    board.style.setProperty("--across", picturesAcross(items.length, board));
  } else {
    shrinkToFit(list, list.matches(".words") ? board.clientHeight / 18 : usual, fits, TINIEST_PIXELS);
  }
}

function fitBoard() {
  const board = document.getElementById("board");
  const list = board.firstElementChild;
  board.style.setProperty("--across", list.dataset.across);
  list.style.fontSize = "";
  list.classList.remove("pictures");
  for (const item of list.children) item.hidden = false;
  const isBesideTheCall = board.offsetTop === document.getElementById("current").offsetTop;
  if (isBesideTheCall && board.closest(".audience")) return fitWholeBoard(board);
  if (list.matches(".words")) shrinkToFit(list, isBesideTheCall ? board.clientHeight / 18 : 14, () => board.scrollHeight <= board.clientHeight);
  const latest = board.querySelector(".latest");
  if (latest) board.scrollTop = latest.getBoundingClientRect().top - list.getBoundingClientRect().top - board.clientHeight / 2;
}

// A winner whose name is cut off would never know.
function fitWinners() {
  const winners = document.querySelector(".celebration .winners");
  if (!winners) return;
  const box = winners.parentElement;
  const fits = () => [...box.querySelectorAll(":scope > p")].every((line) => line.getBoundingClientRect().bottom <= box.getBoundingClientRect().bottom + 0.1);
  winners.style.fontSize = "";
  shrinkToFit(winners, Number.parseFloat(getComputedStyle(winners).fontSize), fits);
}

// biome-ignore lint/correctness/noUnusedVariables: The screens' own scripts call it.
function fitText() {
  const evening = document.querySelector(".ending .evening");
  if (evening) shrinkToFit(evening, Math.min(innerHeight, innerWidth) / 20, () => evening.scrollHeight <= evening.clientHeight);
  const call = document.querySelector(".call p");
  if (call) {
    const box = call.parentElement;
    const height = box.clientHeight * (box.classList.contains("pictured") ? 0.25 : 1);
    shrinkToFit(call, height * 0.8, () => call.scrollWidth <= box.clientWidth && call.offsetHeight <= height);
  }
  fitWinners();
  fitBoard();
}
