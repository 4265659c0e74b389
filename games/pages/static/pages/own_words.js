// The scripts of the list, the game and the order do the rest.

// Enter would send the form, and nobody who ends a title with it means to order cards.
document.getElementById("own-words").addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target.matches("input:not([name=cards], [type=file], [type=color])")) event.preventDefault();
});
