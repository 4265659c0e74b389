// Gives a page the web fonts that games/views/looks.py describes.

const fontFaces = new Map();
let wantedFonts;

// WebKit never sends this event, on which the pages fit their words again.
function announceFont() {
  document.fonts.dispatchEvent(new Event("loadingdone"));
}

// A browser fetches a font only once the page has a letter that needs it.
function addFonts(fonts) {
  wantedFonts = fonts;
  for (const { family, url, ...descriptors } of fonts) {
    const key = `${family} ${url}`;
    const known = fontFaces.get(key);
    if (known && known.status !== "error") continue;
    if (known) document.fonts.delete(known);
    fontFaces.set(key, new FontFace(family, `url("${url}")`, { ...descriptors, display: "swap" }));
    document.fonts.add(fontFaces.get(key));
    fontFaces.get(key).loaded.then(announceFont, () => {});
  }
}

// The host's pages wear no design, so they name their fonts on this script's tag.
addFonts(JSON.parse(document.currentScript.dataset.fonts ?? "[]"));
addEventListener("online", () => addFonts(wantedFonts));
