// An MP3 file has no index, so browsers guess where a second lies, and Firefox can be seconds out.
// Its frames can be counted, though, and it plays from any of them.

const KILOBITS = {
  newer: [0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160],
  mpeg1: [0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320],
};
const RATES = [44_100, 48_000, 32_000];
const MOST_BYTES_A_SECOND = 40_200;
// Further in, reading so much would hold up the sound.
const LATEST_SECOND = 900;
const MOST_PADDING = 16_384;

// Returns the `bytes` and `seconds` of the layer III frame at this place, if there is one.
function frameAt(data, place) {
  const [sync, kind, speeds] = [data[place], data[place + 1], data[place + 2]];
  const version = (kind >> 3) & 3;
  const isMpeg1 = version === 3;
  const kilobits = KILOBITS[isMpeg1 ? "mpeg1" : "newer"][speeds >> 4];
  const rate = RATES[(speeds >> 2) & 3] / [4, Number.NaN, 2, 1][version];
  if (sync !== 0xff || (kind & 0xe6) !== 0xe2 || !kilobits || !rate) return null;
  const samples = isMpeg1 ? 1152 : 576;
  return { bytes: Math.floor((samples * kilobits * 125) / rate) + ((speeds >> 1) & 1), seconds: samples / rate };
}

const bytesOf = async (blob) => new Uint8Array(await blob.arrayBuffer());

// Returns the rest of the file from that second, or null where the browser must seek.
export async function mp3From(file, second) {
  if (!/\.mp3$/i.test(file.name) || !second || second > LATEST_SECOND) return null;
  const head = await bytesOf(file.slice(0, 10));
  const hasTag = String.fromCharCode(...head.subarray(0, 3)) === "ID3";
  const tag = hasTag ? 10 + head.subarray(6).reduce((size, byte) => size * 128 + byte, 0) : 0;
  const data = await bytesOf(file.slice(tag, tag + MOST_PADDING + (second + 1) * MOST_BYTES_A_SECOND));
  let place = 0;
  while (place < MOST_PADDING && !(frameAt(data, place) && frameAt(data, place + frameAt(data, place).bytes))) place++;
  for (let time = 0, frame = frameAt(data, place); frame; frame = frameAt(data, place)) {
    if (time >= second) return file.slice(tag + place, file.size, "audio/mpeg");
    time += frame.seconds;
    place += frame.bytes;
  }
  return null;
}
