"""Songs whose sound says which they are and how far they have got, and an ear for a page."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
import soundfile

KINDS = ("wav", "mp3", "ogg", "flac")
_LOWEST, _STEP, _CLOCK, _TICK = 300, 40, 4_000, 25

# Whatever a page connects to its loudspeakers is also analysed, forty times a second.
EAR = """
window.heard = [];
const connect = AudioNode.prototype.connect;
AudioNode.prototype.connect = function (target, ...rest) {
  const { context } = this;
  if (target === context.destination && !context.ear) {
    const ear = new AnalyserNode(context, { fftSize: 4096, smoothingTimeConstant: 0 });
    const [levels, samples] = [new Float32Array(2048), new Float32Array(4096)];
    const hertz = context.sampleRate / 4096;
    const strongest = (from, to) => {
      const band = levels.subarray(Math.round(from / hertz), Math.round(to / hertz));
      return (Math.round(from / hertz) + band.indexOf(Math.max(...band))) * hertz;
    };
    context.ear = ear;
    setInterval(() => {
      ear.getFloatFrequencyData(levels);
      ear.getFloatTimeDomainData(samples);
      const level = Math.sqrt(samples.reduce((sum, each) => sum + each * each, 0) / 4096);
      const pitches = [strongest(250, 3900), strongest(3950, 11000)];
      if (level > 0.0003) heard.push([Date.now() / 1000, level, ...pitches]);
    }, 25);
  }
  if (target === context.destination) connect.call(this, context.ear);
  return connect.call(this, target, ...rest);
};
"""


class Heard(NamedTuple):
    at: float
    level: float
    song: int
    second: int


def understood(heard):
    return [
        Heard(at, level, round((pitch - _LOWEST) / _STEP), round((clock - _CLOCK) / _TICK))
        for at, level, pitch, clock in heard
    ]


def write_song(path: Path, number, seconds=30, loudness=0.3, rate=22_050, channels=1):
    """One tone is the song's own. Another rises a step with each second."""
    time = np.arange(int(seconds * rate)) / rate
    own = np.sin(2 * np.pi * (_LOWEST + _STEP * number) * time)
    clock = np.sin(2 * np.pi * (_CLOCK + _TICK * np.floor(time)) * time)
    path.parent.mkdir(parents=True, exist_ok=True)
    samples = np.tile((loudness * (0.7 * own + 0.3 * clock))[:, None], channels)
    with soundfile.SoundFile(path, "w", rate, channels) as file:
        # The Vorbis encoder overflows its stack on one long block.
        for block in np.array_split(samples, max(1, int(seconds))):
            file.write(block)
