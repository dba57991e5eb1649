import { posix } from 'node:path';
import type { Archive, Attributes } from './archive';
import { isRemote } from './markup';

/** A relationship points from one part of an Office file to another. */
export interface Relationship {
  id: string;
  /** The kind is the last segment of its type, such as `image` or `footnotes`. */
  kind: string;
  part: string;
}

interface Targets {
  /** Targets outside the file are left out, so nothing is ever fetched. */
  relationships: Relationship[];
  /** Where the part's hyperlinks lead, which its text need not show. */
  links: Set<string>;
  /** The kinds of whatever else it takes from the web to show in its place, such as `image` or `video`. */
  remoteKinds: string[];
}

/** The package's own part is ''. */
export async function targetsOf(archive: Archive, part: string): Promise<Targets> {
  const folder = posix.dirname(part);
  const index = posix.join(folder, '_rels', `${posix.basename(part)}.rels`);
  const all = archive.has(index) ? (await archive.elements(index)).map(({ attributes }) => attributes) : [];
  const relationships = all.flatMap(({ Id, Type, Target, TargetMode }) =>
    Id && Type && Target && TargetMode !== 'External'
      ? { id: Id, kind: posix.basename(Type), part: posix.resolve('/', folder, Target).slice(1) }
      : [],
  );
  const links = all.filter(({ Type }) => Type?.endsWith('/hyperlink')).flatMap(({ Target }) => Target ?? []);
  const remoteKinds = all.flatMap(({ Type = '', Target = '' }) =>
    isRemote(Target) ? posix.basename(Type) : [],
  );
  return { relationships, links: new Set(links), remoteKinds };
}

export async function relationshipsOf(archive: Archive, part: string): Promise<Relationship[]> {
  return (await targetsOf(archive, part)).relationships;
}

/** Finds the relationship that an element names in its `r:id`, under any prefix. */
export function relationshipNamedBy(
  attributes: Attributes,
  relationships: Relationship[],
): Relationship | undefined {
  const [, id] = Object.entries(attributes).find(([name]) => name.endsWith(':id')) ?? [];
  return relationships.find((relationship) => relationship.id === id);
}
