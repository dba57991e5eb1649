/// <reference lib="esnext.float16" />
import { HUB_URL } from '@huggingface/hub';

// whisper.cpp reads its own file format only, and OpenAI publishes safetensors. Converting here spares the test PyTorch.

const GGML_MAGIC = 0x67676d6c;
const [FLOAT32, FLOAT16] = [0, 1];

const HYPERPARAMETERS = [
  ...['vocab_size', 'max_source_positions', 'd_model', 'encoder_attention_heads', 'encoder_layers'],
  ...['max_target_positions', 'd_model', 'decoder_attention_heads', 'decoder_layers', 'num_mel_bins'],
];

const RENAMES = Object.entries({
  'model.': '',
  '.layers.': '.blocks.',
  self_attn_layer_norm: 'attn_ln',
  encoder_attn_layer_norm: 'cross_attn_ln',
  final_layer_norm: 'mlp_ln',
  self_attn: 'attn',
  encoder_attn: 'cross_attn',
  q_proj: 'query',
  k_proj: 'key',
  v_proj: 'value',
  out_proj: 'out',
  fc1: 'mlp.0',
  fc2: 'mlp.2',
  'encoder.layer_norm': 'encoder.ln_post',
  'decoder.layer_norm': 'decoder.ln',
  'embed_positions.weight': 'positional_embedding',
  embed_tokens: 'token_embedding',
});

type TensorIndex = Record<string, { shape: number[]; data_offsets: [number, number] }>;

const integers = (...values: number[]) => Buffer.from(Int32Array.from(values).buffer);

/** A vocabulary writes a printable byte as itself, and the others as U+0100 onward. */
function tokenBytes(token: string): Buffer {
  const isUnprintable = (byte: number) => byte <= 32 || (byte >= 127 && byte <= 160) || byte === 173;
  const unprintable = Array.from({ length: 256 }, (_, byte) => byte).filter(isUnprintable);
  return Buffer.from(
    Array.from(token, (letter) => unprintable[letter.charCodeAt(0) - 256] ?? letter.charCodeAt(0)),
  );
}

function* tensors(safetensors: ArrayBuffer): Iterable<Buffer> {
  const dataStart = 8 + Number(new DataView(safetensors).getBigUint64(0, true));
  const { __metadata__, ...index } = JSON.parse(
    Buffer.from(safetensors).toString('utf8', 8, dataStart),
  ) as TensorIndex;
  for (const [storedName, { shape, data_offsets }] of Object.entries(index)) {
    const name = RENAMES.reduce((renamed, [from, to]) => renamed.replace(from, to), storedName);
    const values = new Float32Array(
      safetensors.slice(dataStart + data_offsets[0], dataStart + data_offsets[1]),
    );
    const halved = shape.length > 1 && name.endsWith('.weight');
    const dimensions = /conv\d\.bias/.test(name) ? [1, ...shape] : shape.toReversed();
    yield integers(dimensions.length, name.length, halved ? FLOAT16 : FLOAT32, ...dimensions);
    yield Buffer.from(name);
    yield Buffer.from((halved ? new Float16Array(values) : values).buffer);
  }
}

/** Downloads one of OpenAI's Whisper models from Hugging Face, and gives it as whisper.cpp's file. */
export async function whisperWeights(repo: string): Promise<Buffer> {
  async function file(path: string): Promise<Response> {
    const response = await fetch(`${process.env.HF_ENDPOINT || HUB_URL}/${repo}/resolve/main/${path}`);
    if (!response.ok) throw new Error(`Hugging Face answered ${response.status} for ${path} of ${repo}`);
    return response;
  }
  const json = async <Value>(path: string) => (await (await file(path)).json()) as Value;
  const [config, { mel_filters }, vocabulary, safetensors] = await Promise.all([
    json<Record<string, number>>('config.json'),
    json<{ mel_filters: [number[], ...number[][]] }>('preprocessor_config.json'),
    json<Record<string, number>>('vocab.json'),
    file('model.safetensors').then((response) => response.arrayBuffer()),
  ]);
  const tokens = Object.entries(vocabulary).sort(([, left], [, right]) => left - right);
  return Buffer.concat([
    integers(GGML_MAGIC, ...HYPERPARAMETERS.map((name) => Number(config[name])), FLOAT16),
    integers(mel_filters.length, mel_filters[0].length),
    Buffer.from(Float32Array.from(mel_filters.flat()).buffer),
    integers(tokens.length),
    ...tokens.map(([token]) => tokenBytes(token)).flatMap((bytes) => [integers(bytes.length), bytes]),
    ...tensors(safetensors),
  ]);
}
