// A timer may be calling on another screen, and the room must not play on during a claim.
const form = document.getElementById("pause");
fetch(form.action, { method: "POST", body: new FormData(form), headers: { "X-Requested-With": "fetch" } });
fitWords();
document.fonts.addEventListener("loadingdone", fitWords);
