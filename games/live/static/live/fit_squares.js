// Sets the items on a player's card as large as suits their squares, in sizes that sit well together.

const SMALLEST_PIXELS = 6;
// Text that would be smaller than this has its letters narrowed instead, down to the last share.
const COMFORTABLE_PIXELS = 12;
const NARROWED = [0.86, 0.74];
// No item is larger than this share of its square's height, or so many times the usual of its kind.
const LARGEST_SHARE = { words: 0.3, figures: 0.56, emoji: 0.62, captioned: 0.17, free: 0.19 };
const MOST_OVER_USUAL = 1.1;

function fitsItsSquare(item) {
  return item.scrollWidth <= item.clientWidth && item.offsetHeight <= item.parentElement.clientHeight * 0.9;
}

// All the items are tried at once, so that the page is laid out once for each step.
function largestSizes(items, limit) {
  const ranges = items.map((item) => ({ item, fits: SMALLEST_PIXELS, fails: Math.max(limit(item), SMALLEST_PIXELS) }));
  for (let step = 0; step < 7; step++) {
    for (const { item, fits, fails } of ranges) item.style.fontSize = `${(fits + fails) / 2}px`;
    for (const range of ranges) range[fitsItsSquare(range.item) ? "fits" : "fails"] = (range.fits + range.fails) / 2;
  }
  return new Map(ranges.map(({ item, fits }) => [item, fits]));
}

// The styles size numbers and pictures by these, since older phones have no container units.
function measureSquares() {
  const measured = [...document.querySelectorAll(".face")].map((face) => [face, face.querySelector("td").getBoundingClientRect()]);
  for (const [face, { width, height }] of measured) {
    face.style.setProperty("--square-width", `${width}px`);
    face.style.setProperty("--square-height", `${height}px`);
  }
}

// biome-ignore lint/correctness/noUnusedVariables: It is joined with player.js, which calls it.
function fitSquares() {
  measureSquares();
  const items = [...document.querySelectorAll(".face .item")];
  for (const item of items) {
    item.classList.remove("broken");
    item.style.removeProperty("--narrowed");
  }
  const sizes = largestSizes(items, (item) => Math.max(item.parentElement.clientHeight * LARGEST_SHARE[item.dataset.kind], COMFORTABLE_PIXELS + 0.5));
  const narrowed = new Map();
  for (const share of NARROWED) {
    const small = items.filter((item) => sizes.get(item) < COMFORTABLE_PIXELS - 1);
    for (const item of small) item.style.setProperty("--narrowed", share);
    for (const [item, size] of largestSizes(small, () => COMFORTABLE_PIXELS)) {
      if (size < sizes.get(item) * 1.08) continue;
      sizes.set(item, size);
      narrowed.set(item, share);
    }
  }
  for (const kind of Object.keys(LARGEST_SHARE)) {
    const alike = items.filter((item) => item.dataset.kind === kind);
    const usual = alike.map((item) => sizes.get(item)).sort((a, b) => a - b)[Math.floor(alike.length * 0.25)];
    for (const item of alike) {
      item.style.fontSize = `${Math.min(sizes.get(item), usual * (kind === "words" ? MOST_OVER_USUAL : 1))}px`;
      item.style.setProperty("--narrowed", narrowed.get(item) ?? 1);
    }
  }
  for (const item of items.filter((each) => each.scrollWidth > each.clientWidth)) item.classList.add("broken");
}
