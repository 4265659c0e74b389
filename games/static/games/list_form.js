const form = document.getElementById("list-form");
const { file, text, separator } = form.elements;
const dropFile = document.getElementById("drop-file");

onEachChange(form, () => {
  const hasFile = file.files.length > 0;
  text.closest(".field").hidden = hasFile;
  dropFile.hidden = !hasFile;
  form.elements.name.placeholder = hasFile ? file.files[0].name.replace(/\.[^.]*$/, "") : "";
});

// A file is a fresh start: choices about the text or file before it would misread this one.
file.addEventListener("input", () => {
  for (const select of form.querySelectorAll("select")) {
    const saved = !file.files.length && select.querySelector("[selected]")?.value;
    select.value = saved || (select === separator ? "auto" : "");
  }
});

dropFile.addEventListener("click", () => {
  file.value = "";
  file.dispatchEvent(new Event("input", { bubbles: true }));
});
