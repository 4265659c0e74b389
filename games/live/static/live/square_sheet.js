// The sheet in which a player gives a square its proof.

const LONGEST_PHOTO_SIDE = 1280;

// Focus stays inside a sheet while it is open, and returns to where it was.
function openSheet(sheet, first) {
  const opener = document.activeElement;
  const listeners = {
    focusin: ({ target }) => sheet.contains(target) || first.focus(),
    keydown: ({ key }) => key === "Escape" && close(),
    click: ({ target }) => target.closest("[data-closes]") && close(),
  };
  function close() {
    for (const [type, listener] of Object.entries(listeners)) document.removeEventListener(type, listener);
    sheet.hidden = true;
    opener.focus({ preventScroll: true });
  }
  for (const [type, listener] of Object.entries(listeners)) document.addEventListener(type, listener);
  sheet.hidden = false;
  first.focus();
  return close;
}

// Drawing it anew also leaves its place and time behind. The page may load no blob: address.
async function shrunk(file) {
  const loaded = (source, start) =>
    new Promise((resolve, reject) => {
      Object.assign(source, { onload: () => resolve(source), onerror: reject });
      start(source);
    });
  const { result } = await loaded(new FileReader(), (reader) => reader.readAsDataURL(file));
  const picture = await loaded(new Image(), (image) => image.setAttribute("src", result));
  const scale = Math.min(1, LONGEST_PHOTO_SIDE / Math.max(picture.naturalWidth, picture.naturalHeight));
  const [width, height] = [picture.naturalWidth, picture.naturalHeight].map((side) => Math.max(1, Math.round(side * scale)));
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const pen = Object.assign(canvas.getContext("2d"), { fillStyle: "#fff" });
  pen.fillRect(0, 0, width, height);
  pen.drawImage(picture, 0, 0, width, height);
  return canvas.toDataURL("image/jpeg", 0.75);
}

// biome-ignore lint/correctness/noUnusedVariables: It is joined with ticking.js, which calls it.
function editSquare(card, index, { proof: asked, refusals }, { title, closed, mayClear }) {
  const isClosed = Boolean(closed);
  const sheet = document.getElementById("square");
  const form = sheet.firstElementChild;
  const { note, person, photo: chooser, tick, clear } = form.elements;
  const [word, signed, preview, fault] = ["word", "signed", "preview", "fault"].map((id) => document.getElementById(id));
  const say = (element, words) => Object.assign(element, { textContent: words ?? "", hidden: !words });
  const { isTicked, unsent, refused, saved } = card.squareAt(index);
  const entered = unsent ?? refused ?? {};
  let photo;
  let shrinking;

  function showPhoto(address) {
    preview.hidden = !address;
    if (address) preview.src = address;
  }

  form.reset();
  document.getElementById("square-title").textContent = title;
  say(word, closed || (saved.sent_back && `${form.dataset.sentBack} ${saved.word ?? ""}`));
  say(signed, saved.person && `${form.dataset.signed} ${saved.person}`);
  say(fault, refused && (refusals[refused.reason] ?? refused.message));
  if (note) note.value = entered.note ?? saved.note ?? "";
  if (person) person.value = entered.person ?? "";
  if (preview) showPhoto(!entered.photo && typeof saved.photo === "string" && `${location.pathname}/photos/${saved.photo}`);
  if (preview && entered.photo) photoStore.load(entered.photo).then((address) => photo || showPhoto(address));
  for (const control of [note, person, chooser].filter(Boolean)) control.disabled = isClosed;
  tick.hidden = isClosed;
  clear.hidden = isClosed || !(isTicked || refused || saved.sent_back);
  const close = openSheet(sheet, isClosed ? form.querySelector("[data-closes]") : (person ?? chooser ?? note ?? tick));

  if (chooser) {
    chooser.onchange = () => {
      if (!chooser.files[0]) return;
      shrinking = shrunk(chooser.files[0]).catch(() => undefined).then((address) => {
        photo = address;
        say(fault, !photo && form.dataset.unreadable);
        showPhoto(photo);
      });
    };
  }
  clear.onclick = () => {
    if (!mayClear(card, index)) return;
    card.set(index, { on: false });
    close();
  };
  form.onsubmit = async (event) => {
    event.preventDefault();
    await shrinking;
    const given = { note: note?.value.trim(), person: person?.value.trim(), photo };
    const has = { note: given.note, person: given.person || saved.person, photo: photo || entered.photo || saved.photo };
    if (asked in has && !has[asked]) return say(fault, refusals[`${asked}_missing`]);
    // The server refuses to replace a note that this page has not seen.
    if (note) given.was = unsent ? unsent.was : (saved.note ?? "");
    if (photo) given.photo = await photoStore.save(photo);
    card.set(index, { on: true, ...Object.fromEntries(Object.entries(given).filter(([, value]) => value !== undefined)) });
    close();
  };
}
