import type { Archive } from './archive';
import type { Findings } from './findings';
import { attributeOf } from './markup';

/** The properties that people fill in, in Office and in OpenDocument. The rest are dates, counts and programs. */
const WRITTEN = new Set(
  'title subject description keyword keywords category contentStatus creator initial-creator lastModifiedBy Company Manager'.split(
    ' ',
  ),
);
const CUSTOM = new Set(['property', 'user-defined']);
/** Programs keep their labels and ids among the custom properties. */
export const isProgramsOwn = (name: string): boolean =>
  /^(?:MSIP_|KSO|PTEX\.|AAPL:|ICV$|ContentTypeId$|AppVersion$|GrammarlyDocumentId$|_)/.test(name);

/** Reads the parts of a package that hold its properties. */
export async function readProperties(archive: Archive, parts: string[], findings: Findings): Promise<void> {
  for (const part of parts.filter((name) => archive.has(name))) {
    let open: { element: string; name: string; text: string } | undefined;
    await findings.readPart(() =>
      archive.visitXml(part, {
        open(element, attributes) {
          const name = CUSTOM.has(element)
            ? attributeOf(attributes, 'name')
            : WRITTEN.has(element) && element;
          if (name && !isProgramsOwn(name)) open ??= { element, name, text: '' };
        },
        text(text) {
          if (open) open.text += text;
        },
        close(element) {
          if (open?.element !== element) return;
          findings.addTag(open.name, open.text);
          open = undefined;
        },
      }),
    );
  }
}
