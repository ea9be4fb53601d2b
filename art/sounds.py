"""Writes the sounds of the demos: python3 art/sounds.py"""

import math
import struct
import wave

from pixels import ROOT, noise

RATE = 22050


def fading(samples):
    """The samples with a short rise and a long fall, so that neither end clicks."""
    return [sample * min(1, at / 40) * (1 - at / len(samples)) ** 2 for at, sample in enumerate(samples)]


def tone(seconds, first, last=None, overtone=0.25):
    """A note that glides from one frequency to another."""
    length, phase, samples = round(seconds * RATE), 0, []
    for at in range(length):
        phase += math.tau * first * ((last or first) / first) ** (at / length) / RATE
        samples.append(math.sin(phase) + overtone * math.sin(3 * phase))
    return fading(samples)


def rustle(seconds, brightness):
    """Noise, whose high part is kept as far as `brightness` says, from 0 to 1."""
    level, samples = 0, []
    for at in range(round(seconds * RATE)):
        level += (2 * noise("rustle", at) - 1 - level) * brightness
        samples.append(level / math.sqrt(brightness))
    return fading(samples)


def together(*sounds):
    return [sum(sound[at] for sound in sounds if at < len(sound)) for at in range(max(map(len, sounds)))]


def write(demo, name, samples):
    path = ROOT / f"crates/cli/demos/{demo}/sounds/{name}.wav"
    path.parent.mkdir(exist_ok=True)
    scale = 0.4 * 32767 / max(map(abs, samples))
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes(struct.pack(f"<{len(samples)}h", *(round(sample * scale) for sample in samples)))


CRUNCH = together(rustle(0.12, 0.2), tone(0.08, 140, 70))
KNOCK = together(rustle(0.03, 0.4), tone(0.09, 260, 170))
write("caves", "dig", CRUNCH)
write("caves", "place", KNOCK)
write("caves", "jump", tone(0.14, 220, 520))
write("endless", "break", CRUNCH)
write("endless", "gem", tone(0.06, 988) + tone(0.16, 1319))
write("endless", "hurt", tone(0.25, 330, 110, overtone=0.7))
for demo in ("town", "colony"):
    write(demo, "build", KNOCK)
    write(demo, "remove", CRUNCH)
