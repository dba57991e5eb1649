import { execFile } from 'node:child_process';
import { mkdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import {
  cisPath,
  ensureCondaEnvironment,
  ensureInstalled,
  LOOPBACK,
  onFreePorts,
  startProcess,
} from '@cis/stack';
import { whisperWeights } from './whisper-weights';

const MODEL = 'openai/whisper-tiny';
/** conda-forge's build has no instructions for half floats, and is several times quicker on bytes. */
const QUANTIZATION = 'q8_0';

export interface LocalWhisper extends AsyncDisposable {
  /** For GROQ_BASE_URL. */
  baseUrl: string;
}

async function ensureWeights(prefix: string): Promise<string> {
  const directory = cisPath('models', 'whisper');
  const path = join(directory, 'ggml.bin');
  await ensureInstalled({
    directory,
    label: `${MODEL} from Hugging Face`,
    recipe: [MODEL, QUANTIZATION],
    async install() {
      await mkdir(directory, { recursive: true });
      const converted = join(directory, 'float16.bin');
      await writeFile(converted, await whisperWeights(MODEL));
      await promisify(execFile)(join(prefix, 'bin/whisper-quantize'), [converted, path, QUANTIZATION]);
      await rm(converted);
    },
  });
  return path;
}

/** A real Whisper, on whisper.cpp's server, answering at the path and in the format that Groq does. */
export async function startLocalWhisper(logFile: string): Promise<LocalWhisper> {
  const prefix = await ensureCondaEnvironment('whisper', ['whisper.cpp=1.8']);
  const weights = await ensureWeights(prefix);
  return onFreePorts(1, async ([port]) => {
    const url = `http://${LOOPBACK}:${port}`;
    const server = startProcess({
      name: 'whisper-server',
      command: join(prefix, 'bin/whisper-server'),
      args: [
        ...['--model', weights, '--host', LOOPBACK, '--port', String(port)],
        ...['--inference-path', '/openai/v1/audio/transcriptions'],
        // For speed: it takes Spanish for granted, hears 15 s at a time and decodes once.
        ...[
          '--language',
          'es',
          '--no-language-probabilities',
          '--audio-ctx',
          '768',
          '--best-of',
          '1',
          '--no-flash-attn',
        ],
        // Its threads wait for each other by spinning, which crawls on a busy machine.
        ...['--threads', '1'],
      ],
      logFile,
    });
    await server.waitUntil(() =>
      fetch(`${url}/health`).then(
        ({ ok }) => ok,
        () => false,
      ),
    );
    return {
      baseUrl: `${url}/openai/v1`,
      async [Symbol.asyncDispose]() {
        await server.stop('SIGKILL');
      },
    };
  });
}
