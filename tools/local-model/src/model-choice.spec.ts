import { modelsToTry } from './model-choice';

const TWO_CORES = { threads: 2, memoryGiB: 24, appleSilicon: false };
const sources = (...choice: Parameters<typeof modelsToTry>) =>
  modelsToTry(...choice).map(({ source }) => source);

describe('modelsToTry', () => {
  it.each([
    [TWO_CORES, 'HuggingFaceTB/SmolLM2-135M-Instruct'],
    [{ threads: 8, memoryGiB: 16, appleSilicon: false }, 'Qwen/Qwen3-1.7B-GGUF'],
    [{ threads: 8, memoryGiB: 8, appleSilicon: true }, 'Qwen/Qwen3-1.7B-GGUF'],
    [{ threads: 8, memoryGiB: 16, appleSilicon: true }, 'Qwen/Qwen3-4B-GGUF'],
  ])('on %j goes from %s down to the smallest', (machine, best) => {
    expect(sources('default', machine).at(0)).toBe(best);
    expect(sources('default', machine).slice(-1)).toEqual(sources('smallest', machine));
  });

  it.each(['owner/model', ' owner/model ', 'https://huggingface.co/owner/model/', 'hf.co/owner/model'])(
    'tries only the model named as "%s"',
    (named) => {
      expect(sources('default', TWO_CORES, named)).toEqual(['owner/model']);
    },
  );
});
