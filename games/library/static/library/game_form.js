// Shows only the choices that the chosen game has.

const form = document.getElementById("facts-by-game").closest("form");
const factsByGame = JSON.parse(document.getElementById("facts-by-game").textContent);
const { game, grid, free, word_list: wordList, per_page: perPage, logo_place: logoPlace } = form.elements;
const { grid_columns: across, grid_rows: down } = form.elements;
const OBLONG = "oblong";
const USUAL_SIDE = 5;

function offer(select, isAllowed) {
  for (const option of select.options) {
    option.disabled = option.hidden = option.value !== "" && !isAllowed(option);
    if (option.disabled && option.selected) select.value = "";
  }
}

// A list with columns of its own sets the width, and leaves only the rows to choose.
function showGrid(listColumns) {
  if (listColumns) {
    if (across.value === down.value) down.value = listColumns;
    across.value = listColumns;
    grid.value = across.value === down.value ? listColumns : OBLONG;
    grid[0].closest("[data-games]").hidden = true;
  } else if (grid.value !== OBLONG) {
    // A grid that follows the words is offered all that the usual one has.
    across.value = down.value = grid.value || USUAL_SIDE;
  }
  across.closest(".field").hidden = Boolean(listColumns);
  return { columns: Number(across.value), rows: Number(down.value) };
}

const hasCentre = ({ columns, rows }) => columns % 2 === 1 && rows % 2 === 1;

// A chosen pattern outlives a change of grid, so that the preview can say what is wrong with it.
function suits({ dataset, selected }, tickets, card) {
  if (tickets) return "tickets" in dataset;
  const lacksCentre = "needsCentre" in dataset && !hasCentre(card);
  const lacksDiagonals = "needsDiagonals" in dataset && card.columns !== card.rows;
  return "grids" in dataset && (selected || !(lacksCentre || lacksDiagonals));
}

function showPrizes(tickets, card) {
  const menus = [...form.elements.prizes];
  for (const menu of menus) offer(menu, (option) => suits(option, tickets, card));
  const lastChosen = menus.findLastIndex((menu) => menu.value);
  for (const [index, menu] of menus.entries()) menu.hidden = index > lastChosen + 1;
  document.getElementById("drawing").hidden = !menus.some((menu) => menu.value === "drawn");
  for (const square of form.elements.drawn) {
    const [row, column] = [...square.value].map(Number);
    square.hidden = column >= card.columns;
    square.parentElement.hidden = row >= card.rows;
  }
}

onEachChange(form, () => {
  const facts = factsByGame[game.value];
  if (!facts) return;
  for (const part of form.querySelectorAll("[data-games]")) {
    part.hidden = !part.dataset.games.split(" ").includes(game.value);
  }
  const list = facts.rows || !wordList ? {} : wordList.selectedOptions[0].dataset;
  const card = facts.rows ? { columns: facts.rows, rows: facts.rows } : showGrid(list.grid);
  document.getElementById("sides").hidden = Boolean(facts.rows) || !(list.grid || grid.value === OBLONG);

  free.disabled = !facts.rows && !hasCentre(card);
  const hasFreeSquare = free.checked && !free.disabled && !free.closest("[hidden]");
  document.getElementById("logo-place").hidden = !hasFreeSquare;
  if (!hasFreeSquare) logoPlace.value = "header";

  if (wordList) {
    document.getElementById("captions").hidden = !("pictures" in list);
    document.getElementById("item-search").hidden = Boolean(facts.rows) || !wordList.value;
  }

  const marking = facts.rows ? "called" : form.elements.marking.value;
  document.getElementById("proof").hidden = marking !== "players";
  document.getElementById("signing").hidden = marking === "players";
  const oneWinner = form.elements.one_winner;
  if (oneWinner) oneWinner.closest(".field").hidden = oneWinner.disabled = marking !== "called";
  offer(perPage, (option) => facts.perPage.includes(Number(option.value)));
  perPage.options[0].textContent = form.dataset.usual.replace("#", facts.perPage[0]);
  showPrizes(facts.tickets, card);
});
