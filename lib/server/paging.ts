/** Reads one row more than the page holds, to learn whether another page follows. `next` is the last row's id. */
export async function readPage<Row extends { id: string }>(
  size: number,
  read: (take: number) => Promise<Row[]>,
): Promise<{ rows: Row[]; next: string | null }> {
  const found = await read(size + 1);
  return { rows: found.slice(0, size), next: found.length > size ? found[size - 1].id : null };
}
