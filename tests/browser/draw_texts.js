// Draws each text with a list of font families, and returns its width and a digest of its pixels.
async ([texts, families]) => {
  const SIZE = 16;
  const CELL = 24;
  const ACROSS = 64;
  const font = `${SIZE}px ${families}`;
  await document.fonts.load(font, texts.join(""));
  const [width, height] = [ACROSS * CELL, Math.ceil(texts.length / ACROSS) * CELL];
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const pen = Object.assign(canvas.getContext("2d", { willReadFrequently: true }), { font });
  const cells = texts.map((text, index) => [text, (index % ACROSS) * CELL, Math.floor(index / ACROSS) * CELL]);
  for (const [text, x, y] of cells) pen.fillText(text, x, y + SIZE);
  const pixels = new Uint32Array(pen.getImageData(0, 0, width, height).data.buffer);
  return cells.map(([text, x, y]) => {
    let digest = 0;
    for (let row = y; row < y + CELL; row++) {
      for (let column = x; column < x + CELL; column++) digest = (Math.imul(digest, 31) + pixels[row * width + column]) | 0;
    }
    return { width: pen.measureText(text).width, digest };
  });
}
