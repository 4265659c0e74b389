// Edits an event's rounds, and keeps them as JSON in the one field that is sent.

import { PrizeEditor } from "./prize_editor.js";

const facts = JSON.parse(document.getElementById("programme-facts").textContent);
const form = document.getElementById("programme-form");
const [list, adder, announcer, template] = ["rounds", "add-round", "announcer", "round-template"].map((id) => document.getElementById(id));
const field = form.querySelector("[name=rounds]");
const games = new Map(facts.games.map((game) => [game.key, game]));
const rounds = [];
let written;

class RoundEditor {
  constructor({ game, label = "", colour = "", prizes, skips = false }) {
    this.element = template.content.firstElementChild.cloneNode(true);
    this.colour = colour;
    this.prizes = [];
    const offered = facts.games.filter((each) => !each.isCopy || each.key === game);
    const menu = this.part("game");
    if (!games.has(game)) menu.add(new Option(template.dataset.choose, game));
    menu.append(...offered.map((each) => new Option(each.name, each.key)));
    menu.value = game;
    this.game = games.get(game);
    Object.assign(this.part("label"), { value: label, maxLength: facts.most.label });
    this.part("skips").checked = skips;
    this.setPrizes(prizes?.length ? prizes : this.usualPrizes);

    menu.addEventListener("input", () => this.changeGame());
    this.part("colour").addEventListener("input", ({ target }) => {
      this.colour = target.value;
    });
    this.element.addEventListener("click", ({ target }) => {
      const button = target.closest("[data-do]");
      if (button) actions[button.dataset.do](this, rounds.indexOf(this), button);
    });
  }

  part(name) {
    return this.element.querySelector(`[data-part=${name}]`);
  }

  button(name) {
    return this.element.querySelector(`[data-do=${name}]`);
  }

  get value() {
    const skips = this.part("skips").checked && this.game?.canSkip !== false;
    const prizes = this.prizes.map((prize) => prize.value);
    return { game: this.part("game").value, label: this.part("label").value, colour: this.colour, prizes, skips };
  }

  get card() {
    return facts.cards[this.game?.card];
  }

  get usualPrizes() {
    return (this.game?.prizes ?? []).map((pattern) => ({ pattern, name: "" }));
  }

  setPrizes(prizes) {
    for (const prize of this.prizes.splice(0)) prize.element.remove();
    for (const prize of prizes) this.addPrize(prize);
  }

  addPrize(value) {
    const prize = new PrizeEditor(value, facts);
    prize.suit(this.card);
    this.prizes.push(prize);
    this.part("prizes").append(prize.element);
    return prize;
  }

  // Prizes that nobody has touched follow the game.
  changeGame() {
    const wereUsual = JSON.stringify(this.value.prizes) === JSON.stringify(this.usualPrizes);
    this.game = games.get(this.part("game").value);
    if (wereUsual) this.setPrizes(this.usualPrizes);
    else for (const prize of this.prizes) prize.suit(this.card);
  }

  show(index) {
    const title = template.dataset.title.replace("#", index + 1);
    const colour = this.colour || facts.colours[index % facts.colours.length];
    this.element.id = `round-${index + 1}`;
    this.element.style.setProperty("--round", colour);
    this.element.firstElementChild.setAttribute("aria-label", title);
    this.element.querySelector("h3").textContent = title;
    const usualLabel = facts.usualLabels[form.elements.language?.value || facts.language];
    this.part("label").placeholder = usualLabel.replace("#", index + 1);
    for (const label of this.element.querySelectorAll("[data-for]")) {
      label.htmlFor = this.part(label.dataset.for).id = `${this.element.id}-${label.dataset.for}`;
    }
    this.part("colour").value = colour;
    this.part("deleted").hidden = Boolean(this.game);
    this.part("kept").hidden = !this.game?.isCopy;
    this.part("skips").closest(".field").hidden = !this.game?.canSkip;
    this.button("up").disabled = index === 0;
    this.button("down").disabled = index === rounds.length - 1;
    this.button("copy").disabled = rounds.length >= facts.most.rounds;
    this.button("remove").disabled = rounds.length === 1;
    this.button("add-prize").disabled = this.prizes.length >= facts.most.prizes;
    for (const [place, prize] of this.prizes.entries()) {
      prize.number(place + 1);
      prize.remover.disabled = this.prizes.length === 1;
    }
  }
}

