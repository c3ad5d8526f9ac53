// Pyodide avoids wasm-gc on an iPad, where it crashes. An iPad calls itself a Mac, so Pyodide tells it by
// its touch points, which a worker's `navigator` lacks. core.js gives them in the worker's name, since
// Pyodide looks as it is imported, before any message arrives.

Object.defineProperty(navigator, "maxTouchPoints", { value: Number(self.name), configurable: true });
