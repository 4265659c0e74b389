// Plays a part of a file. Two decks take turns, so that one clip fades out as the next begins.

import { release } from "./measuring.js";
import { mp3From } from "./mp3.js";

const FADE_IN_SECONDS = 0.3;
const FADE_OUT_SECONDS = 1;
const QUICK_FADE_SECONDS = 0.1;

// `tell` hears "playing", "stopped", "blocked" or "unplayable".
export function playerThatTells(tell) {
  let context;
  let decks;
  // This is the latest part, with the `position` at which it stopped, once it has.
  let part = null;

  function prepare() {
    context ??= new AudioContext();
    decks ??= [0, 1].map(() => {
      const deck = { audio: new Audio(), level: new GainNode(context), fader: new GainNode(context, { gain: 0 }) };
      context.createMediaElementSource(deck.audio).connect(deck.level).connect(deck.fader).connect(context.destination);
      deck.audio.addEventListener("ended", () => deck === part?.deck && stop(0));
      deck.audio.addEventListener("error", () => deck === part?.deck && stop(0, "unplayable"));
      return deck;
    });
  }

  // A browser allows sound only after a press, and Safari only on elements that were loaded inside one.
  function unlock() {
    prepare();
    context.resume();
    for (const deck of decks) if (!deck.audio.src) deck.audio.load();
  }

  function fade({ fader: { gain } }, to, seconds) {
    const [now, from] = [context.currentTime, gain.value];
    gain.cancelScheduledValues(0);
    gain.setValueAtTime(from, now);
    gain.linearRampToValueAtTime(to, now + Math.max(seconds, 0.005));
  }

  const isPlaying = () => Boolean(part?.deck);
  const position = () => (part?.hasBegun && part.deck ? part.skipped + part.deck.audio.currentTime : (part?.position ?? 0));

  function stop(seconds = QUICK_FADE_SECONDS, why = "stopped") {
    if (!isPlaying()) return;
    const { deck } = part;
    Object.assign(part, { position: position() + (part.hasBegun ? seconds : 0), deck: null });
    fade(deck, 0, seconds);
    clearTimeout(deck.timer);
    deck.timer = setTimeout(release, seconds * 1000 + 50, deck.audio);
    if (why) tell(why);
  }

  // It asks the element again and again, since a slow drive can hold the sound up.
  function awaitTheEnd() {
    const { deck, end, start, duration } = part;
    clearTimeout(deck.timer);
    // A file that ends by itself needs no fade.
    if (end >= duration) return;
    const seconds = Math.min(FADE_OUT_SECONDS, (end - start) / 4);
    const left = end - seconds - position();
    if (left > 0.02) deck.timer = setTimeout(awaitTheEnd, Math.min(left, 1) * 1000);
    else stop(seconds);
  }

  async function play(file, { start, end, duration, gain }) {
    prepare();
    stop(QUICK_FADE_SECONDS, null);
    const [deck] = decks.reverse();
    const own = { deck, start, end, duration, position: start };
    part = own;
    clearTimeout(deck.timer);
    release(deck.audio);
    for (const [node, value] of [[deck.fader, 0], [deck.level, gain]]) node.gain.cancelScheduledValues(0).setValueAtTime(value, context.currentTime);
    const rest = await mp3From(file, start).catch(() => null);
    if (!own.deck) return;
    own.skipped = rest ? start : 0;
    Object.assign(deck.audio, { src: URL.createObjectURL(rest ?? file), currentTime: start - own.skipped });
    // The first sound of a spoken word must not be lost.
    if (!start) deck.fader.gain.setValueAtTime(1, context.currentTime);
    try {
      if (navigator.userActivation?.hasBeenActive === false && context.state !== "running") throw new DOMException("", "NotAllowedError");
      context.resume();
      await deck.audio.play();
    } catch (error) {
      if (own.deck) stop(0, error.name === "NotAllowedError" ? "blocked" : "unplayable");
      return;
    }
    if (!own.deck) return;
    own.hasBegun = true;
    if (start) fade(deck, 1, Math.min(FADE_IN_SECONDS, (end - start) / 4));
    awaitTheEnd();
    tell("playing");
  }

  function playToTheEnd() {
    part.end = part.duration;
    clearTimeout(part.deck.timer);
    tell("playing");
  }

  return {
    unlock,
    play,
    stop,
    playToTheEnd,
    isPlaying,
    position,
    setGain: (gain) => part?.deck?.level.gain.setTargetAtTime(gain, context.currentTime, 0.2),
    secondsLeft: () => (isPlaying() ? Math.min(part.end - position(), 3600) : 0),
    share: () => (isPlaying() && (position() - part.start) / (part.end - part.start)) || 0,
  };
}
