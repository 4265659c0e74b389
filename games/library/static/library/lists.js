// Choosing how to sort acts at once. Without this, Search applies it.
{
  const form = document.getElementById("find-lists");
  form?.elements.sort.addEventListener("change", () => form.requestSubmit());
}
