import { offerTableChoices } from "../library/table_choices.js";

const form = document.getElementById("guests-form");
const { keep, text } = form.elements;
offerTableChoices(form);

// A tick goes by its row's number, so it must follow its line when others are added or removed.
const linesNow = () => text.value.trim().split("\n");
let before = linesNow();
let ticked = [];
text.addEventListener("beforeinput", () => {
  before = linesNow();
  ticked = keep.value.split(" ");
});
text.addEventListener("input", () => {
  const lines = linesNow();
  const isOneEdit =
    lines.length === before.length && lines.filter((line, n) => line !== before[n]).length < 2;
  const rows = isOneEdit ? ticked : ticked.map((row) => lines.indexOf(before[row - 1]) + 1);
  keep.value = rows.filter(Boolean).join(" ");
});

// The list is drawn anew after each tick, and would jump back to its top.
let scrolled = 0;
const leftOut = () => document.getElementById("left-out");
form.addEventListener("htmx:beforeSwap", () => {
  scrolled = leftOut()?.scrollTop ?? 0;
});
form.addEventListener("htmx:afterSwap", () => leftOut()?.scrollTo(0, scrolled));
