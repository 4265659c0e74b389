// The form that awards a checked card has a row for each further winner, and always one to spare.
document.addEventListener("input", ({ target }) => {
  const row = target.closest(".sharer");
  if (!row || row.nextElementSibling?.matches(".sharer")) return;
  const spare = row.cloneNode(true);
  for (const box of spare.querySelectorAll("input")) box.value = "";
  row.after(spare);
});

// What was typed stays in the form, beside the reason.
// biome-ignore lint/correctness/noUnusedVariables: The pages that check a claim call it.
function refuseIn(form, words) {
  form.querySelector(".problem")?.remove();
  const problem = Object.assign(document.createElement("p"), { className: "problem", textContent: words });
  problem.setAttribute("role", "alert");
  form.appendChild(problem).scrollIntoView({ block: "nearest" });
}
