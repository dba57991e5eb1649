/** Names that differ only in case, spacing or the form of their accents look the same in a list. The page uses this too. */
export const nameKey = (name: string): string =>
  name.normalize('NFKC').toLowerCase().split(/\s/).filter(Boolean).join(' ');

/** Gives the name, or else the name with the lowest number that sets it apart from those in use. */
export function freeLabel(name: string, keysInUse: ReadonlySet<string>): string {
  let label = name;
  for (let number = 2; keysInUse.has(nameKey(label)); number++) label = `${name} (${number})`;
  return label;
}

/** Labels depend only on earlier versions, so saving one changes no other's. */
export function labelled<Named extends { name: string }>(
  oldestFirst: Named[],
  reserved: string[],
): (Named & { label: string })[] {
  const keysInUse = new Set(reserved.map(nameKey));
  return oldestFirst.map((version) => {
    const label = freeLabel(version.name, keysInUse);
    keysInUse.add(nameKey(label));
    return { ...version, label };
  });
}
