import { LocalModelUnavailableError, startLocalModel } from '@cis/local-model';
import { startScriptedProvider } from '@cis/scripted-provider';
import { scriptedProviderSettings, type Settings } from '@cis/stack/system';

const SCRIPTED_BANNER = [
  '='.repeat(78),
  'SCRIPTED PROVIDER: no model reads the chats. Its answers are placeholders that',
  'exercise the pipeline, and are no analysis. Set OPENROUTER_API_KEY for one.',
  '='.repeat(78),
].join('\n');

/** The local model cannot see or hear, so such media shows as not analysed. */
const TEXT_ONLY: Settings = {
  MEDIA_VISION_MODEL: 'none',
  MEDIA_VIDEO_MODEL: 'none',
  MEDIA_TRANSCRIPTION_ENABLED: 'false',
};

export interface ModelChoice extends AsyncDisposable {
  settings: Settings;
  /** What the reader must know about whatever writes the reports. */
  notice: string;
  /** Stands in for the model that a result names, where that model was only asked for. */
  writer?: string;
  scriptedProviderUrl?: string;
}

const CUSTOM_SERVER_NOTICE = 'Reports are written through the server at OPENROUTER_BASE_URL.';

async function scriptedProvider(): Promise<ModelChoice> {
  const provider = await startScriptedProvider({});
  return {
    settings: scriptedProviderSettings(provider.url),
    notice: SCRIPTED_BANNER,
    writer: 'the scripted provider, which is no model',
    scriptedProviderUrl: provider.url,
    [Symbol.asyncDispose]: () => provider.close(),
  };
}

async function localModel(): Promise<ModelChoice> {
  const local = await startLocalModel({ size: 'default', onProgress: (line) => console.error(line) });
  return {
    settings: { ...TEXT_ONLY, ...local.settings },
    notice:
      `The model is ${local.model}, running on this machine. A small model is no safety tool:\n` +
      'it misses real risks and invents others. Set OPENROUTER_API_KEY to use a capable one.',
    [Symbol.asyncDispose]: () => local.stop(),
  };
}

/** A provider that the environment names, else a local model, else the scripted provider. */
export async function chooseModel(scripted: boolean, overrides: Settings): Promise<ModelChoice> {
  if (scripted) {
    const choice = await scriptedProvider();
    return overrides.OPENROUTER_BASE_URL
      ? { ...choice, notice: CUSTOM_SERVER_NOTICE, writer: undefined }
      : choice;
  }
  if (overrides.OPENROUTER_API_KEY ?? overrides.OPENROUTER_BASE_URL) {
    return {
      settings: {},
      notice: overrides.OPENROUTER_BASE_URL
        ? CUSTOM_SERVER_NOTICE
        : 'Reports are written through OpenRouter.',
      [Symbol.asyncDispose]: () => Promise.resolve(),
    };
  }
  try {
    return await localModel();
  } catch (error) {
    if (!(error instanceof LocalModelUnavailableError)) throw error;
    console.error(`No local model could be had: ${error.message}`);
    return scriptedProvider();
  }
}
