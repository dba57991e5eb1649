/** A picture that is declared no larger than this is an icon, an avatar or a counter of visits. */
const MAX_ICON_PIXELS = 100;
/** A rule or a spacer is this thin, however long it is. */
const MAX_RULE_PIXELS = 4;
const DECORATIVE_NAME = /(?<![a-z])(?:logo|icon|favicon|avatar|emoji|badge|spacer|pixel|sprite)s?(?![a-z])/i;
const MAX_NAME_CHARACTERS = 2048;

const pixelsOf = (size = '') => (/^\d{1,5}(?:px)?$/.test(size) ? parseInt(size, 10) : undefined);

/** Says by an `img` element's attributes whether it only adorns its page, as nearly every page and e-mail has one do. */
export function isDecoration(attributes: Partial<Record<string, string>>): boolean {
  const sides = [attributes.width, attributes.height].flatMap((size) => pixelsOf(size) ?? []);
  if (sides.length > 0 && (Math.max(...sides) <= MAX_ICON_PIXELS || Math.min(...sides) <= MAX_RULE_PIXELS))
    return true;
  const fileName = attributes.src?.slice(0, MAX_NAME_CHARACTERS).split(/[?#]/, 1)[0]?.split('/').at(-1);
  return [fileName, attributes.class, attributes.id, attributes.alt].some(
    (name) => name && DECORATIVE_NAME.test(name),
  );
}
