import { LocalModelUnavailableError, startLocalModel } from '@cis/local-model';
import { startScriptedProvider } from '@cis/scripted-provider';
import { scriptedProviderSettings, type Settings } from '@cis/stack/system';
import { type Author, SCRIPTED_AUTHOR } from '../report/print-report';

/** The local model cannot see or hear, so such media shows as not analysed. */
const TEXT_ONLY: Settings = {
  MEDIA_VISION_MODEL: 'none',
  MEDIA_VIDEO_MODEL: 'none',
  MEDIA_TRANSCRIPTION_ENABLED: 'false',
};

export interface ModelChoice extends Author, AsyncDisposable {
  settings: Settings;
  notice: string;
  scriptedProviderUrl?: string;
}

const CUSTOM_SERVER_NOTICE = 'Reports are written through the server at OPENROUTER_BASE_URL.';

async function scriptedProvider(): Promise<ModelChoice> {
  const provider = await startScriptedProvider({});
  return {
    settings: scriptedProviderSettings(provider.url),
    ...SCRIPTED_AUTHOR,
    scriptedProviderUrl: provider.url,
    [Symbol.asyncDispose]: () => provider.close(),
  };
}

async function localModel(threads?: number): Promise<ModelChoice> {
  const local = await startLocalModel({
    size: 'default',
    threads,
    onProgress: (line) => console.error(line),
  });
  return {
    settings: { ...TEXT_ONLY, ...local.settings },
    notice:
      `The model is ${local.model}, running on this machine. A small model is no safety tool:\n` +
      'it misses real risks and invents others. Set OPENROUTER_API_KEY to use a capable one.',
    [Symbol.asyncDispose]: () => local.stop(),
  };
}

/** A provider that the environment names, else a local model, else the scripted provider. */
export async function chooseModel(
  scripted: boolean,
  overrides: Settings,
  threads?: number,
): Promise<ModelChoice> {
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
    return await localModel(threads);
  } catch (error) {
    if (!(error instanceof LocalModelUnavailableError)) throw error;
    console.error(`No local model could be had: ${error.message}`);
    return scriptedProvider();
  }
}
