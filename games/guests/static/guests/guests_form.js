import { offerTableChoices } from "../library/table_choices.js";

const form = document.getElementById("guests-form");
const { keep, text } = form.elements;
offerTableChoices(form);

// A tick goes by its row's number, which would be another row's once a line is added or removed.
const countLines = () => text.value.trim().split("\n").length;
let lines = countLines();
text.addEventListener("beforeinput", () => {
  lines = countLines();
});
text.addEventListener("input", () => {
  if (countLines() !== lines) keep.value = "";
});

// The list is drawn anew after each tick, and would jump back to its top.
let scrolled = 0;
const leftOut = () => document.getElementById("left-out");
form.addEventListener("htmx:beforeSwap", () => {
  scrolled = leftOut()?.scrollTop ?? 0;
});
form.addEventListener("htmx:afterSwap", () => leftOut()?.scrollTo(0, scrolled));
