// Sizes the call and the board, on the caller's screen and on the audience's.

function shrinkToFit(element, largest, fits) {
  for (let size = largest; size > 13; size *= 0.94) {
    element.style.fontSize = `${size}px`;
    if (fits()) return;
  }
}

// biome-ignore lint/correctness/noUnusedVariables: The screens' own scripts call it.
function fitText() {
  const call = document.querySelector(".call p");
  if (call) {
    const box = call.parentElement;
    const height = box.clientHeight * (box.classList.contains("pictured") ? 0.25 : 1);
    shrinkToFit(call, height * 0.8, () => call.scrollWidth <= box.clientWidth && call.offsetHeight <= height);
  }
  const board = document.getElementById("board");
  board.style.setProperty("--across", board.firstElementChild.dataset.across);
  const words = board.querySelector(".words");
  const isBesideTheCall = board.offsetTop === document.getElementById("current").offsetTop;
  if (words) shrinkToFit(words, isBesideTheCall ? board.clientHeight / 18 : 14, () => board.scrollHeight <= board.clientHeight);
  const latest = board.querySelector(".latest");
  if (latest) board.scrollTop = latest.getBoundingClientRect().top - board.firstElementChild.getBoundingClientRect().top - board.clientHeight / 2;
}
