// What the picture picker and the generator share: they edit the list of the form that they are in.

import { forgetChoices } from "./table_choices.js";

// Each change waits for the one before, since it starts from that one's result.
let queue = Promise.resolve();
let waiting = 0;

export const isChanging = () => waiting > 0;

// The server reads the list and changes it, as in games/forms/list_additions.py.
export function listEditedBy(tool) {
  const text = document.getElementById(tool.dataset.words);
  const { form } = text;
  const { rows, file, keep_case: keepCase } = form.elements;
  const textChoices = document.querySelectorAll("#text-choices :is(input, select)");
  const typed = () => [text, rows, file, keepCase, ...textChoices, ...document.getElementById("reading-options").children];
  const snapshot = () => JSON.stringify(typed().map((field) => [field.value, field.checked]));

  async function ask(change) {
    const body = new FormData();
    const wanted = ["csrfmiddlewaretoken", ...typed().map((field) => field.name)];
    for (const [name, value] of new FormData(form)) if (wanted.includes(name)) body.append(name, value);
    for (const [name, value] of Object.entries(change)) body.append(name, value);
    if ("exact" in text.dataset) body.append("exact", "yes");
    body.set("csrfmiddlewaretoken", currentToken());
    body.set("space", document.body.dataset.space);
    const before = snapshot();
    const answer = await (await fetch(tool.dataset.address, { method: "POST", body, headers: { "HX-Request": "true" } })).json();
    // What was typed meanwhile must not be overwritten.
    return snapshot() === before ? answer : ask(change);
  }

  // The list no longer has the table's unused columns, which may have been meant as clues.
  function offerTableBack(note) {
    const notice = document.getElementById("table-left-out");
    const before = typed().map((field) => [field, field.value]);
    notice.firstElementChild.textContent = note;
    notice.hidden = false;
    notice.querySelector("button").onclick = () => {
      for (const [field, value] of before) field.value = value;
      notice.hidden = true;
      text.dispatchEvent(new Event("input", { bubbles: true }));
      text.focus();
    };
  }

  async function apply(change) {
    const answer = await ask(change).catch(() => ({}));
    tool.querySelector(".unsent")?.remove();
    if (!("text" in answer)) {
      const notice = document.getElementById("form-unsent").content.firstElementChild.cloneNode(true);
      notice.textContent = answer.problem ?? notice.textContent;
      tool.querySelector(".fields").append(notice);
      notice.scrollIntoView({ block: "nearest" });
      return false;
    }
    if (answer.left_out) offerTableBack(answer.left_out);
    forgetChoices();
    [text.value, rows.value, keepCase.checked, file.value] = [answer.text, answer.rows, answer.keep_case, ""];
    for (const field of textChoices) if (field.type !== "checkbox") field.value = "";
    text.scrollTop = text.scrollHeight;
    return true;
  }

  // Resolves to whether the change was made.
  function change(fields) {
    waiting += 1;
    queue = queue.then(async () => {
      const isMade = await apply(fields);
      waiting -= 1;
      text.dispatchEvent(new Event("input", { bubbles: true }));
      return isMade;
    });
    return queue;
  }

  // A form that is sent straight after a change waits for it.
  const sendAfterChanges = async (event) => {
    if (!isChanging()) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    if (await queue) form.requestSubmit(event.submitter);
  };
  form.addEventListener("submit", sendAfterChanges);

  return { form, change, contents: () => rows.value || text.value };
}

// The tool's own fields are no part of the list, so they neither send the form nor refresh it.
export function keepToItself(tool, onEnter) {
  tool.addEventListener("input", (event) => event.stopPropagation());
  tool.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing || !event.target.matches("input, select")) return;
    event.preventDefault();
    onEnter();
  });
}
