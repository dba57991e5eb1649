// RFC 3339 allows lower-case letters and a space for the T, and Python's str() writes the space.
const RFC_3339 =
  /^(\d{4})-(\d\d)-(\d\d)[Tt ]([01]\d|2[0-3]):([0-5]\d):([0-5]\d|60)(?:\.(\d{1,3})\d*)?([Zz]|[+-](?:[01]\d|2[0-3]):[0-5]\d)$/;

/** Returns the minutes by which a valid timestamp's own clock is ahead of UTC. */
export function offsetMinutes(timestamp: string): number {
  if (timestamp.endsWith('Z') || timestamp.endsWith('z')) return 0;
  const minutes = Number(timestamp.slice(-5, -3)) * 60 + Number(timestamp.slice(-2));
  return timestamp.at(-6) === '-' ? -minutes : minutes;
}

/** Returns the instant in whole milliseconds, or NaN if the timestamp has no offset or its day does not exist. */
export function instantMs(timestamp: string): number {
  const parts = RFC_3339.exec(timestamp);
  if (!parts) return NaN;
  const [year, month, day] = [Number(parts[1]), Number(parts[2]) - 1, Number(parts[3])];
  const midnight = Date.UTC(year, month, day);
  if (month < 0 || month > 11 || day < 1 || (day > 28 && midnight >= Date.UTC(year, month + 1))) return NaN;
  const minutes = Number(parts[4]) * 60 + Number(parts[5]) - offsetMinutes(timestamp);
  return midnight + (minutes * 60 + Number(parts[6])) * 1000 + Number(parts[7]?.padEnd(3, '0') ?? 0);
}

/** The start is inside the period, and the end is not. */
export interface Period {
  start: string;
  end: string;
}

const SECONDS_IN: Partial<Record<string, number>> = { s: 1, m: 60, h: 3600, d: 86_400 };

/** Reads a span such as `90s` or `2h`. It gives NaN for any other text. */
export function spanSeconds(text: string, defaultUnit = ''): number {
  const [, amount, unit] = /^(\d{1,12}(?:\.\d{1,12})?) ?([smhd])?$/.exec(text.trim().toLowerCase()) ?? [];
  return Number(amount) * (SECONDS_IN[unit ?? defaultUnit] ?? NaN);
}

export const PAST_INSTANT_RULE =
  'must be an age, as in 30m, 2h or 7d, or a time with its offset, as in 2026-06-15T09:00:00-03:00';

/** Reads a timestamp or an age as epoch milliseconds. It gives NaN for any other text. */
export function pastInstantMs(text: string): number {
  const instant = instantMs(text.trim());
  return Number.isNaN(instant) ? Date.now() - spanSeconds(text) * 1000 : instant;
}
