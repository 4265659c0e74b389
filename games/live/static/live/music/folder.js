// Opens the host's music folder. Its `files` give a function for each path, which fetches that file.

import { keep, kept } from "./store.js";

const TYPES = new Set(document.getElementById("music").dataset.types.split(" "));
const isHidden = (name) => /^\.[^.]|^__MACOSX$/.test(name);
const isSound = (name) => TYPES.has(name.split(".").pop().toLowerCase());

// Only Chromium has this, and only on a secure page. Elsewhere a file input asks each time.
export const canRemember = "showDirectoryPicker" in window;

// Returns the `name` of the latest folder, and its `handle` where the browser gave one.
export const latestFolder = () => kept("folder");
export const rememberFolder = ({ name, handle }) => keep("folder", { name, handle });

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
