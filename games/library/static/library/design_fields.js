// Gives a design's fields their colour pickers and placeholders, and keeps the chosen look in view.

// A colour picker cannot be blank, so it only writes into the text field that is sent.
for (const picker of document.querySelectorAll("[type=color]")) {
  const text = picker.nextElementSibling;
  picker.addEventListener("input", () => {
    text.value = picker.value;
  });
  text.addEventListener("input", () => {
    if (/^#[0-9a-f]{6}$/i.test(text.value)) picker.value = text.value;
  });
}

const freeText = document.querySelector("[name=free_text][data-by-language]");
if (freeText) {
  onEachChange(freeText.form, () => {
    freeText.placeholder = JSON.parse(freeText.dataset.byLanguage)[freeText.form.elements.language.value] ?? "";
  });
}

// On a phone the looks scroll sideways, and the chosen one may be out of sight.
const look = document.querySelector(".themes :checked")?.closest("div");
if (look) look.parentElement.scrollLeft = look.offsetLeft - look.parentElement.offsetLeft - look.offsetWidth;
