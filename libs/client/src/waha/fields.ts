// WAHA promises nothing about an engine's own data, so every field is read without trusting its type.
import { memberAt } from '@cis/contracts/core';

/** Gives a string that is not empty. WEBJS writes some ids as objects. */
export function textAt(value: unknown, ...path: string[]): string | undefined {
  const member = memberAt(value, ...path);
  const text = memberAt(member, '_serialized') ?? member;
  return typeof text === 'string' && text !== '' ? text : undefined;
}

export function numberAt(value: unknown, ...path: string[]): number | undefined {
  const member = memberAt(value, ...path);
  const number = typeof member === 'string' && member.trim() !== '' ? Number(member) : member;
  return typeof number === 'number' && Number.isFinite(number) ? number : undefined;
}

export function listAt(value: unknown, ...path: string[]): unknown[] {
  const member = memberAt(value, ...path);
  return Array.isArray(member) ? member : [];
}

/** Gives undefined for false, so that the field is left out. */
export const flagAt = (value: unknown, ...path: string[]): true | undefined =>
  memberAt(value, ...path) === true || undefined;

export const textsIn = (items: unknown[], ...path: string[]): string[] =>
  items.flatMap((item) => textAt(item, ...path) ?? []);

/** Joins the distinct texts, one to a line. */
export function lines(...texts: (string | null | undefined)[]): string | undefined {
  return [...new Set(texts.filter(Boolean))].join('\n') || undefined;
}

export function defined<Shape extends object>(object: Shape): Shape {
  return Object.fromEntries(Object.entries(object).filter(([, value]) => value !== undefined)) as Shape;
}
