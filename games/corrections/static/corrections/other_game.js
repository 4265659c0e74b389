// Each game is corrected on a page of its own, so turning to another asks before it drops anything.
const games = document.querySelector("[data-unsaved]");
// A page that has come back with a message holds what was typed before.
let isTouched = Boolean(document.querySelector("#correction-form :is(.problem, [role=alert])"));
document.getElementById("correction-form").addEventListener("input", () => {
  isTouched = true;
});
games?.addEventListener("click", (event) => {
  if (isTouched && event.target.closest("a") && !confirm(games.dataset.unsaved)) event.preventDefault();
});
