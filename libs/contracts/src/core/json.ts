/** What Temporal's payload envelope and its encryption add to a value, rounded well up. */
export const PAYLOAD_OVERHEAD_BYTES = 512;

const encoder = new TextEncoder();

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Reads one member of a value that has not been validated. */
export function memberAt(value: unknown, ...path: string[]): unknown {
  return path.reduce((parent, key) => (isRecord(parent) ? parent[key] : undefined), value);
}

export function jsonBytes(value: unknown): number {
  return encoder.encode(JSON.stringify(value)).length;
}

/** The size of a value as Temporal stores it. Every Temporal byte budget is compared with this. */
export function payloadBytes(value: unknown): number {
  return jsonBytes(value) + PAYLOAD_OVERHEAD_BYTES;
}
