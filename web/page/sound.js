// The sound card.

let audio, allowed, sounding;

// No browser lets sound start before a press, and iOS only with a context that is woken during one.
// It then rests until there is something to hear.
on(window, "click keydown touchend", () => {
  if (!(byId("screen") && self.AudioContext) || (allowed && !sounding)) return;
  audio = audio || new AudioContext({ sampleRate: config.sampleRate });
  audio.resume().then(() => {
    allowed = true;
    if (!sounding) audio.suspend();
  });
});

Object.assign(effects, {
  sound({ when, rate: sampleRate, samples: bytes }) {
    if (!sounding) audio.resume();
    sounding = true;
    const samples = Float32Array.from(new Int16Array(bytes), (sample) => sample / 32768);
    const buffer = audio.createBuffer(1, samples.length, sampleRate);
    buffer.copyToChannel(samples, 0);
    const source = new AudioBufferSourceNode(audio, { buffer });
    source.connect(audio.destination);
    source.start(when);
  },
  hush() {
    audio.suspend();
    sounding = false;
  },
});
