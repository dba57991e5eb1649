import { readFileSync } from 'node:fs';
import { DAILY_FLOW, FLOWS } from '@cis/contracts/core';
import { defaultPromptOf } from './flow-prompt';
import { changedPromptFiles } from './prompt-files';

const { text: daily } = defaultPromptOf(DAILY_FLOW);
const onDisk = (path: string) => readFileSync(path, 'utf8');

describe('changedPromptFiles', () => {
  it.each(FLOWS)('puts a sentence that is added to %s into its own file, and changes no other', (flow) => {
    const { text } = defaultPromptOf(flow);
    expect(changedPromptFiles(flow, text)).toEqual({ files: [], standsAlone: false });
    const { files } = changedPromptFiles(flow, `${text}Mind secrets.`);
    expect(files.map((file) => file.text)).toEqual([`${onDisk(files[0]?.path ?? '')}Mind secrets.\n`]);
  });

  it('finds an edit to a shared part, and one to a heading', () => {
    const edited = `Be calm.\n${daily.replace('# Your task: the daily report', '# Today')}`;
    const { files } = changedPromptFiles(DAILY_FLOW, edited);
    const [first = '', second = ''] = files.map(({ path }) => onDisk(path));
    expect(files).toMatchObject([
      { shared: true, text: `Be calm.\n${first}` },
      { shared: false, text: second.replace(/.*/, '# Today') },
    ]);
  });

  it('gives a text that was written anew whole', () => {
    expect(changedPromptFiles(DAILY_FLOW, 'Be brief.')).toMatchObject({
      files: [{ text: 'Be brief.\n', shared: false }],
      standsAlone: true,
    });
  });
});
