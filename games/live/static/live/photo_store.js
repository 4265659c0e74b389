// Photos that wait to be sent are kept apart from the ticks, since a few would fill localStorage.

// biome-ignore lint/correctness/noUnusedVariables: It is joined with ticks.js, which uses it.
const photoStore = (() => {
  // These could not be stored, and last only as long as the page.
  const inMemory = new Map();
  let opened;

  function run(mode, ask) {
    opened ??= new Promise((resolve, reject) => {
      const request = indexedDB.open("unsent photos");
      request.onupgradeneeded = () => request.result.createObjectStore("photos");
      Object.assign(request, { onsuccess: () => resolve(request.result), onerror: reject });
    });
    return opened.then(
      (database) =>
        new Promise((resolve, reject) => {
          const transaction = database.transaction("photos", mode);
          const request = ask(transaction.objectStore("photos"));
          Object.assign(transaction, { oncomplete: () => resolve(request.result), onabort: reject });
        }),
    );
  }

  return {
    async save(address) {
      const id = `${Date.now()} ${Math.random()}`;
      await run("readwrite", (photos) => photos.put(address, id)).catch(() => inMemory.set(id, address));
      return id;
    },
    load: async (id) => inMemory.get(id) ?? (await run("readonly", (photos) => photos.get(id)).catch(() => undefined)),
    discard: (id) => id && (inMemory.delete(id) || run("readwrite", (photos) => photos.delete(id)).catch(() => {})),
    isAllStored: () => !inMemory.size,
  };
})();
