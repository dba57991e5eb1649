import { open, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { GGMLQuantizationType } from '@huggingface/gguf';
import { type GgufTensor, type GgufValue, value, writeGguf } from './gguf-writer';
import { listTensors, type StoredTensor } from './safetensors';
import { interleaveHeadHalves, q8ByteLength, quantizeQ8, widenBfloat16 } from './weights-layout';

export const CHECKPOINT_FILES = [
  'config.json',
  'tokenizer.json',
  'tokenizer_config.json',
  'model.safetensors',
];

interface Config {
  hidden_size: number;
  intermediate_size: number;
  max_position_embeddings: number;
  num_attention_heads: number;
  num_hidden_layers: number;
  num_key_value_heads: number;
  rms_norm_eps: number;
  rope_theta: number;
  bos_token_id: number;
  eos_token_id: number;
}

interface Tokenizer {
  added_tokens: { id: number }[];
  model: { vocab: Record<string, number>; merges: string[] };
}

/** A day of Spanish chats outgrows the 8,192 tokens that the model was trained on. */
const CONTEXT_STRETCH = 2;

const TOKEN_TYPE = { normal: 1, control: 3 };

const GGUF_NAMES = new Map([
  ['model.embed_tokens', 'token_embd'],
  ['model.norm', 'output_norm'],
  ['input_layernorm', 'attn_norm'],
  ['post_attention_layernorm', 'ffn_norm'],
  ['self_attn.q_proj', 'attn_q'],
  ['self_attn.k_proj', 'attn_k'],
  ['self_attn.v_proj', 'attn_v'],
  ['self_attn.o_proj', 'attn_output'],
  ['mlp.gate_proj', 'ffn_gate'],
  ['mlp.up_proj', 'ffn_up'],
  ['mlp.down_proj', 'ffn_down'],
]);

function metadataOf(config: Config, tokenizer: Tokenizer, chatTemplate: string): Record<string, GgufValue> {
  const vocabulary = Object.entries(tokenizer.model.vocab).sort(([, left], [, right]) => left - right);
  const controlIds = new Set(tokenizer.added_tokens.map(({ id }) => id));
  return {
    'general.architecture': value.text('llama'),
    'llama.context_length': value.count(config.max_position_embeddings * CONTEXT_STRETCH),
    'llama.rope.scaling.type': value.text('yarn'),
    'llama.rope.scaling.factor': value.float(CONTEXT_STRETCH),
    'llama.rope.scaling.original_context_length': value.count(config.max_position_embeddings),
    'llama.embedding_length': value.count(config.hidden_size),
    'llama.feed_forward_length': value.count(config.intermediate_size),
    'llama.block_count': value.count(config.num_hidden_layers),
    'llama.attention.head_count': value.count(config.num_attention_heads),
    'llama.attention.head_count_kv': value.count(config.num_key_value_heads),
    'llama.attention.layer_norm_rms_epsilon': value.float(config.rms_norm_eps),
    'llama.rope.freq_base': value.float(config.rope_theta),
    'tokenizer.ggml.model': value.text('gpt2'),
    'tokenizer.ggml.pre': value.text('smollm'),
    'tokenizer.ggml.tokens': value.texts(vocabulary.map(([token]) => token)),
    'tokenizer.ggml.token_type': value.codes(
      vocabulary.map(([, id]) => (controlIds.has(id) ? TOKEN_TYPE.control : TOKEN_TYPE.normal)),
    ),
    'tokenizer.ggml.merges': value.texts(tokenizer.model.merges),
    'tokenizer.ggml.bos_token_id': value.count(config.bos_token_id),
    'tokenizer.ggml.eos_token_id': value.count(config.eos_token_id),
    'tokenizer.ggml.add_bos_token': value.flag(false),
    'tokenizer.chat_template': value.text(chatTemplate),
  };
}

function convertTensor({ name, dtype, shape, read }: StoredTensor, config: Config): GgufTensor {
  const [, layer, role = ''] = /^(?:model\.layers\.(\d+)\.)?(.+)\.weight$/.exec(name) ?? [];
  const ggufName = GGUF_NAMES.get(role);
  if (ggufName === undefined || dtype !== 'BF16')
    throw new Error(`Cannot convert the ${dtype} tensor ${name}`);

  const tensor = { name: `${layer === undefined ? '' : `blk.${layer}.`}${ggufName}.weight`, shape };
  const [rowCount = 0, columnCount] = shape;
  if (columnCount === undefined) {
    // llama.cpp takes the norms as float32 only.
    const readNorm = async () => Buffer.from(widenBfloat16(await read()).buffer);
    return { ...tensor, type: GGMLQuantizationType.F32, byteLength: rowCount * 4, read: readNorm };
  }
  const rotated = ggufName === 'attn_q' || ggufName === 'attn_k';
  const rowsPerHead = config.hidden_size / config.num_attention_heads;
  const readMatrix = async () => {
    const weights = await read();
    return quantizeQ8(
      widenBfloat16(rotated ? interleaveHeadHalves(weights, rowCount, rowsPerHead) : weights),
    );
  };
  return {
    ...tensor,
    type: GGMLQuantizationType.Q8_0,
    byteLength: q8ByteLength(rowCount * columnCount),
    read: readMatrix,
  };
}

/** Writes a SmolLM2 checkpoint as 8-bit GGUF. llama.cpp's own converter would need Python and PyTorch. */
export async function convertSmolLm2(
  directory: string,
  ggufFile: string,
  signal?: AbortSignal,
): Promise<void> {
  const readJson = async (name: string): Promise<unknown> =>
    JSON.parse(await readFile(join(directory, name), 'utf8'));
  const config = (await readJson('config.json')) as Config;
  const tokenizer = (await readJson('tokenizer.json')) as Tokenizer;
  const { chat_template } = (await readJson('tokenizer_config.json')) as { chat_template: string };

  const weights = await open(join(directory, 'model.safetensors'));
  try {
    const tensors = (await listTensors(weights)).map((tensor) => convertTensor(tensor, config));
    await writeGguf(ggufFile, metadataOf(config, tokenizer, chat_template), tensors, signal);
  } finally {
    await weights.close();
  }
}
