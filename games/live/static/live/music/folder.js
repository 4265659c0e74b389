// Opens the host's music folder. Its `files` give a function for each path, which fetches that file.

const TYPES = new Set(document.getElementById("music").dataset.types.split(" "));
const isHidden = (name) => name.startsWith("._") || /^\.[^.]|^__MACOSX$/.test(name);
const isSound = (name) => TYPES.has(name.split(".").pop().toLowerCase());

// Only Chromium has this, and only on a secure page. Elsewhere a file input asks each time.
export const canRemember = "showDirectoryPicker" in window;

function inStore(mode, act) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open("music");
    opening.onupgradeneeded = () => opening.result.createObjectStore("folders");
    opening.onerror = reject;
    opening.onsuccess = () => {
      const request = act(opening.result.transaction("folders", mode).objectStore("folders"));
      Object.assign(request, { onsuccess: () => resolve(request.result), onerror: reject });
      opening.result.close();
    };
  }).catch(() => null);
}

// Returns the `name` of the latest folder, and its `handle` where the browser gave one.
export const latestFolder = () => inStore("readonly", (store) => store.get("latest"));
export const rememberFolder = ({ name, handle }) => inStore("readwrite", (store) => store.put({ name, handle }, "latest"));

export async function folderAt(handle) {
  const files = new Map();
  async function walk(folder, before) {
    const inner = [];
    for await (const [name, entry] of folder) {
      if (isHidden(name)) continue;
      // A drive has folders that nobody may read.
      if (entry.kind === "directory") inner.push(walk(entry, `${before}${name}/`).catch(() => {}));
      else if (isSound(name)) files.set(before + name, () => entry.getFile());
    }
    await Promise.all(inner);
  }
  await walk(handle, "");
  return { name: handle.name, handle, files };
}

export function folderOf(chosen) {
  const files = new Map();
  const name = chosen[0]?.webkitRelativePath.split("/")[0] ?? "";
  for (const file of chosen) {
    const path = file.webkitRelativePath.slice(name.length + 1);
    if (isSound(path) && !path.split("/").some(isHidden)) files.set(path, async () => file);
  }
  return { name, files };
}
