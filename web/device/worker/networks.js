// The networks, run by onnxruntime-web on one thread.

import { free } from "../../browser/memory.js";
import { env, InferenceSession, Tensor } from "../vendor/onnxruntime.js";

// Inputs change shape, and a plan or an arena would keep what the largest of them ever needed.
const OPTIONS = { enableMemPattern: false, enableCpuMemArena: false, logSeverityLevel: 4 };

/** @type {Record<string, InferenceSession>} */
const sessions = {};
const channel = new MessageChannel();

/** Resolves when the messages that wait have been handled. A timer would add 4 ms each time. */
const afterMessages = () =>
  new Promise((go) => {
    channel.port1.onmessage = go;
    channel.port2.postMessage(null);
  });

/**
 * @param {Blob} runtime onnxruntime's WebAssembly.
 * @param {Record<string, Blob>} networks ONNX files, by the names that `run` takes.
 */
export async function openNetworks(runtime, networks) {
  env.wasm.numThreads = 1; // more would need SharedArrayBuffer, and so special headers
  env.wasm.wasmBinary = await runtime.arrayBuffer();
  for (const [name, file] of Object.entries(networks)) {
    const network = await file.arrayBuffer();
    sessions[name] = await InferenceSession.create(new Uint8Array(network), OPTIONS);
    free(network);
  }
  free(env.wasm.wasmBinary); // it is compiled, but onnxruntime would hold on to it
}

/**
 * @param {string} network
 * @param {Float32Array} batch
 * @param {number[]} shape
 * @param {string[]} outputs With none, the first alone.
 */
export async function run(network, batch, shape, outputs) {
  await afterMessages(); // a tap's call goes first, however long the lesson
  const session = sessions[network];
  const names = outputs.length ? outputs : session.outputNames.slice(0, 1);
  const results = await session.run({ [session.inputNames[0]]: new Tensor("float32", batch, shape) }, names);
  return names.map((name) => results[name]);
}
