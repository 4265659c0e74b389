import { isChanging, keepToItself, listEditedBy } from "./list_tools.js";

const picker = document.getElementById("picture-picker");
const [query, group, choices] = ["query", "group", "choices"].map((part) => document.getElementById(`picker-${part}`));
const list = listEditedBy(picker);
const buttons = () => [...choices.querySelectorAll("button")];
const tabStop = () => choices.querySelector("[tabindex='0']");
// A picture is known by its emoji, since its caption may have been changed.
const emojiOf = (item) => item.trim().split(" ")[0];

function announce(message, item = "") {
  picker.querySelector("[role=status]").textContent = message.replace("{item}", () => item);
}

function tickPicked() {
  if (isChanging()) return;
  // An emoji stands between spaces, a list's separators, or the quotes of its rows.
  const picked = new Set(list.contents().split(/[\s",;|、，]+/));
  for (const button of buttons()) button.setAttribute("aria-pressed", picked.has(emojiOf(button.value)));
}
onEachChange(list.form, tickPicked);

const count = picker.querySelector("[data-count]");
document.addEventListener("htmx:afterSettle", () => {
  const found = list.form.querySelector("[data-item-count]")?.dataset.itemCount ?? 0;
  count.textContent = count.dataset.count.replace("{count}", found);
});

choices.addEventListener("htmx:afterSwap", () => {
  tickPicked();
  announce(choices.firstElementChild.dataset.found ?? choices.textContent);
});

// A search covers every group, and the menu says so until the search is cleared.
let browsed = group.options[0].value;
query.addEventListener("input", () => {
  group.value = query.value.trim() ? "" : browsed;
});
group.addEventListener("input", () => {
  browsed = group.value;
  query.value = "";
});
keepToItself(picker, () => tabStop()?.focus());

choices.addEventListener("click", async ({ target }) => {
  const button = target.closest("button[aria-pressed]");
  if (!button) return;
  const wasPicked = button.getAttribute("aria-pressed") === "true";
  button.setAttribute("aria-pressed", !wasPicked);
  if (await list.change({ toggle: button.value })) announce(wasPicked ? picker.dataset.removed : picker.dataset.added, button.textContent);
});

// The pictures are one stop for Tab, and the arrow keys move among them.
choices.addEventListener("focusin", ({ target }) => {
  if (!target.matches("[aria-pressed]")) return;
  tabStop().tabIndex = -1;
  target.tabIndex = 0;
});
choices.addEventListener("keydown", (event) => {
  const all = buttons();
  const place = all.indexOf(event.target);
  const across = all.filter((button) => button.offsetTop === all[0].offsetTop).length;
  const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -across, ArrowDown: across, Home: -place, End: all.length }[event.key];
  if (place < 0 || step === undefined || event.altKey || event.metaKey) return;
  event.preventDefault();
  all[Math.min(place + step, all.length - 1)]?.focus();
});
