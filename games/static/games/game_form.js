// Shows only the choices that the chosen game has.

const form = document.getElementById("game-form");
const factsByGame = JSON.parse(document.getElementById("facts-by-game").textContent);
const { game, grid, free, word_list: wordList, per_page: perPage, logo_place: logoPlace } = form.elements;

function offer(select, isAllowed) {
  for (const option of select.options) {
    option.disabled = option.hidden = option.value !== "" && !isAllowed(option);
    if (option.disabled && option.selected) select.value = "";
  }
}

function showPrizes(tickets, rows) {
  const menus = [...form.elements.prizes];
  for (const menu of menus) offer(menu, (option) => (tickets ? "tickets" : "grids") in option.dataset);
  const lastChosen = menus.findLastIndex((menu) => menu.value);
  for (const [index, menu] of menus.entries()) menu.hidden = index > lastChosen + 1;
  document.getElementById("drawing").hidden = !menus.some((menu) => menu.value === "drawn");
  for (const square of form.elements.drawn) square.hidden = Math.max(...square.value) >= rows;
}

onEachChange(form, () => {
  const facts = factsByGame[game.value];
  if (!facts) return;
  for (const part of form.querySelectorAll("[data-games]")) {
    part.hidden = !part.dataset.games.split(" ").includes(game.value);
  }
  const list = facts.rows ? {} : wordList.selectedOptions[0].dataset;
  if (list.grid) {
    grid.value = list.grid;
    grid[0].closest("[data-games]").hidden = true;
  }
  document.getElementById("captions").hidden = !("pictures" in list);

  const rows = facts.rows ?? Number(grid.value);
  free.disabled = !facts.rows && rows === 4;
  const hasFreeSquare = free.checked && !free.disabled && !free.closest("[hidden]");
  document.getElementById("logo-place").hidden = !hasFreeSquare;
  if (!hasFreeSquare) logoPlace.value = "header";

  const presentLogo = document.getElementById("present-logo");
  if (presentLogo) presentLogo.hidden = form.elements.logo_file.files.length > 0;

  offer(perPage, (option) => facts.perPage.includes(Number(option.value)));
  perPage.options[0].textContent = form.dataset.usual.replace("#", facts.perPage[0]);
  showPrizes(facts.tickets, rows);
});

// A colour picker cannot be blank, so it only writes into the text field that is sent.
form.querySelector("[type=color]").addEventListener("input", ({ target }) => {
  form.elements.accent.value = target.value;
});
