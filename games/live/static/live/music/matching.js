// Finds each song's file among a folder's paths. A guess is marked as one, since a wrong song makes a wrong call.

const LEAST_LIKENESS = 0.5;
// Of two files of one song, the kind that more browsers play comes first.
const HARD_TO_PLAY = /\.(wma|ape|aiff?|alac|mp2)$/;
const TRACK_NUMBER = /^(\d[-.])?\d{1,3}([.)] ?| - |[ _-])(?=.)/;
const NAMELESS = /^((audio ?)?track|titel|piste|pista)? ?\d*$/;

const folded = (text) => text.normalize("NFC").toLowerCase();
// Only letters and digits count, since a file's name cannot hold every sign.
const plain = (text) => text.replace(/[^\p{L}\p{M}\p{N}]/gu, "");
const bare = (text) => plain(text.replaceAll("&", "and").normalize("NFKD").replace(/[\u0300-\u036f]/g, "").replaceAll("ß", "ss"));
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
  return { whole: [stem, unnumbered], pieces: pieces.length > 1 ? [...pieces, pieces.slice(1).join(" ")] : [] };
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
    const { whole, pieces } = namesIn(stemOf(file.parts.at(-1)));
    file.whole = whole.map(plain);
    add(byFileName, [file.parts.at(-1)], file);
    add(byName, [...file.whole, ...pieces.map(plain)], file);
    add(byGuess, [...whole, ...pieces].flatMap((name) => [bare(name), bare(withoutEnding(name))]), file);
  }
  return { byFileName, byName, byGuess, folder: folded(folder) };
}

function partsInCommon(one, other) {
  let count = 0;
  while (count < Math.min(one.length, other.length) && one.at(-1 - count) === other.at(-1 - count)) count++;
  return count;
}

// The chosen folder may lie anywhere along the path that the playlist gave, so paths are compared from their ends.
function byPath({ clip }, index) {
  for (const parts of spellingsOf(clip?.file ?? "").map(partsOf)) {
    const scored = (index.byFileName.get(parts.at(-1)) ?? []).map((file) => {
      const common = partsInCommon(parts, [index.folder, ...file.parts]);
      return { file, common, isWhole: common >= file.parts.length };
    });
    const [best, second] = scored.sort((a, b) => b.common - a.common || b.isWhole - a.isWhole);
    if (!best) continue;
    const isAlone = !second || second.common < best.common || (best.isWhole && !second.isWhole);
    const isLoose = best.file.parts.length === 1 && parts.length > 1 && best.common === 1;
    // An album's name alone says little, since many are called "Greatest Hits".
    const isSure = (best.isWhole || best.common === parts.length || best.common > 2) && !isLoose;
    return { path: best.file.path, isSure: isAlone && isSure, isByPath: true };
  }
  return null;
}

function byName(song, index, namesakes) {
  const [title, artist] = [song.title, song.artist].map(folded);
  const stem = stemOf(partsOf(spellingsOf(song.clip?.file ?? "").at(-1)).at(-1) ?? "");
  const ofItsFile = namesIn(stem).whole.filter((name) => !NAMELESS.test(name.trim()));
  const names = [...ofItsFile, ...(artist ? [artist + title, title + artist] : []), title, ...(artist ? [] : [folded(song.clue)])];
  // A name with several artists is filed under the first.
  const lead = bare(artist.split(/,|;| feat| ft\.| & | and /)[0].replace(/^the /, ""));
  const hasArtist = (file) => lead && bare([index.folder, ...file.parts].join("")).replace(bare(title), "").includes(lead);
  const found = [...new Set(names.flatMap((name) => index.byName.get(plain(name)) ?? []))];
  const named = found.filter((file) => names.some((name) => file.whole.includes(plain(name))));
  const own = named.find(hasArtist) ?? found.find(hasArtist);
  if (own) return { path: own.path, isSure: !/karaoke|instrumental|tribute/.test(folded(own.path).replace(title, "")) };
  // One song may be there as two kinds of file.
  const isAlone = new Set(named.map((file) => stemOf(file.path))).size === 1 && namesakes.get(title) === 1;
  // Its folders might name another artist.
  if (named.length) return { path: named[0].path, isSure: isAlone && (!artist || named[0].parts.length === 1) };
  const guesses = [...found, ...[...names, withoutEnding(title)].flatMap((name) => index.byGuess.get(bare(name)) ?? [])];
  const guess = guesses.find(hasArtist) ?? guesses[0];
  return guess ? { path: guess.path, isSure: false } : null;
}

// Says whether most of a title's pairs of letters are in a file's name, as they are in spite of a typing error.
function isNamedFor(title, path) {
  const [wanted, name] = [withoutEnding(folded(title)), stemOf(partsOf(path).at(-1))].map(bare);
  const pairs = [...wanted.slice(1)].map((_, place) => wanted.slice(place, place + 2));
  return pairs.filter((pair) => name.includes(pair)).length >= LEAST_LIKENESS * pairs.length;
}

// Returns for each song its `path` and whether that `isSure`, or else null.
export function match(songs, index) {
  const namesakes = new Map();
  for (const label of new Map(songs.map((song) => [song.label, folded(song.title)])).values()) namesakes.set(label, (namesakes.get(label) ?? 0) + 1);
  const matches = songs.map((song) => {
    const exact = byPath(song, index);
    const named = exact?.isSure ? null : byName(song, index, namesakes);
    return exact?.isSure || !named ? exact : named.isSure ? named : (exact ?? named);
  });
  // Where files are named for their songs, one that is not may be left from a song that was replaced.
  const fits = matches.map((found, place) => found && isNamedFor(songs[place].title, found.path));
  const areNamed = 3 * fits.filter(Boolean).length > 2 * matches.filter(Boolean).length;
  return matches.map((found, place) => {
    const { isConfirmed, clue } = songs[place];
    if (!found?.isSure || fits[place] || !areNamed || isConfirmed) return found;
    const isNameless = NAMELESS.test(stemOf(partsOf(found.path).at(-1)).replace(TRACK_NUMBER, "").trim());
    return { ...found, isSure: isNameless || Boolean(clue && isNamedFor(clue, found.path)) };
  });
}
