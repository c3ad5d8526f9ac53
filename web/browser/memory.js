/**
 * Gives a buffer's memory back now, and leaves it empty: a phone may end the tab before garbage is collected.
 * It is sent to a port that never reads it, since `transfer(0)` frees nothing that a Blob or a canvas gave.
 * @param {ArrayBufferLike} buffer
 */
export function free(buffer) {
  const { port1, port2 } = new MessageChannel();
  port1.postMessage(null, [buffer]);
  port1.close();
  port2.close();
}
