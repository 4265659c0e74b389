// Finds each song's file among a folder's paths. A guess is marked as one, since a wrong song makes a wrong call.

// So many songs that are found in one folder show that it is the right one, whatever its name.
const SONGS_THAT_VOUCH = 3;
// Of two files of one song, the kind that more browsers play comes first.
const HARD_TO_PLAY = /\.(wma|ape|aiff?|alac|mp2)$/;
const TRACK_NUMBER = /^(\d[-.])?\d{1,3}([.)] ?| - |[ _-])(?=.)/;
const NAMELESS = /^((audio ?)?track|titel|piste|pista)? ?\d*$/;

const folded = (text) => text.normalize("NFC").toLowerCase();
// Only letters and digits count, since a file's name cannot hold every sign.
const plain = (text) => text.replace(/[^\p{L}\p{M}\p{N}]/gu, "");
const unaccented = (text) => text.replaceAll("&", " and ").normalize("NFKD").replace(/[\u0300-\u036f]/g, "").replaceAll("ß", "ss");
const bare = (text) => plain(unaccented(text));
const wordsIn = (text) => unaccented(text).split(/[^\p{L}\p{M}\p{N}]+/u).filter(Boolean);
const withoutEnding = (title) => title.replace(/ [([].*| - .*/, "");
const stemOf = (name) => name.replace(/\.\w{2,4}$/, "");
const partsOf = (path) => folded(path).split(/[/\\]+/).filter((part) => part && part !== ".");

// VLC escapes even a plain path, and a file's name may really hold a per cent sign.
function spellingsOf(path) {
  try {
    return [...new Set([path, decodeURIComponent(path)])];
  } catch {
    return [path];
  }
}

// A file may be named for its song alone, or with a track number, an artist or an album around it.
function namesIn(stem) {
  const unnumbered = stem.replace(TRACK_NUMBER, "");
  const pieces = unnumbered.replaceAll("_", " ").split(/ [-–] /).map((piece) => piece.trim());
  return { whole: [stem, unnumbered], pieces, ends: pieces.length > 1 ? [pieces.at(-1), pieces.slice(1).join(" ")] : [] };
}

function add(index, keys, file) {
  for (const key of new Set(keys)) {
    if (!key) continue;
    if (index.has(key)) index.get(key).push(file);
    else index.set(key, [file]);
  }
}

export function indexOf(paths, folder = "") {
  const [byFileName, byName, byGuess] = [new Map(), new Map(), new Map()];
  const files = paths.map((path) => ({ path, parts: partsOf(path) }));
  const isHard = (file) => HARD_TO_PLAY.test(file.parts.at(-1));
  for (const file of [...files.filter((each) => !isHard(each)), ...files.filter(isHard)]) {
    const { whole, pieces, ends } = namesIn(stemOf(file.parts.at(-1)));
    file.whole = whole.map(plain);
    add(byFileName, [file.parts.at(-1)], file);
    add(byName, [...file.whole, ...ends.map(plain)], file);
    add(byGuess, [...whole, ...pieces].flatMap((name) => [bare(name), bare(withoutEnding(name))]), file);
  }
  return { byFileName, byName, byGuess, folder: folded(folder) };
}

function partsInCommon(one, other) {
  let count = 0;
  while (count < Math.min(one.length, other.length) && one.at(-1 - count) === other.at(-1 - count)) count++;
  return count;
}

// Says whether the name is some of the text's words in a row, however it is spaced: "AC/DC" is in "ACDC", and "Cher" is not in "Teacher".
function holds(text, name) {
  const [words, wanted] = [wordsIn(text), bare(name)];
  return words.some((_, first) => {
    let run = "";
    for (let next = first; next < words.length && wanted.startsWith(run) && run !== wanted; next++) run += words[next];
    return wanted && run === wanted;
  });
}

// A song of several artists is filed under the first.
const leadOf = (song) => folded(song.artist).split(/,|;| feat| ft\.| & | and /)[0].replace(/^the /, "");
const namesArtist = (song, file, index) => holds([index.folder, ...file.parts].join("/").replace(folded(song.title), ""), leadOf(song));
const isNameless = (name) => NAMELESS.test(stemOf(name).replace(TRACK_NUMBER, "").trim());

// The chosen folder may lie anywhere along the path that the playlist gave, so paths are compared from their ends.
function byPath(song, index) {
  for (const parts of spellingsOf(song.clip?.file ?? "").map(partsOf)) {
    const scored = (index.byFileName.get(parts.at(-1)) ?? []).map((file) => {
      const common = partsInCommon(parts, [index.folder, ...file.parts]);
      return { file, common, isWhole: common >= file.parts.length };
    });
    const [best, second] = scored.sort((a, b) => b.common - a.common || b.isWhole - a.isWhole);
    if (!best) continue;
    const { file, common, isWhole } = best;
    const isAlone = !second || second.common < common || (isWhole && !second.isWhole);
    const isAllThere = common === parts.length;
    // A file's name alone says little, and so does an album's, since many are called "Greatest Hits".
    const isPlaced = isWhole ? common > 1 || isAllThere : (isAllThere || common > 2) && (!song.artist || namesArtist(song, file, index));
    return { path: file.path, isSure: isAlone && isPlaced, folder: isAlone && isAllThere ? file.parts.slice(0, -common) : null };
  }
  return null;
}

function byName(song, index, namesakes) {
  const [title, artist] = [song.title, song.artist].map(folded);
  const stem = stemOf(partsOf(spellingsOf(song.clip?.file ?? "").at(-1)).at(-1) ?? "");
  // The 2 of "2 o'clock" is no track number.
  const ofItsFile = isNameless(stem) ? [] : namesIn(stem).whole.slice(0, /^\d/.test(title) ? 1 : 2);
  const names = [...ofItsFile, ...(artist ? [artist + title, title + artist] : []), title, ...(artist ? [] : [folded(song.clue)])];
  const hasArtist = (file) => namesArtist(song, file, index);
  const found = [...new Set(names.flatMap((name) => index.byName.get(plain(name)) ?? []))];
  const named = found.filter((file) => names.some((name) => file.whole.includes(plain(name))));
  const own = named.find(hasArtist) ?? found.find(hasArtist);
  if (own) return { path: own.path, isSure: !/karaoke|instrumental|tribute/.test(folded(own.path).replace(title, "")) };
  if (named.length) {
    // One song may be there as two kinds of file.
    const isAlone = new Set(named.map((file) => stemOf(file.path))).size === 1 && namesakes.get(title) === 1;
    const folder = named[0].parts.slice(0, -1);
    // Its folders might name another artist.
    return { path: named[0].path, isSure: isAlone && !(artist && folder.length), folder: isAlone ? folder : null };
  }
  const guesses = [...found, ...[...names, withoutEnding(title)].flatMap((name) => index.byGuess.get(bare(name)) ?? [])];
  const guess = guesses.find(hasArtist) ?? guesses[0];
  return guess ? { path: guess.path, isSure: false } : null;
}

// Two spellings of one name differ only in a short stretch, as "recieve" and "receive" do.
function isMisspelt(one, other) {
  const shorter = Math.min(one.length, other.length);
  let [head, tail] = [0, 0];
  while (head < shorter && one[head] === other[head]) head++;
  while (head + tail < shorter && one.at(-1 - tail) === other.at(-1 - tail)) tail++;
  return shorter > 3 && Math.max(one.length, other.length) - head - tail <= 2;
}

function isNamedFor(song, name, path) {
  const [title, stem] = [folded(name), stemOf(partsOf(path).at(-1))];
  const pieces = namesIn(stem).pieces.filter((piece) => !holds(piece, leadOf(song))).map(withoutEnding);
  const isAlike = (piece) => holds(title, piece) || isMisspelt(bare(piece), bare(withoutEnding(title)));
  return holds(stem, withoutEnding(title)) || pieces.some(isAlike);
}

function countsOf(keys) {
  const counts = new Map();
  for (const key of keys) counts.set(key, (counts.get(key) ?? 0) + 1);
  return counts;
}

// Returns for each song its `path` and whether that `isSure`, or else null.
export function match(songs, index) {
  const namesakes = countsOf(new Map(songs.map((song) => [song.label, folded(song.title)])).values());
  const matches = songs.map((song) => {
    const exact = byPath(song, index);
    // A file that the host has picked may have replaced the very one that has the song's name.
    if (song.isConfirmed) return exact && { path: exact.path, isSure: exact.isSure || exact.path === song.clip.file };
    if (exact?.isSure) return exact;
    const named = byName(song, index, namesakes);
    return named?.isSure || (named?.folder && !exact?.folder) ? named : (exact ?? named);
  });
  const neighbours = countsOf(matches.map((found) => found?.folder?.join("/")));
  for (const found of matches) if (found?.folder && neighbours.get(found.folder.join("/")) >= SONGS_THAT_VOUCH) found.isSure = true;

  // Where files are named for their songs, one that is not may be left from a song that was replaced.
  const fits = songs.map((song, place) => matches[place] && [song.title, song.clue].some((name) => name && isNamedFor(song, name, matches[place].path)));
  const areNamed = 3 * fits.filter(Boolean).length > 2 * matches.filter(Boolean).length;
  return songs.map((song, place) => {
    const found = matches[place];
    if (!found || fits[place] || !areNamed || song.isConfirmed || isNameless(partsOf(found.path).at(-1))) return found;
    const own = byName({ ...song, clip: null }, index, namesakes);
    return own ? { ...own, isClipStale: true } : { path: found.path, isSure: false };
  });
}
