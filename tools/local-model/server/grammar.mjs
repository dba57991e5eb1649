// Turns a strict JSON schema into a GBNF grammar for compact JSON. The engine's own converter ignores
// `pattern` and `anyOf`. Numeric ranges are left to the caller's validation.

/** llama.cpp refuses a grammar that repeats a rule thousands of times. */
const USUAL = {
  maxLength: 1000,
  maxItems: 50,
  character: String.raw`[^"\\\x00-\x1F] | "\\" ["\\n]`,
  ending: '',
};

/** The smallest models fill every text and list to its bound, so they get one sentence and one item. */
const TERSE = { maxLength: 140, maxItems: 1, character: String.raw`[^"\\\x00-\x1F.]`, ending: '"."?' };

const INTEGER = '"-"? ("0" | [1-9] [0-9]{0,14})';
const SCALARS = {
  integer: INTEGER,
  number: `${INTEGER} ("." [0-9]{1,6})?`,
  boolean: '"true" | "false"',
  null: '"null"',
};

const literal = (text) => JSON.stringify(text);
const jsonLiteral = (value) => literal(JSON.stringify(value));
const quoted = (inner) => `${literal('"')} (${inner}) ${literal('"')}`;

/** GBNF writes classes, groups and counts as a regular expression does. Only literals need quotes. */
function fromPattern(pattern) {
  const tokens = pattern.replace(/^\^|\$$/g, '').match(/\[[^\]]*\]|\{[\d,]+\}|\\.|./g);
  return tokens
    .map((token) => {
      if (token === '\\d') return '[0-9]';
      return /^[[{()|*+?]/.test(token) ? token : literal(token.at(-1));
    })
    .join(' ');
}

export function grammarOf(schema, terse) {
  const style = terse ? TERSE : USUAL;

  function text({ pattern, minLength = 0, maxLength = Infinity }) {
    if (pattern !== undefined) return quoted(fromPattern(pattern));
    const most = Math.max(minLength, Math.min(maxLength, style.maxLength));
    const ending = most < maxLength ? style.ending : '';
    return quoted(`character{${minLength},${most}} ${ending}`);
  }

  function list({ items, minItems = 0, maxItems = Infinity }) {
    const most = Math.max(minItems, Math.min(maxItems, style.maxItems));
    if (most === 0) return '"[]"';
    const item = rule(items);
    const further = most > 1 ? `("," ${item}){${Math.max(minItems - 1, 0)},${most - 1}}` : '';
    return `"[" (${item} ${further})${minItems === 0 ? '?' : ''} "]"`;
  }

  function expression(node) {
    if (node.$ref) return rule(node.$ref === '#' ? schema : schema.$defs[node.$ref.split('/').at(-1)]);
    if ('const' in node) return jsonLiteral(node.const);
    if (node.enum) return node.enum.map(jsonLiteral).join(' | ');
    if (node.anyOf) return node.anyOf.map(rule).join(' | ');
    if (Array.isArray(node.type)) return node.type.map((type) => rule({ ...node, type })).join(' | ');
    if (node.type === 'string') return text(node);
    if (node.type === 'array') return list(node);
    if (node.type !== 'object') return SCALARS[node.type];
    const members = Object.entries(node.properties ?? {}).map(
      ([key, value]) => `${jsonLiteral(key)} ":" " "? ${rule(value)}`,
    );
    return `"{" ${members.join(' "," " "? ')} "}"`;
  }

  const names = new Map();
  const lines = [`character ::= ${style.character}`];
  function rule(node) {
    if (!names.has(node)) {
      const name = node === schema ? 'root' : `rule-${names.size}`;
      names.set(node, name);
      lines.push(`${name} ::= ${expression(node)}`);
    }
    return names.get(node);
  }

  rule(schema);
  return `${lines.join('\n')}\n`;
}
