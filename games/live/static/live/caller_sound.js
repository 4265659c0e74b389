// The caller's voice and chime. iOS allows either only once it has been started inside a tap.

const byId = (id) => document.getElementById(id);
const canSpeak = "speechSynthesis" in window;
let audio;

export function chime(notes = [880]) {
  if (!byId("chime").checked || !audio) return;
  for (const [index, frequency] of notes.entries()) {
    const start = audio.currentTime + index * 0.14;
    const tone = new OscillatorNode(audio, { frequency });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0.25, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + 0.6);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.6);
  }
}

// Returns whether it is said.
export function say(text) {
  if (!canSpeak || !byId("speak").checked || !text.trim()) return false;
  speechSynthesis.cancel();
  for (let left = byId("twice").checked ? 2 : 1; left; left--) {
    const utterance = new SpeechSynthesisUtterance(text.trim());
    utterance.voice = speechSynthesis.getVoices().find((voice) => voice.voiceURI === byId("voice").value) ?? null;
    utterance.lang = utterance.voice?.lang ?? byId("voice").dataset.language;
    utterance.rate = Number(byId("pace").value);
    speechSynthesis.speak(utterance);
  }
  return true;
}

// Safari marks every voice as the default, so the language has to decide.
export function bestVoice(voices, language, regions) {
  const tagOf = (voice) => voice.lang.replace("_", "-").toLowerCase();
  const fitting = voices.filter((voice) => tagOf(voice).split("-")[0] === language.toLowerCase().split("-")[0]);
  const local = fitting.filter((voice) => regions.some((region) => region.toLowerCase() === tagOf(voice)));
  const choice = local.length ? local : fitting;
  return choice.find((voice) => voice.default) ?? choice[0];
}

export function offerVoices(chosen) {
  byId("speak").closest(".field").hidden = !canSpeak;
  if (!canSpeak) return;
  const voices = speechSynthesis.getVoices();
  const best = voices.find((voice) => voice.voiceURI === chosen) ?? bestVoice(voices, byId("voice").dataset.language, navigator.languages);
  byId("voice").replaceChildren(...voices.map((voice) => new Option(`${voice.name} (${voice.lang})`, voice.voiceURI)));
  byId("voice").value = best?.voiceURI ?? "";
  byId("voice").hidden = !voices.length || !byId("speak").checked;
}

let hasSpoken = false;

function startInsideTap() {
  if (byId("chime").checked) {
    audio ??= new AudioContext();
    audio.resume();
  }
  if (canSpeak && byId("speak").checked && !hasSpoken) {
    hasSpoken = true;
    speechSynthesis.speak(new SpeechSynthesisUtterance(""));
  }
}
addEventListener("click", startInsideTap);
addEventListener("keydown", startInsideTap);
