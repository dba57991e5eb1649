import type { PromptVersion, Snapshot } from '@cis/prompt-lab-contract';
import { FLOW_NAMES } from './flows';
import { counted, formatMoment } from './format';
import { plainText } from './hidden-characters';

const dates = new Intl.DateTimeFormat('en-GB', { dateStyle: 'medium', timeZone: 'UTC' });

/** Says whose day it is, and which. A shipped day goes by its id, as it does in `cis eval`. */
export function snapshotName({ child, dates: [first, last] = [], request_id, shipped }: Snapshot): string {
  if (shipped || child === undefined) return request_id;
  const [from, to] = [new Date(first ?? NaN), new Date(last ?? NaN)];
  return Number.isNaN(from.getTime() + to.getTime()) ? child : `${child} · ${dates.formatRange(from, to)}`;
}

/** Tells apart the snapshots of one child and one day. */
export const snapshotDetail = ({ request_id, counts, created_at, version }: Snapshot): string =>
  [request_id, counted(counts.messages, 'message'), formatMoment(created_at), version > 1 && `v${version}`]
    .filter(Boolean)
    .join(' · ');

export const versionName = (version: PromptVersion | undefined) =>
  version?.label ?? version?.name ?? 'A version of another token';

export const versionOption = (version: PromptVersion) =>
  [version.version_id, `${plainText(versionName(version))} · ${FLOW_NAMES[version.flow]}`] as const;

/** The screen that is offered beside each flow's versions. It has no prompt to edit. */
export const isBaseline = (version: PromptVersion) => version.built_in && version.name === version.model;

/** Joins the parts into a name that every file system takes. */
export function fileNameOf(...parts: (string | undefined)[]): string {
  const words =
    parts
      .join(' ')
      .normalize()
      .toLowerCase()
      .match(/[\p{L}\p{M}\p{N}]{1,40}/gu) ?? [];
  return words.slice(0, 20).join('-');
}

export const fileStemOf = ({ child, dates: [first] = [], request_id, shipped, snapshot_id }: Snapshot) =>
  shipped ? fileNameOf(request_id) : fileNameOf(child ?? request_id, first, snapshot_id.slice(0, 6));
