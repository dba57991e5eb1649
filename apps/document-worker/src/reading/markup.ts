import type { UnreadCause } from '@cis/contracts/core';
import type { Attributes, XmlVisitor } from './archive';
import type { Findings } from './findings';

/** A dialect says which elements hold text and structure in one family of formats. */
export interface Dialect {
  /** The character data of these elements is the document's text. */
  text: ReadonlySet<string>;
  /** These elements are skipped with all that they hold. */
  ignored: ReadonlySet<string>;
  /** These strings are written where an element opens and where it closes. */
  marks: ReadonlyMap<string, readonly [before: string, after: string]>;
  /** These elements have their text in an attribute. */
  labels: ReadonlyMap<string, (attributes: Attributes) => string | undefined>;
  /** These elements hold something that is neither text nor a picture's file. */
  unread: ReadonlyMap<string, UnreadCause>;
  row: string;
  cell: string;
}

/** Finds an attribute under any prefix. */
export function attributeOf(attributes: Attributes, name: string): string | undefined {
  return Object.entries(attributes).find(([key]) => key === name || key.endsWith(`:${name}`))?.[1];
}

/** A path on the sender's disk is missing for the child too. */
export const isRemote = (address = ''): boolean => /^\s{0,9}(?:https?:)?\/\//i.test(address);

export const labelled = (label: string, text: string | undefined): string | undefined =>
  text?.trim() ? ` [${label}: ${text}] ` : undefined;

/** Writes running text in the order of the file. A table's row becomes one line, with bars between its cells. */
export function textWriter(dialect: Dialect, findings: Findings): XmlVisitor {
  let ignoredDepth = 0;
  let textDepth = 0;
  let cellDepth = 0;
  let rowHasText = false;
  // Bars wait for more text in their row, so that empty rows and trailing cells leave nothing.
  let pendingBars = 0;

  function write(text: string): void {
    if (/\S/.test(text)) {
      if (pendingBars > 0) findings.write(' | '.repeat(pendingBars));
      pendingBars = 0;
      rowHasText = true;
    }
    findings.write(cellDepth > 0 ? text.replaceAll('\n', ' ') : text);
  }

  return {
    open(name, attributes) {
      const cause = ignoredDepth === 0 && dialect.unread.get(name);
      if (cause) findings.markUnread(cause);
      if (ignoredDepth > 0 || dialect.ignored.has(name)) {
        ignoredDepth++;
        return;
      }
      if (name === dialect.row) rowHasText = false;
      if (name === dialect.cell) cellDepth++;
      if (dialect.text.has(name)) textDepth++;
      write((dialect.marks.get(name)?.[0] ?? '') + (dialect.labels.get(name)?.(attributes) ?? ''));
    },
    text(text) {
      if (ignoredDepth === 0 && textDepth > 0) write(text);
    },
    close(name) {
      if (ignoredDepth > 0) {
        ignoredDepth--;
        return;
      }
      write(dialect.marks.get(name)?.[1] ?? '');
      if (dialect.text.has(name)) textDepth--;
      if (name === dialect.cell) {
        cellDepth--;
        if (rowHasText) pendingBars++;
      }
      if (name === dialect.row) {
        pendingBars = 0;
        write('\n');
      }
    },
    isDone: () => !findings.wantsText,
  };
}
