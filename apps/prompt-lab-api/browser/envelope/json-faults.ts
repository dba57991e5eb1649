import type { Violation } from '@cis/contracts/core';
import { findNodeAtLocation, type Node, type ParseError, parseTree, printParseErrorCode } from 'jsonc-parser';
import { violationInWords } from '../ui/fault-wording';

/** A fault, with the stretch of the text that has it. */
export interface LocatedFault {
  message: string;
  line: number;
  start: number;
  end: number;
}

const SPELLINGS: Partial<Record<string, string>> = {
  true: 'true',
  false: 'false',
  null: 'null',
  none: 'null',
};

const CAUSES: Partial<Record<ReturnType<typeof printParseErrorCode>, string>> = {
  CommaExpected: 'A comma is missing before this.',
  ColonExpected: 'A colon is missing before this.',
  PropertyNameExpected: 'A name in double quotes belongs here.',
  ValueExpected: 'A value is missing before this.',
  EndOfFileExpected: 'More text follows the end of the envelope.',
  InvalidCommentToken: 'JSON has no comments. Remove this one.',
  UnexpectedEndOfString:
    'This text has no closing quote on its line. A line break inside a text is written \\n.',
  InvalidEscapeCharacter: 'This text has a backslash that JSON does not know. Write it twice.',
  InvalidCharacter:
    'This text holds a tab or another control character, which needs a backslash form such as \\t.',
};

function at(text: string, start: number, end: number, message: string): LocatedFault {
  return { message, line: text.slice(0, start).split('\n').length, start, end };
}

function causeOf(text: string, { error, offset, length }: ParseError, last: ParseError): LocatedFault {
  const token = text.slice(offset, offset + length);
  const before = text.slice(0, offset).trimEnd();
  const whole = text.trimEnd().length;
  const here = (message: string) => at(text, offset, offset + length, message);
  const code = printParseErrorCode(error);
  if (/^[\]}]/.test(token) && before.endsWith(','))
    return at(
      text,
      before.length - 1,
      before.length,
      'JSON allows no comma before a closing bracket. Remove this one.',
    );
  if (/^['‘’“”]/.test(token)) return here('JSON needs straight double quotes (") around names and texts.');
  if (before !== '' && offset + length >= whole && last.offset >= whole)
    return at(
      text,
      whole - 1,
      whole,
      'The text ends before the envelope does. It was probably cut off when it was copied.',
    );
  const spelling = code === 'InvalidSymbol' && SPELLINGS[token.toLowerCase()];
  if (spelling) return here(`JSON writes ${spelling}, not ${token}.`);
  return here(
    CAUSES[code] ??
      'This is not JSON. Names and texts need double quotes, and nothing may stand around the envelope.',
  );
}

/** A path inside the request starts at the request. A member that is missing is shown at the object that lacks it. */
function nodeAt(root: Node, path: string): Node {
  const steps = path
    .split(/[.[\]]/)
    .filter((step) => step !== '' && step !== '$')
    .map((step) => (/^\d+$/.test(step) ? Number(step) : step));
  for (let depth = steps.length; depth > 0; depth--) {
    const known = steps.slice(0, depth);
    const node = findNodeAtLocation(root, ['payload', ...known]) ?? findNodeAtLocation(root, known);
    if (node) return node;
  }
  return root;
}

/** Finds where the text is no JSON or, if it is, where each of the server's objections applies. */
export function locateFaults(typed: string, violations: readonly Violation[]): LocatedFault[] {
  // The server takes a byte order mark, and a space keeps every offset.
  const text = typed.replace(/^\uFEFF/, ' ');
  if (text.trim() === '')
    return [
      at(text, 0, 0, 'There is nothing here yet. Paste an envelope, upload a file or pick an example.'),
    ];
  const errors: ParseError[] = [];
  const root = parseTree(text, errors, { disallowComments: true });
  const [first] = errors;
  if (first) return [causeOf(text, first, errors.at(-1) ?? first)];
  if (!root) return [];
  return violations.map((violation) => {
    const { offset, length, children } = nodeAt(root, violation.path);
    return at(text, offset, offset + (children ? 1 : length), `${violationInWords(violation)}.`);
  });
}
