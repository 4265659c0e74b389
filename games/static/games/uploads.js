// Sends a file as soon as it is chosen, so that the preview and the form need only its name.

document.addEventListener("change", ({ target: input }) => {
  const upload = input.type === "file" && input.closest("[data-upload]");
  if (!upload || !input.files.length) return;
  const isTooLarge = input.files[0].size > Number(input.dataset.mostBytes);
  upload.querySelector(".too-large").hidden = !isTooLarge;
  if (isTooLarge) input.value = "";
  else window.htmx.trigger(upload, "chosen");
});
