// Keeps the latest folder, and each file's loudness, in this browser. A browser that refuses only forgets them.

function inStore(mode, act) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open("music");
    opening.onupgradeneeded = () => opening.result.createObjectStore("kept");
    opening.onerror = reject;
    opening.onsuccess = () => {
      const request = act(opening.result.transaction("kept", mode).objectStore("kept"));
      Object.assign(request, { onsuccess: () => resolve(request.result), onerror: reject });
      opening.result.close();
    };
  }).catch(() => null);
}

export const kept = (key) => inStore("readonly", (store) => store.get(key));
export const keep = (key, value) => inStore("readwrite", (store) => store.put(value, key));