function showAll() {
  for (const [index, round] of rounds.entries()) round.show(index);
  adder.disabled = rounds.length >= facts.most.rounds;
  document.getElementById("no-more-rounds").hidden = !adder.disabled;
}

function write() {
  field.value = written = JSON.stringify(rounds.map((round) => round.value));
}

function changed() {
  // A refusal names a round by the place that it had.
  list.querySelector("[role=alert]")?.remove();
  showAll();
  write();
}

function place(round, index) {
  list.insertBefore(round.element, rounds[index]?.element ?? null);
  rounds.splice(index, 0, round);
}

function add(value, index) {
  const round = new RoundEditor(value);
  place(round, index);
  changed();
  round.part("game").focus();
}

function move(round, from, to, button) {
  rounds.splice(from, 1);
  place(round, to);
  changed();
  (button.disabled ? round.button(to < from ? "down" : "up") : button).focus();
  announcer.textContent = announcer.dataset.moved.replace("#", to + 1);
}

const actions = {
  up: (round, index, button) => move(round, index, index - 1, button),
  down: (round, index, button) => move(round, index, index + 1, button),
  // No two rounds may have one label, and their colours should tell them apart.
  copy: (round, index) => add({ ...round.value, label: "", colour: "" }, index + 1),
  remove(round, index) {
    rounds.splice(index, 1);
    round.element.remove();
    changed();
    (rounds[index] ?? rounds.at(-1)).part("game").focus();
    announcer.textContent = announcer.dataset.removed.replace("#", index + 1);
  },
  "add-prize"(round) {
    const taken = round.prizes.map((prize) => prize.chosen);
    const names = ["line", "full-house", ...Object.keys(round.card?.pictures ?? facts.labels)];
    const prize = round.addPrize({ pattern: names.find((name) => !taken.includes(name)) });
    changed();
    prize.menu.focus();
  },
  "remove-prize"(round, _index, button) {
    const at = round.prizes.findIndex((prize) => prize.remover === button);
    round.prizes.splice(at, 1)[0].element.remove();
    changed();
    (round.prizes[at] ?? round.prizes.at(-1)).menu.focus();
  },
};

const nextGame = () => (rounds.at(-1)?.game ?? facts.games[0])?.key ?? "";

function read() {
  let editors = [];
  try {
    editors = JSON.parse(field.value).map((value) => new RoundEditor(value));
  } catch {
    // The page says that the rounds arrived damaged.
  }
  rounds.length = 0;
  list.replaceChildren();
  for (const round of editors.length ? editors : [new RoundEditor({ game: nextGame() })]) place(round, rounds.length);
  written = field.value;
  showAll();
}

read();
list.addEventListener("input", changed);
form.elements.language?.addEventListener("input", showAll);
adder.addEventListener("click", () => add({ game: nextGame() }, rounds.length));
// This comes before the page's other listeners, one of which keeps a draft of the fields.
document.addEventListener("submit", write, { capture: true });
// Back restores the field, but not the controls made here.
addEventListener("pageshow", () => setTimeout(() => field.value !== written && read()));

const refused = rounds[facts.refusal.round - 1];
if (refused) {
  const notice = Object.assign(document.createElement("p"), { className: "notice error", textContent: facts.refusal.message });
  notice.setAttribute("role", "alert");
  refused.part("deleted").before(notice);
  refused.part("deleted").hidden = true;
}
const wanted = refused ?? rounds.find((round) => `#${round.element.id}` === location.hash);
wanted?.part("game").focus({ preventScroll: true });
wanted?.element.scrollIntoView({ block: "center" });
