export function quoteId(streamId: number, seq: number): string {
  return `q_${streamId}_${seq}`;
}

export function parseQuoteId(id: string): { streamId: number; seq: number } | null {
  const found = /^q_([1-9]\d{0,8})_(0|[1-9]\d{0,14})$/.exec(id);
  return found && { streamId: Number(found[1]), seq: Number(found[2]) };
}
