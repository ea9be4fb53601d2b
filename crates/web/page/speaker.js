// Plays the game's mixer through Web Audio, as short buffers that follow each other.

/** How far ahead the sound is mixed, in seconds. Less would break up when a frame is late. */
const SOUND_AHEAD = 0.08;

class Speaker {
  /** Where the next buffer starts, in pairs of samples by the context's clock. */
  #next = 0;

  /** `mix(pairs)` returns the next samples, left and right in turn. */
  constructor(sampleRate, mix) {
    this.mix = mix;
    this.context = new AudioContext({ sampleRate });
    // A browser keeps a page silent until the player has done something.
    for (const type of ["keydown", "pointerdown", "pointerup"]) addEventListener(type, () => this.context.resume());
  }

  /** Call it after the game has run for so many seconds. */
  feed(seconds) {
    const { state, sampleRate, currentTime } = this.context;
    // Sounds that nobody can hear must still come to their end.
    if (state !== "running") return void this.mix(Math.round(seconds * sampleRate));
    const start = Math.max(this.#next, Math.ceil(currentTime * sampleRate));
    const pairs = Math.round((currentTime + SOUND_AHEAD) * sampleRate) - start;
    if (pairs <= 0) return;
    const samples = this.mix(pairs);
    const buffer = this.context.createBuffer(2, pairs, sampleRate);
    for (const side of [0, 1]) {
      const channel = buffer.getChannelData(side);
      for (let pair = 0; pair < pairs; pair++) channel[pair] = samples[2 * pair + side];
    }
    const source = new AudioBufferSourceNode(this.context, { buffer });
    source.connect(this.context.destination);
    source.start(start / sampleRate);
    this.#next = start + pairs;
  }
}
