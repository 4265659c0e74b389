// What the host must not miss stays on the screen until they put it away, however fast they go on.
const list = document.getElementById("notices");

export function addNotice(words, kind) {
  const notice = document.getElementById("notice").content.firstElementChild.cloneNode(true);
  notice.classList.add(kind);
  notice.firstElementChild.textContent = words;
  for (const old of [...list.children].filter((each) => each.firstElementChild.textContent === words)) old.remove();
  list.append(notice);
}

export function clearNotices(kinds = "*") {
  for (const notice of [...list.children].filter((each) => each.matches(kinds))) notice.remove();
}

list.addEventListener("click", ({ target }) => {
  target.closest("button")?.closest(".notice").remove();
  // The rest of the screen is fitted to the room that this leaves.
  dispatchEvent(new Event("resize"));
});
