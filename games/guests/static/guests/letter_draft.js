// Keeps an unsent message in this tab, so that its writer can look at another page meanwhile.
const form = document.getElementById("letter-form");
const key = `letter:${location.pathname}`;
const { sender, message } = form.elements;

try {
  const draft = JSON.parse(sessionStorage.getItem(key));
  if (draft) {
    [sender.value, message.value] = draft;
    message.dispatchEvent(new Event("input", { bubbles: true }));
  }
  form.addEventListener("input", () => sessionStorage.setItem(key, JSON.stringify([sender.value, message.value])));
  form.addEventListener("submit", () => sessionStorage.removeItem(key));
} catch {
  // Storage is switched off. Back still brings the typed text.
}
