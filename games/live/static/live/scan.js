// Scan takes a photo of a card's QR code, and checks that card as if its number had been typed.
// A form that wants something else of it cancels the event "scanned".
{
  const PATIENCE_MILLISECONDS = 30000;
  const camera = Object.assign(document.createElement("input"), { type: "file", accept: "image/*", hidden: true });
  camera.setAttribute("capture", "environment");
  document.body.append(camera);

  const read = async (button, photo) => {
    const body = new FormData();
    body.append("photo", photo);
    const sent = askPatiently(button.dataset.url, { method: "POST", body }, PATIENCE_MILLISECONDS);
    return sent.then((response) => response.json()).catch(() => ({ problem: button.dataset.unsent }));
  };

  document.addEventListener("click", ({ target }) => target.closest("#scan") && camera.click());

  camera.addEventListener("change", async () => {
    const [button, photo] = [document.getElementById("scan"), camera.files[0]];
    if (!photo) return;
    const { form, textContent } = button;
    form.querySelector(".problem")?.remove();
    Object.assign(button, { textContent: button.dataset.reading, disabled: true });
    const { card, problem } = await read(button, photo);
    Object.assign(button, { textContent, disabled: false });
    camera.value = "";
    const isTaken = !form.dispatchEvent(new CustomEvent("scanned", { detail: { card, problem }, cancelable: true }));
    if (isTaken) return;
    if (!card) return refuseIn(form, problem);
    form.elements.card.value = card;
    form.querySelector("button").click();
  });
}
