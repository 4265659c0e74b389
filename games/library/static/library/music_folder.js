// A folder of songs is sent as a file of its paths, as games/core/lists/formats/music_folders.py reads it.

const offer = document.getElementById("music-folder");
const { file } = offer.closest("form").elements;
onEachChange(file.form, () => {
  offer.hidden = file.files.length > 0;
});

const [chooseFolder, folder, reassurance] = offer.children;
chooseFolder.addEventListener("click", () => {
  // The browser is about to ask whether to "upload" the files.
  reassurance.hidden = false;
  folder.click();
});
folder.addEventListener("input", (event) => event.stopPropagation());
folder.addEventListener("change", () => {
  if (!folder.files.length) return;
  const [name] = folder.files[0].webkitRelativePath.split("/");
  const types = offer.dataset.types.split(" ");
  const songs = [...folder.files].filter((each) => types.includes(each.name.split(".").pop().toLowerCase()));
  const paths = songs.map((each) => each.webkitRelativePath.slice(name.length + 1));
  const listing = new DataTransfer();
  listing.items.add(new File([["\ufeffBingo Press folder: ", name, "\n", paths.join("\n")].join("")], `${name}.txt`));
  [file.files, folder.value] = [listing.files, ""];
  file.dispatchEvent(new Event("input", { bubbles: true }));
});
