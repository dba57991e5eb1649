import { availableParallelism } from 'node:os';
import { grammarOf } from './grammar.mjs';

const MAX_CONTEXT_TOKENS = 32_768;
const DEFAULT_OUTPUT_TOKENS = 4096;
const MIN_OUTPUT_TOKENS = 256;
/** The prompt is read in steps of this size, so that a caller who hangs up frees the model soon. */
const PROMPT_STEP_TOKENS = 512;

export class RequestError extends Error {
  constructor(code) {
    super(code);
    this.code = code;
  }
}

/** Throws for media, which these models cannot read. */
export function chatHistory(messages) {
  return messages.map(({ role, content }) => {
    const parts = typeof content === 'string' ? [{ type: 'text', text: content }] : content;
    if (parts.some(({ type }) => type !== 'text')) throw new RequestError('text_only_model');
    const text = parts.map((part) => part.text).join('\n');
    return role === 'assistant' ? { type: 'model', response: [text] } : { type: role, text };
  });
}

/** Gives a function that answers one request at a time. `engine` is the node-llama-cpp module. */
export async function loadChatModel(engine, { modelFile, terse, threads = Infinity }) {
  const llama = await engine.getLlama({ build: 'never', skipDownload: true });
  // The engine's default is at least four threads, and more threads than cores wait for each other.
  llama.maxThreads = Math.min(llama.cpuMathCores, availableParallelism(), threads);
  const model = await llama.loadModel({ modelPath: modelFile });
  const context = await model.createContext({
    contextSize: { max: MAX_CONTEXT_TOKENS },
    // On one thread it reads a little faster, but writes much more slowly.
    flashAttention: llama.maxThreads > 1,
    threads: llama.maxThreads,
  });
  const sequence = context.getSequence();
  const chatWrapper = engine.resolveChatWrapper(model, {
    customWrapperSettings: { qwen: { thoughts: 'discourage' } },
  });
  const chat = new engine.LlamaChat({ contextSequence: sequence, chatWrapper });

  /** What the last request began with stays in memory, so a correction or a retry reads only what is new. */
  async function readPrompt(tokens, signal) {
    await sequence.adaptStateToTokens(tokens, false);
    while (sequence.nextTokenIndex < tokens.length) {
      signal.throwIfAborted();
      const from = sequence.nextTokenIndex;
      await sequence.evaluateWithoutGeneratingNewTokens(tokens.slice(from, from + PROMPT_STEP_TOKENS));
    }
  }

  return async function answer({ history, schema, temperature, maxTokens = DEFAULT_OUTPUT_TOKENS }, signal) {
    const { contextText } = chatWrapper.generateContextState({
      chatHistory: [...history, { type: 'model', response: [] }],
    });
    const prompt = contextText.tokenize(model.tokenizer);
    // The engine would make room by dropping the start of the conversation.
    const roomTokens = context.contextSize - prompt.length - 2;
    if (roomTokens < MIN_OUTPUT_TOKENS) throw new RequestError('context_length_exceeded');

    const grammar = schema && (await llama.createGrammar({ grammar: grammarOf(schema, terse) }));
    await readPrompt(prompt.slice(0, -1), signal);
    const { response, metadata } = await chat.generateResponse(history, {
      grammar,
      temperature,
      maxTokens: Math.min(maxTokens, roomTokens),
      contextShift: { size: 1 },
      signal,
    });
    return {
      content: response,
      finishReason: metadata.stopReason === 'maxTokens' ? 'length' : 'stop',
      usage: { prompt_tokens: prompt.length, completion_tokens: model.tokenize(response).length },
    };
  };
}
