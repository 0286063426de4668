/**
 * Gives memory back at once, and leaves its arrays empty. A worker that has gone idle collects no garbage, so a large
 * log would otherwise still be held while the certificate loads its own copy. A message to a closed port is dropped,
 * along with whatever was transferred to it.
 */
export function release(...arrays: (ArrayBufferView | null)[]): void {
  const buffers = new Set(arrays.map((array) => array?.buffer).filter((buffer) => buffer instanceof ArrayBuffer));
  const { port1 } = new MessageChannel();
  port1.close();
  port1.postMessage(null, [...buffers]);
}
