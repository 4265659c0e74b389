// Moves and sizes the grid on the preview, by pointer or keyboard, and writes its place into the form.
{
  const LEAST = 20;
  const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
  const input = document.getElementById("id_grid_area");
  const byId = (id) => document.getElementById(id);
  const percentages = (shares) => shares.split(",").map((share) => share * 100);
  const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

  const place = (element, area) => {
    for (const [index, side] of ["left", "top", "width", "height"].entries()) element.style[side] = `${area[index]}%`;
  };

  // Until it has been placed, the grid is where the press put it.
  const area = () => {
    const typed = input.value.match(/\d+(\.\d+)?/g)?.map(Number);
    return typed?.length === 4 ? typed : percentages(byId("card-frame").dataset.grid);
  };

  // Each new preview brings a new frame.
  const show = () => {
    const card = byId("card-frame");
    byId("reset-grid").disabled = !input.value;
    byId("move-grid").disabled = !card;
    if (!card) return;
    place(card, percentages(card.dataset.card));
    place(byId("grid-frame"), area());
  };

  const write = (value) => {
    input.value = value;
    input.dispatchEvent(new Event("input", { bubbles: true }));
  };

  // Works along one axis, and returns the new start and length. With no edge held, the grid moves.
  const shifted = (from, size, by, { start, end }) => {
    const length = clamp(Math.round(size * 2) / 2, LEAST, 100);
    const first = clamp(Math.round(from * 2) / 2, 0, 100 - length);
    const step = Math.round(by * 2) / 2;
    if (end) return [first, clamp(length + step, LEAST, 100 - first)];
    if (!start) return [clamp(first + step, 0, 100 - length), length];
    const moved = clamp(first + step, 0, first + length - LEAST);
    return [moved, first + length - moved];
  };

  const change = (from, across, down, edges) => {
    const held = (start, end) => ({ start: edges.includes(start), end: edges.includes(end) });
    const [left, width] = shifted(from[0], from[2], across, held("left", "right"));
    const [top, height] = shifted(from[1], from[3], down, held("top", "bottom"));
    write([left, top, width, height].join(","));
  };

  document.addEventListener("keydown", (event) => {
    if (event.target.id !== "grid-frame" || !ARROWS[event.key] || event.altKey || event.metaKey) return;
    event.preventDefault();
    change(area(), ...ARROWS[event.key], event.shiftKey ? "right bottom" : "");
  });

  // The panel holds the pointer, since the frame may be replaced in the middle of a drag.
  const panel = byId("preview");
  let drag = null;
  panel.addEventListener("pointerdown", (event) => {
    if (event.button || !event.target.closest("#grid-frame")) return;
    const card = byId("card-frame").getBoundingClientRect();
    drag = { from: area(), card, x: event.clientX, y: event.clientY, edges: event.target.dataset.edges ?? "" };
    panel.setPointerCapture(event.pointerId);
    event.preventDefault();
    byId("grid-frame").focus({ preventScroll: true });
  });
  panel.addEventListener("pointermove", ({ clientX, clientY }) => {
    if (!drag) return;
    const { from, card, x, y, edges } = drag;
    change(from, ((clientX - x) / card.width) * 100, ((clientY - y) / card.height) * 100, edges);
  });
  panel.addEventListener("lostpointercapture", () => {
    drag = null;
  });

  byId("grid-actions").hidden = false;
  byId("move-grid").addEventListener("click", () => byId("grid-frame").focus());
  byId("reset-grid").addEventListener("click", () => {
    write("");
    byId("move-grid").focus();
  });
  panel.addEventListener("htmx:afterSwap", show);
  onEachChange(input.form, show);
}
