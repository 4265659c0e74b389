// Holds the event's songs, each with its file in the host's folder. It has no idea of the calling order.

import { indexOf, match } from "./matching.js";
import { durationOf, gainFor, loudnessOf } from "./measuring.js";

const { songsUrl, clipUrl } = document.getElementById("music").dataset;
// A file that is no longer than this is a word or a bird's call, and plays whole.
const SHORT_SECONDS = 15;
// Any others are measured as they begin to play.
const MOST_MEASURED_AHEAD = 400;
const FINDS_AT_ONCE = 50;

// It sends "songs" when the whole list has changed, and "song" when one has.
export const library = Object.assign(new EventTarget(), { songs: [], folder: null, usualLength: 30, isListed: false, unmeasured: 0 });
const changed = (song) => library.dispatchEvent(new CustomEvent(song ? "song" : "songs", { detail: song }));

let rounds = {};
let index;
// This has what is known of each file, by its path.
let sounds = new Map();
let survey = 0;
let talk = Promise.resolve();

export const songAt = (round, value) => library.songs[rounds[round]?.[value - 1]];

export function stateOf({ sound, isSure, isChosen, clip }) {
  if (isChosen && !clip) return "byName";
  if (!sound) return "missing";
  if (sound.duration === null) return "unplayable";
  if (!isSure) return "doubtful";
  return sound.duration ? "ready" : "checking";
}

export const needsCare = (song) => ["missing", "doubtful", "unplayable"].includes(stateOf(song));

function soundAt(path) {
  if (!sounds.has(path)) sounds.set(path, { path, open: library.folder.files.get(path) });
  return sounds.get(path);
}

function probe(sound) {
  sound.probing ??= sound.open().then(durationOf).catch(() => null).then((duration) => Object.assign(sound, { duration }));
  return sound.probing;
}

export function measure(sound) {
  const measured = async () => loudnessOf(await sound.open(), (await probe(sound)).duration);
  sound.measuring ??= measured().catch(() => null).then((loudness) => Object.assign(sound, { loudness }));
  return sound.measuring;
}

export function usualStart({ duration }) {
  return duration > SHORT_SECONDS && Number.isFinite(duration) ? Math.round(duration / 3) : 0;
}

// Returns the file and the part of it to play, or null if it cannot be played.
export async function partOf({ sound, clip }) {
  // A drive that was pulled out may be back.
  if (sound.duration === null) sound.probing = sound.measuring = null;
  const { duration } = await probe(sound);
  const file = duration && (await sound.open().catch(() => null));
  if (!file) return null;
  const start = (clip?.start ?? duration) < duration ? clip.start : usualStart(sound);
  const length = clip?.length ?? (duration > SHORT_SECONDS ? library.usualLength : duration);
  return { file, start, end: Math.min(start + length, duration), duration, gain: () => gainFor(sound.loudness, start, length) };
}

function findFiles() {
  const matches = index ? match(library.songs, index) : [];
  for (const [place, song] of library.songs.entries()) {
    const picked = song.isChosen && sounds.get(song.clip?.file);
    const found = picked?.isOutside ? { path: picked.path, isSure: true } : matches[place];
    const isSilent = song.isChosen && !song.clip;
    Object.assign(song, { sound: found && !isSilent ? soundAt(found.path) : null, isSure: found?.isSure });
    // Its times were those of the song that it replaced.
    if (found?.isClipStale) song.clip = { file: found.path, start: null, length: null };
  }
}

// One file is open at a time, so that memory stays flat and a call never waits.
async function surveyFiles() {
  const own = ++survey;
  const found = library.songs.filter((song) => song.sound);
  for (const song of found) {
    if (own !== survey) return;
    if (song.sound?.duration !== undefined) continue;
    if (song.sound) await probe(song.sound);
    changed(song);
  }
  const ahead = found.slice(0, MOST_MEASURED_AHEAD).filter((song) => song.sound?.duration && song.sound.loudness === undefined);
  library.unmeasured = ahead.length;
  library.dispatchEvent(new Event("checked"));
  for (const song of ahead) {
    if (song.sound) await measure(song.sound);
    if (own !== survey) return;
    library.unmeasured--;
    library.dispatchEvent(new Event("measured"));
  }
}

function matchAgain() {
  findFiles();
  changed();
  surveyFiles();
}

export function useFolder(folder) {
  sounds = new Map([...sounds].filter(([, sound]) => sound.isOutside));
  index = indexOf([...folder.files.keys()], folder.name);
  library.folder = folder;
  matchAgain();
}

// Requests go one by one, and each is tried until it is answered, so a later list has every earlier choice.
function inTurn(url, body, onSilence) {
  const asked = talk.then(async () => {
    for (let failures = 0; ; failures++) {
      const response = await askPatiently(url, { method: body ? "POST" : "GET", body }).catch(() => null);
      if (response?.status === 404) return null;
      const answer = response?.status < 500 && response.status !== 429 && (await response.json().catch(() => null));
      if (answer) return answer;
      onSilence?.();
      await sleep(backOff(failures));
    }
  });
  talk = asked;
  return asked;
}

let listing = "";

export async function listSongs() {
  const answer = await inTurn(songsUrl);
  if (!answer?.songs || JSON.stringify(answer) === listing) return;
  listing = JSON.stringify(answer);
  Object.assign(library, { songs: answer.songs, isListed: true });
  rounds = answer.rounds;
  matchAgain();
}

// The event's playlist then has the real path of each song that was found by its name.
export function saveFinds() {
  const finds = library.songs.filter((song) => song.isSure && song.sound && !song.clip).map((song) => [song.round, song.label, song.sound.path]);
  while (finds.length) inTurn(clipUrl, new URLSearchParams({ found: JSON.stringify(finds.splice(0, FINDS_AT_ONCE)) }));
}

// It holds on this screen at once. Returns the server's refusal, if any.
export async function choose(song, clip, { confirm, forget, onSilence } = {}) {
  const { clip: old, isChosen, isConfirmed } = song;
  const show = (facts) => {
    Object.assign(song, facts);
    findFiles();
    changed(song);
    surveyFiles();
  };
  const turn = (song.turn ?? 0) + 1;
  song.turn = turn;
  if (!forget) show({ clip, isChosen: true, isConfirmed: confirm || isConfirmed });
  const fields = { round: song.round, label: song.label, ...clip, ...(confirm && { confirm }), ...(forget && { forget }) };
  const answer = await inTurn(clipUrl, new URLSearchParams(Object.entries(fields).filter(([, value]) => value !== null)), onSilence);
  listing = "";
  if (answer && song.turn === turn) show(answer.problem ? { clip: old, isChosen, isConfirmed } : answer);
  return answer?.problem;
}

// A browser gives only the name of a file that is picked by itself, so this looks for it in the folder.
export async function pathOf(file) {
  for (const [path, open] of library.folder.files) {
    if (path.split("/").pop() !== file.name) continue;
    if ((await open().catch(() => null))?.size === file.size) return path;
  }
  sounds.set(file.name, { path: file.name, open: async () => file, isOutside: true });
  return file.name;
}
