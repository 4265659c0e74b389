// Shows a list's items to be typed over, and keeps what was touched as JSON in the one field that is sent.

const MOST_SHOWN = 100;
const editor = document.getElementById("item-editor");
const { items, longest } = JSON.parse(document.getElementById("item-facts").textContent);
const field = editor.querySelector("[name=items]");
const [search, list] = [document.getElementById("find-item"), editor.querySelector("ul")];
const part = (name) => editor.querySelector(`[data-part=${name}]`);
const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
const searched = items.map((item) => plain([item.text, item.second_line ?? "", ...(item.clues ?? [])].join("\n")));
const inOrder = [...items.keys()].sort((a, b) => items[a].text.localeCompare(items[b].text, undefined, { numeric: true }));
let edits = {};

// A path is the name of a part, or "clues" and a clue's place. Undefined means that it is as it was.
function note(place, [name, clue], value) {
  const edit = { ...edits[place] };
  edit[name] = clue === undefined ? value : { ...edit.clues, [clue]: value };
  const written = JSON.stringify(edit);
  edits[place] = /^\{("clues":\{\})?\}$/.test(written) ? undefined : JSON.parse(written);
  field.value = JSON.stringify(edits);
}

function textBox(place, path, label) {
  const valueIn = (item) => path.reduce((found, key) => found?.[key], item);
  const printed = valueIn(items[place]);
  const box = make("input", { value: valueIn(edits[place]) ?? printed, maxLength: longest, dir: "auto", spellcheck: true, autocomplete: "off" });
  box.placeholder = printed || label;
  box.setAttribute("aria-label", [label, items[place].text].filter(Boolean).join(": "));
  box.classList.toggle("edited", box.value !== printed);
  box.addEventListener("input", () => {
    box.classList.toggle("edited", box.value !== printed);
    note(place, path, box.value === printed ? undefined : box.value);
  });
  return box;
}

async function upload(file) {
  const body = new FormData();
  body.append("logo_file", file);
  body.append("space", document.body.dataset.space);
  body.append("csrfmiddlewaretoken", currentToken());
  const answer = await fetch(editor.dataset.uploadTo, { method: "POST", body, headers: { "X-Requested-With": "fetch" } })
    .then((response) => response.text())
    .catch(() => "");
  const page = new DOMParser().parseFromString(answer, "text/html");
  const token = page.querySelector("[data-token]")?.dataset.token;
  part("problem").textContent = page.querySelector(".problem")?.textContent ?? editor.dataset.unsent;
  part("problem").hidden = Boolean(token);
  return token;
}

function picturePicker(place) {
  const address = () => (edits[place]?.picture ? `${editor.dataset.uploadTo}/${edits[place].picture}` : items[place].picture);
  const picture = make("img", { src: address(), alt: "", loading: "lazy" });
  const chooser = make("input", { type: "file", accept: "image/png,image/jpeg,image/webp", className: "unseen" });
  chooser.setAttribute("aria-label", `${editor.dataset.picture}: ${items[place].text}`);
  chooser.addEventListener("change", async () => {
    const token = chooser.files.length && (await upload(chooser.files[0]));
    chooser.value = "";
    if (!token) return;
    note(place, ["picture"], token);
    picture.src = address();
    field.dispatchEvent(new Event("input", { bubbles: true }));
  });
  const button = make("label", { className: "button small", textContent: editor.dataset.picture });
  button.append(chooser);
  return [picture, button];
}

function row(place) {
  const item = items[place];
  const boxes = [textBox(place, ["text"], "")];
  if ("second_line" in item) boxes.push(textBox(place, ["second_line"], editor.dataset.secondLine));
  for (const clue of (item.clues ?? []).keys()) boxes.push(textBox(place, ["clues", clue], editor.dataset.clue));
  const [picture, button] = item.picture ? picturePicker(place) : [];
  const element = make("li");
  element.append(...[picture, ...boxes, button].filter(Boolean));
  return element;
}

// An item that has been edited stays in view, whatever is searched for.
function show() {
  const wanted = plain(search.value.trim());
  const found = inOrder.filter((place) => !edits[place] && searched[place].includes(wanted));
  const edited = inOrder.filter((place) => edits[place]);
  const shown = wanted ? [...found.slice(0, MOST_SHOWN), ...edited] : [...edited, ...found.slice(0, MOST_SHOWN)];
  list.replaceChildren(...shown.map(row));
  part("more").hidden = found.length <= MOST_SHOWN;
  part("none").hidden = searched.some((text) => text.includes(wanted));
}

function read() {
  try {
    edits = JSON.parse(field.value || "{}");
  } catch {
    // The page says that the items arrived damaged.
    field.value = "";
  }
  show();
}

search.addEventListener("input", (event) => {
  event.stopPropagation();
  show();
});
// Enter would send the whole form from the middle of the list.
editor.addEventListener("keydown", (event) => event.key === "Enter" && event.target.type !== "file" && event.preventDefault());
// Back restores the field, but not the controls made here.
addEventListener("pageshow", () => setTimeout(() => (field.value || "{}") !== JSON.stringify(edits) && read()));
read();
