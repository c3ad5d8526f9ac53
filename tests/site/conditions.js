// Makes a desktop browser behave as some phones do. test_phones.py runs this first, in the page and the worker.

/* global document, isSecureContext */

const pretend = (name, value) => Object.defineProperty(navigator, name, { value, configurable: true });

/** An iPad calls itself a Mac everywhere, but only its pages have touch points. */
function asIPad() {
  pretend("platform", "MacIntel");
  if (globalThis.document) pretend("maxTouchPoints", 5);
}

/** Refuses a memory that could pass 1 GB, and notes each module that uses wasm-gc. */
function withLittleMemory() {
  const MOST_PAGES = 16_384;
  const GC_TYPES = [0x4e, 0x4f, 0x50, 0x5e, 0x5f];
  const FIRST_TYPE = 11; // its place in a small module
  globalThis.gcModules = 0;
  const note = (code) =>
    (globalThis.gcModules += GC_TYPES.includes(new Uint8Array(code.buffer ?? code)[FIRST_TYPE]));
  const before = (name, look) => {
    WebAssembly[name] = new Proxy(WebAssembly[name], {
      construct: (Made, values) => (look(...values), new Made(...values)),
      apply: (work, _, values) => (look(...values), work(...values)),
    });
  };
  before("compile", note);
  before("Module", note);
  before("Memory", ({ maximum }) => {
    if (maximum > MOST_PAGES) throw new RangeError("Out of memory");
  });
  // Python's memory is declared in its own module.
  const instantiate = WebAssembly.instantiateStreaming;
  WebAssembly.instantiateStreaming = async (...values) => {
    const made = await instantiate(...values);
    globalThis.pythonMemory = made.instance.exports.memory;
    return made;
  };
}

/** On the home screen, where files leave by the share sheet alone. */
function asInstalled() {
  globalThis.shared = [];
  pretend("standalone", true);
  pretend("canShare", () => true);
  pretend("share", async ({ files: [file] }) => {
    const refusal = globalThis.shareRefusal;
    globalThis.shareRefusal = null;
    if (refusal) throw new DOMException("", refusal);
    globalThis.shared.push(file);
  });
}

function withWakeLock() {
  globalThis.locks = [];
  globalThis.isAwake = () => globalThis.locks.some((lock) => !lock.released);
  pretend("wakeLock", {
    async request() {
      const lock = { released: false, release: async () => void (lock.released = true) };
      globalThis.locks.push(lock);
      return lock;
    },
  });
}

/** The browser's own choice is the wide lens. One lens is busy, and only the main one has a torch. */
function withLenses() {
  const LENSES = { selfie: "user", wide: "environment", busy: "environment", main: "environment" };
  globalThis.tracks = [];
  navigator.mediaDevices.enumerateDevices = async () =>
    Object.entries(LENSES).map(([deviceId, facing]) => ({
      deviceId,
      kind: "videoinput",
      getCapabilities: () => ({ facingMode: [facing] }),
    }));
  navigator.mediaDevices.getUserMedia = async ({ video }) => {
    const deviceId = video.deviceId?.exact ?? "wide";
    if (globalThis.isCameraRefused) throw new DOMException("", "NotAllowedError");
    // A phone opens one lens at a time.
    if (deviceId === "busy" || globalThis.tracks.some((track) => track.readyState === "live"))
      throw new DOMException("", "NotReadableError");
    const canvas = document.createElement("canvas");
    const stream = canvas.captureStream();
    canvas.getContext("2d").fillRect(0, 0, 9, 9);
    const track = Object.assign(stream.getTracks()[0], {
      deviceId,
      getSettings: () => ({ deviceId, width: canvas.width, height: canvas.height }),
      getCapabilities: () => ({ torch: deviceId === "main" }),
      applyConstraints: async ({ advanced }) => void Object.assign(track, ...advanced),
    });
    globalThis.tracks.push(track);
    return stream;
  };
}

asIPad();
if (!globalThis.document) withLittleMemory();
else if (isSecureContext) [asInstalled, withWakeLock, withLenses].forEach((make) => make());
