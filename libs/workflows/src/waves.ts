/** Everything that one workflow task schedules travels in one gRPC message, which holds 4 MB. */
const WAVE_BYTES = 2 * 1024 * 1024;

/** Cuts a list into consecutive waves, bounded in count and in bytes. No item is left out. */
export function intoWaves<Item>(
  items: readonly Item[],
  maxItems: number,
  bytesOf: (item: Item) => number,
): Item[][] {
  const waves: Item[][] = [];
  let waveBytes = 0;
  for (const item of items) {
    const wave = waves.at(-1);
    const bytes = bytesOf(item);
    if (wave && wave.length < maxItems && waveBytes + bytes <= WAVE_BYTES) {
      wave.push(item);
      waveBytes += bytes;
    } else {
      waves.push([item]);
      waveBytes = bytes;
    }
  }
  return waves;
}
