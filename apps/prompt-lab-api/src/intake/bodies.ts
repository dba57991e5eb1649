import { once } from 'node:events';
import type { IncomingHttpHeaders } from 'node:http';
import { checked, type ContractClass, parseJson } from '@cis/contracts';
import { invalidParameter } from '@cis/http';
import { Busboy } from '@fastify/busboy';

export interface Form {
  /** A field that is left empty is absent. */
  fields: Record<string, string>;
  files: { name: string; content: Buffer }[];
}

export function bodyAs<Shape extends object>(
  contract: ContractClass<Shape>,
  body: Buffer | undefined,
): Shape {
  return checked(contract, parseJson(body), 'prompt_lab_input_invalid');
}

export const isForm = (headers: IncomingHttpHeaders): boolean =>
  headers['content-type']?.toLowerCase().startsWith('multipart/form-data') ?? false;

export async function parseForm(headers: IncomingHttpHeaders, body: Buffer | undefined): Promise<Form> {
  const fields = new Map<string, string>();
  const files: { name: string; chunks: Buffer[] }[] = [];
  try {
    const parser = new Busboy({ headers: { 'content-type': headers['content-type'] ?? '' } });
    parser.on('field', (name, value) => value.trim() && fields.set(name, value.trim()));
    parser.on('file', (_field, stream, name) => {
      const chunks: Buffer[] = [];
      files.push({ name, chunks });
      stream.on('data', (chunk: Buffer) => chunks.push(chunk));
      stream.on('error', (error: Error) => parser.destroy(error));
    });
    const finished = once(parser, 'finish');
    parser.end(body);
    await finished;
  } catch {
    throw invalidParameter('$', 'must be multipart/form-data');
  }
  return {
    fields: Object.fromEntries(fields),
    files: files.map(({ name, chunks }) => ({ name, content: Buffer.concat(chunks) })),
  };
}
