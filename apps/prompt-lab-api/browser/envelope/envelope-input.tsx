import type { ExampleSummary } from '@cis/prompt-lab-contract';
import { getBOMEncoding } from '@exodus/bytes/encoding-browser.js';
import { useMutation, useQuery } from '@tanstack/preact-query';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { call } from '../api/client';
import { examplesQuery } from '../api/queries';
import { Button, Field } from '../ui/controls';
import { formatCount } from '../ui/format';
import { ask } from '../ui/question';
import { Alert, Failure, Loaded } from '../ui/states';
import { Text } from '../ui/text';
import { copyOf, enter, enterExport, type Envelope, hasUnsavedDay, restate } from './entered-day';
import { FilePicker } from './file-picker';
import type { LocatedFault } from './json-faults';

/** A text box slows down past this, so a longer envelope is held as a file until a fault in it needs correcting. */
const MAX_EDITABLE_CHARACTERS = 1_000_000;

/** Gives the text with the line ends that a text box has, so that offsets hold in one. */
export async function textOf(envelope: Envelope): Promise<string> {
  if (typeof envelope === 'string') return envelope;
  const bytes = new Uint8Array(await envelope.arrayBuffer());
  return new TextDecoder(getBOMEncoding(bytes) ?? 'utf-8').decode(bytes).replace(/\r\n?/g, '\n');
}

async function replaceEnvelope(envelope: Envelope, unsaved = false): Promise<void> {
  const question = {
    title: 'Replace the envelope?',
    text: 'What you typed or pasted is not prepared yet, and will be lost.',
    action: 'Replace it',
  };
  if (!hasUnsavedDay() || (await ask(question))) enter({ envelope, unsaved });
}

async function takeExample({ example_id, title }: ExampleSummary): Promise<void> {
  const example = await call(`/examples/${example_id}`);
  const readable = JSON.stringify(example, null, 2);
  await replaceEnvelope(
    readable.length > MAX_EDITABLE_CHARACTERS ? new File([JSON.stringify(example)], title) : readable,
  );
}

/** A zip, or a text file that is no JSON, is taken for an export. */
async function takeFiles(chosen: File[]): Promise<void> {
  const files = await Promise.all(chosen.map(copyOf));
  const [first] = files;
  if (!first) return;
  const isJson = (await textOf(new File([first.slice(0, 1024)], ''))).trimStart().startsWith('{');
  if (!isJson && files.some(({ name }) => /\.(?:zip|txt)$/i.test(name))) enterExport(files);
  else if (files.length > 1) throw new Error('A snapshot is made from one envelope. Choose one file.');
  else await replaceEnvelope(first);
}

function Examples() {
  const examples = useQuery(examplesQuery);
  const pick = useMutation({ mutationFn: takeExample });
  return (
    <section class="stack tight examples">
      <h2 class="caption">Or start from an invented day</h2>
      <Loaded query={examples} what="the examples">
        {(list) =>
          list.map((example) => (
            <Button
              key={example.example_id}
              class="example"
              busy={pick.isPending && pick.variables === example}
              onClick={() => pick.mutate(example)}
            >
              <strong>{example.title}</strong>
              <small>{example.description}</small>
            </Button>
          ))
        }
      </Loaded>
      <Failure title="Could not load the example" error={pick.error} />
    </section>
  );
}

function select(box: HTMLTextAreaElement | null, { start, end }: LocatedFault): void {
  // A browser scrolls to the caret when the box takes the focus, and not when the selection changes.
  box?.blur();
  box?.setSelectionRange(start, start);
  box?.focus();
  box?.setSelectionRange(start, end);
}

export function EnvelopeInput({
  envelope,
  faults,
}: {
  envelope: Envelope;
  faults: readonly LocatedFault[] | undefined;
}) {
  const box = useRef<HTMLTextAreaElement>(null);
  const read = useMutation({ mutationFn: takeFiles });
  const isText = typeof envelope === 'string';
  const first = faults?.[0];
  useLayoutEffect(() => {
    if (first && isText) select(box.current, first);
  }, [first, isText]);

  async function show(fault?: LocatedFault) {
    if (!isText) restate({ envelope: await textOf(envelope) });
    if (fault) requestAnimationFrame(() => select(box.current, fault));
  }

  function takeLongPaste(event: ClipboardEvent) {
    const pasted = event.clipboardData?.getData('text') ?? '';
    if (pasted.length <= MAX_EDITABLE_CHARACTERS) return;
    event.preventDefault();
    void replaceEnvelope(new File([pasted], 'Pasted text'), true);
  }

  return (
    <div class="envelope-input">
      <FilePicker label="Upload a file…" chosen={isText ? [] : [envelope]} onFiles={read.mutate}>
        {isText ? (
          <Field label="Envelope">
            {(labelled) => (
              <textarea
                {...labelled}
                ref={box}
                class="code"
                rows={11}
                spellcheck={false}
                autocomplete="off"
                aria-invalid={first !== undefined}
                placeholder="Paste a FlowRunEnvelope as JSON, or drop a file here"
                value={envelope}
                onInput={({ currentTarget: { value } }) => {
                  read.reset();
                  enter({ envelope: value, unsaved: value.trim() !== '' });
                }}
                onPaste={takeLongPaste}
              />
            )}
          </Field>
        ) : (
          <div class="card row drop">
            <span class="grow">The file below is used as it is.</span>
            <Button onClick={() => void show()}>Edit it here</Button>
            <Button onClick={() => void replaceEnvelope('')}>Remove it</Button>
          </div>
        )}
        {faults && (
          <Alert title="The envelope was not accepted">
            {faults.map((fault) => (
              <p>
                {envelope !== '' && (
                  <button type="button" class="link" onClick={() => void show(fault)}>
                    Line {formatCount(fault.line)}
                  </button>
                )}{' '}
                <Text>{fault.message}</Text>
              </p>
            ))}
          </Alert>
        )}
        <Failure title="Could not read the file" error={read.error} />
      </FilePicker>
      <Examples />
    </div>
  );
}
