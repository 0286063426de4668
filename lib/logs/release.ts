/**
 * Gives memory back at once, and leaves the arrays empty. Otherwise tens of megabytes of used buffers pile up between
 * collections, and a worker that has gone idle holds its whole log. What is transferred to a closed port is dropped.
 */
export function release(...arrays: (ArrayBufferView | null)[]): void {
  const buffers = new Set(arrays.map((array) => array?.buffer).filter((buffer) => buffer instanceof ArrayBuffer));
  // A small buffer may be part of a pool that others are using.
  const large = [...buffers].filter((buffer) => buffer.byteLength > 2 * Buffer.poolSize);
  if (large.length === 0) return;
  const { port1 } = new MessageChannel();
  port1.close();
  port1.postMessage(null, large);
}
