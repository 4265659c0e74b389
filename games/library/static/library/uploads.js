// Sends a file as soon as it is chosen, so that the preview and the form need only its name.

for (const upload of document.querySelectorAll("[data-upload]")) {
  const [file, remove, kept] = ["[type=file]", "[type=checkbox]", "[name^=kept_]"].map((each) => upload.querySelector(each));
  const picture = upload.querySelector("img");

  onEachChange(upload, () => {
    picture.parentElement.hidden = !kept.value;
    if (kept.value) picture.src = `${upload.dataset.upload}/${kept.value}`;
  });

  file.addEventListener("change", () => {
    if (!file.files.length) return;
    const isTooLarge = file.files[0].size > Number(file.dataset.mostBytes);
    upload.querySelector(".too-large").hidden = !isTooLarge;
    if (isTooLarge) file.value = "";
    else window.htmx.trigger(upload, "chosen");
  });

  upload.addEventListener("htmx:afterSwap", ({ target: answer }) => {
    file.value = "";
    const token = answer.querySelector("[data-token]")?.dataset.token;
    if (!token) return;
    answer.replaceChildren();
    [kept.value, remove.checked] = [token, false];
    kept.dispatchEvent(new Event("input", { bubbles: true }));
  });
}
