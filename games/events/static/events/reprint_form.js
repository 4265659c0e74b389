// Large print starts from one card a page, and another number can then be chosen.

const { large_print: largePrint, per_page: perPage } = document.getElementById("reprint-form").elements;
let before = perPage.value;

largePrint.addEventListener("input", () => {
  if (largePrint.checked) before = perPage.value;
  perPage.value = largePrint.checked ? "1" : before;
});
