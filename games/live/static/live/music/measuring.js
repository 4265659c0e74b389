// Finds whether a file plays here, how long it is, and how loud.

import { keep, kept } from "./store.js";

const PATIENCE_MILLISECONDS = 10_000;
// This rate still holds birdsong.
const SAMPLES_A_SECOND = 22_050;
const BLOCKS_A_SECOND = 5;
const BLOCKS_AT_ONCE = 300;
// A browser decodes a file whole, which for an hour's mix would take a gigabyte.
const LONGEST_MEASURED_SECONDS = 900;
// Clips are brought to −18 dB, which leaves room to raise quiet ones.
const WANTED_LEVEL = 0.126;
const MOST_GAIN = 10;
// A file that has not been measured is taken to be loud, so that it startles nobody.
const CAUTIOUS_GAIN = 0.4;

// Returns the seconds, which are Infinity if the file does not say, or null if it cannot be played.
export async function durationOf(file) {
  const audio = new Audio();
  let timer;
  const duration = await new Promise((resolve) => {
    timer = setTimeout(resolve, PATIENCE_MILLISECONDS, Number.POSITIVE_INFINITY);
    audio.addEventListener("canplay", () => resolve(audio.duration || null));
    audio.addEventListener("error", () => resolve(null));
    Object.assign(audio, { preload: "auto", src: URL.createObjectURL(file) });
  });
  clearTimeout(timer);
  release(audio);
  return duration;
}

// Without this, the browser keeps the file and its decoder.
export function release(audio) {
  URL.revokeObjectURL(audio.src);
  audio.removeAttribute("src");
  audio.load();
}

// Returns the `peak`, and the mean square of each block as `powers`. They take a few kilobytes.
export async function loudnessOf(file, duration) {
  if (duration > LONGEST_MEASURED_SECONDS) return null;
  // Decoding competes with playing, so a file is measured only once in its life.
  const key = [file.name, file.size, file.lastModified];
  const loudness = (await kept(key)) ?? (await measured(file));
  keep(key, loudness);
  return loudness;
}

async function measured(file) {
  const decoder = new OfflineAudioContext(1, 1, SAMPLES_A_SECOND);
  const sound = await decoder.decodeAudioData(await file.arrayBuffer());
  const size = SAMPLES_A_SECOND / BLOCKS_A_SECOND;
  const powers = new Float32Array(Math.ceil(sound.length / size));
  const samples = new Float32Array(size);
  let loudest = 0;
  for (let channel = 0; channel < sound.numberOfChannels; channel++) {
    for (let block = 0; block < powers.length; block++) {
      sound.copyFromChannel(samples.fill(0), channel, block * size);
      let sum = 0;
      for (let place = 0; place < size; place++) {
        const square = samples[place] * samples[place];
        sum += square;
        if (square > loudest) loudest = square;
      }
      powers[block] += sum / size / sound.numberOfChannels;
      // A press must not wait for this.
      if (block % BLOCKS_AT_ONCE === 0) await sleep(0);
    }
  }
  return { peak: Math.sqrt(loudest), powers };
}

const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

export function gainFor(loudness, start, length) {
  if (!loudness) return CAUTIOUS_GAIN;
  const powers = loudness.powers.subarray(start * BLOCKS_A_SECOND, Math.ceil(Math.min(start + length, 1e6) * BLOCKS_A_SECOND));
  // The pauses between words or calls do not count.
  const pause = mean(powers) / 10;
  const level = Math.sqrt(mean(powers.filter((power) => power > pause)));
  return level ? Math.min(WANTED_LEVEL / level, MOST_GAIN, 1 / loudness.peak) : CAUTIOUS_GAIN;
}
