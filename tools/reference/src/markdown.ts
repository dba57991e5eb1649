export const GENERATED_NOTE = 'Generated from the code by `npm run nx -- run reference:write`.';

const row = (cells: string[]) => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`;

export function table(header: string[], rows: string[][]): string {
  return [header, header.map(() => '---'), ...rows].map(row).join('\n');
}

export const page = (...blocks: string[]): string => `${blocks.join('\n\n')}\n`;
