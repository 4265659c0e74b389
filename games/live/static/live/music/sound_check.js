// The sound check lists the songs, with those that need care first, and lets the host set each clip.

import { choose, library, listSongs, needsCare, pathOf, stateOf, usualStart } from "./library.js";

const MOST_ROWS = 200;
const STATES = { missing: "failed", unplayable: "failed", doubtful: "queued", byName: "", checking: "", ready: "ready" };
const byId = (id) => document.getElementById(id);
const dialog = byId("sound-check");
const words = dialog.dataset;

function asClock(seconds) {
  const tenths = Math.round(seconds * 10);
  return `${Math.floor(tenths / 600)}:${tenths % 600 < 100 ? "0" : ""}${(tenths % 600) / 10}`;
}

// Returns null for a blank, and NaN for what is no time.
function secondsIn(typed) {
  const time = typed.trim().replace(",", ".").replace(/ ?s$/, "");
  if (!time) return null;
  return /^(\d{1,3}:)?\d{1,4}(\.\d+)?$/.test(time) ? time.split(":").reduce((sum, part) => sum * 60 + Number(part), 0) : Number.NaN;
}

// `listen` plays a song's clip, or the song from a given second.
export function soundCheckWith({ player, listen }) {
  const rows = new Map();
  const songOf = (element) => [...rows].find(([, row]) => row.contains(element))?.[0];
  let selected = null;
  let picking = null;
  let isSeeking = false;

  function reasonFor(song) {
    const own = { missing: words.whyMissing, doubtful: words.whyDoubtful, unplayable: words.whyUnplayable }[stateOf(song)];
    if (own) return own;
    if (song.sound?.isOutside) return words.whyOutside;
    return song.sound?.duration && song.clip?.start >= song.sound.duration ? words.whyLate : "";
  }

  function fill(song) {
    const row = rows.get(song);
    if (!row) return;
    const [state, part] = [stateOf(song), (selector) => row.querySelector(selector)];
    const duration = song.sound?.duration;
    row.dataset.state = state;
    part("b").textContent = song.title;
    part("bdi").textContent = song.artist;
    part("small").textContent = part("small").title = song.sound?.path ?? song.clip?.file ?? "";
    Object.assign(part(".status"), { textContent: words[state], className: `status ${STATES[state]}`, hidden: state === "ready" });
    Object.assign(part(".why"), { textContent: reasonFor(song), className: "why help" });
    Object.assign(part(".listen"), { disabled: !song.sound, ariaLabel: part(".listen").dataset.words.replace("{name}", () => song.title) });
    const times = {
      start: [song.clip?.start, asClock, duration && usualStart(song.sound)],
      length: [song.clip?.length, String, duration && Math.min(library.usualLength, Math.ceil(duration))],
    };
    for (const [name, [own, asText, usual]] of Object.entries(times)) {
      const box = part(`[name=${name}]`);
      box.parentElement.hidden = state !== "ready";
      box.placeholder = duration ? asText(usual) : "";
      // What is being typed stays.
      if (box.value === box.defaultValue) box.value = box.defaultValue = (own ?? null) === null ? "" : asText(own);
    }
    part(".seeking").hidden = song !== selected || !Number.isFinite(duration);
    part("[type=range]").max = Number.isFinite(duration) ? Math.floor(duration) : 0;
    part(".actions").hidden = song !== selected && ["ready", "checking"].includes(state);
    const offered = { confirm: state === "doubtful", silence: state !== "byName", forget: song.isChosen };
    for (const [action, isOffered] of Object.entries(offered)) part(`[data-do=${action}]`).hidden = !isOffered;
  }

  function tally() {
    const counts = Object.keys(STATES).map((state) => [state, library.songs.filter((song) => stateOf(song) === state).length]);
    const chips = counts.filter(([, count]) => count).reverse().map(([state, count]) =>
      Object.assign(document.createElement("span"), { className: `status ${STATES[state]}`, textContent: `${words[state]} · ${count}` }),
    );
    if (library.unmeasured) chips.push(Object.assign(document.createElement("small"), { ariaHidden: true, textContent: `${words.measuring} ${library.unmeasured}` }));
    if (!library.songs.some((song) => song.sound)) chips.push(words.wrongFolder);
    byId("sound-tally").replaceChildren(...(library.isListed ? chips : [words.noSongs]));
  }

  function draw() {
    if (!dialog.open) return;
    const wanted = byId("find-song").value.trim().toLowerCase();
    const found = library.songs.filter((song) => song.label.replace("\n", " ").toLowerCase().includes(wanted));
    const { compare } = new Intl.Collator(document.documentElement.lang, { numeric: true });
    found.sort((one, other) => needsCare(other) - needsCare(one) || compare(one.label, other.label));
    rows.clear();
    for (const song of found.slice(0, MOST_ROWS)) {
      rows.set(song, byId("song").content.firstElementChild.cloneNode(true));
      fill(song);
    }
    byId("songs").replaceChildren(...rows.values());
    const more = Object.assign(document.createElement("li"), { className: "more", textContent: words.more.replace("{n}", found.length - rows.size) });
    if (found.length > rows.size) byId("songs").append(more);
    byId("folder-name").textContent = library.folder.name;
    tally();
  }

  function showPlaying() {
    for (const [song, row] of rows) row.querySelector(".listen").ariaPressed = song === selected && player.isPlaying();
    const row = rows.get(selected);
    if (!row) return;
    const slider = row.querySelector("[type=range]");
    if (!isSeeking) slider.value = player.position();
    row.querySelector("output").textContent = asClock(Math.floor(slider.value));
  }

  function warn(song, text) {
    const why = rows.get(song)?.querySelector(".why");
    if (why) Object.assign(why, { textContent: text, className: "why problem" });
  }

  async function save(song, clip, options) {
    const problem = await choose(song, clip, { ...options, onSilence: () => warn(song, words.unsent) });
    if (problem) warn(song, problem);
  }

  // The list's own path stays, unless the host has said that it is another file.
  const clipOf = ({ clip, sound }) => ({ file: sound.path, start: null, length: null, ...clip });

  function select(song) {
    const before = selected;
    selected = song;
    for (const each of [before, song]) fill(each);
  }

  function setTime(song, box) {
    const seconds = secondsIn(box.value);
    if (Number.isNaN(seconds)) return warn(song, words.notATime);
    if (box.name === "start" && seconds >= song.sound.duration) return warn(song, words.pastTheEnd.replace("{time}", asClock(song.sound.duration)));
    box.defaultValue = box.value;
    save(song, { ...clipOf(song), [box.name]: seconds });
  }

  const ACTIONS = {
    listen(song) {
      if (song === selected && player.isPlaying()) return player.stop();
      select(song);
      listen(song);
    },
    start(song, row) {
      const isDoubted = stateOf(song) === "doubtful";
      save(song, { ...clipOf(song), ...(isDoubted && { file: song.sound.path }), start: Number(row.querySelector("[type=range]").value) }, { confirm: isDoubted });
      listen(song);
    },
    confirm: (song) => save(song, { ...clipOf(song), file: song.sound.path }, { confirm: true }),
    pick(song) {
      picking = song;
      byId("one-file").click();
    },
    silence(song) {
      player.stop();
      save(song, null);
    },
    forget: (song) => save(song, null, { forget: true }),
  };

  byId("songs").addEventListener("click", ({ target }) => {
    const song = songOf(target);
    if (song && target.dataset.do) ACTIONS[target.dataset.do](song, rows.get(song));
    else if (song && target.closest(".name")) select(song === selected ? null : song);
  });
  byId("songs").addEventListener("input", ({ target }) => {
    isSeeking = target.type === "range";
  });
  byId("songs").addEventListener("change", async ({ target }) => {
    if (target.type !== "range") return setTime(songOf(target), target);
    await listen(songOf(target), Number(target.value));
    isSeeking = false;
  });
  byId("one-file").addEventListener("change", async ({ target }) => {
    const [file, song] = [target.files[0], picking];
    if (!file) return;
    target.value = "";
    select(song);
    // The list's start is for this song, whichever file it is in.
    save(song, { start: null, length: null, ...song.clip, file: await pathOf(file) }, { confirm: true });
    if (song.sound) listen(song);
  });
  byId("find-song").addEventListener("input", draw);
  byId("usual-length").addEventListener("change", ({ target }) => {
    library.usualLength = Number(target.value);
    localStorage.setItem("clip length", target.value);
    draw();
  });
  byId("usual-length").value = library.usualLength = Number(localStorage.getItem("clip length") ?? library.usualLength);

  library.addEventListener("songs", draw);
  for (const type of ["checked", "measured"]) library.addEventListener(type, () => dialog.open && tally());
  library.addEventListener("song", ({ detail }) => {
    fill(detail);
    if (dialog.open) tally();
  });
  // A file that turned out to be unplayable moves up, unless the host is at work in the list.
  library.addEventListener("checked", () => selected || byId("songs").matches(":focus-within") || draw());

  let following;
  dialog.addEventListener("close", () => clearInterval(following));

  return function open() {
    selected = null;
    byId("find-song").value = "";
    if (!dialog.open) dialog.showModal();
    clearInterval(following);
    following = setInterval(showPlaying, 100);
    draw();
    listSongs();
  };
}
