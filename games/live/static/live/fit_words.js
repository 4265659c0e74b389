// Each square of a claimed card gets the largest type at which every word stays whole and clear of its edges.

// biome-ignore lint/correctness/noUnusedVariables: The pages that show a card call it.
function fitWords() {
  const text = new Range();
  for (const square of document.querySelectorAll(".checked:not(.numbers) td > *")) {
    const cell = square.parentElement;
    const margins = 2 * Number.parseFloat(getComputedStyle(square).paddingLeft);
    const isTooWide = () => square.scrollWidth > square.clientWidth;
    const isCramped = () => !square.querySelector("*") && text.getBoundingClientRect().width > square.clientWidth - margins;
    text.selectNodeContents(square);
    square.classList.remove("broken");
    // Narrow squares start smaller, so that short words do not tower over long ones.
    const largest = Math.min(12, Math.max(10, Math.round(cell.clientWidth / 4)));
    for (let size = largest; size >= 7; size -= 0.5) {
      square.style.fontSize = `${size}px`;
      if (!isTooWide() && !isCramped()) break;
    }
    square.classList.toggle("broken", isTooWide());
  }
}
