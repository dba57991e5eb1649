import type { PromptFileList, PromptVersion } from '@cis/prompt-lab-contract';
import { useQuery } from '@tanstack/preact-query';
import { call, versionPath } from '../api/client';
import { Button } from '../ui/controls';
import { download } from '../ui/download';
import { fileNameOf, versionName } from '../ui/names';
import { Loaded, Warning } from '../ui/states';

/** Offers the files that make a version the built-in one, and says what else has to change with them. */
export function PromptFiles({ version, close }: { version: PromptVersion; close: () => void }) {
  const { version_id, prompt_text, model, temperature, max_output_tokens } = version;
  const query = useQuery({
    queryKey: ['prompt-files', version_id],
    queryFn: () => call<PromptFileList>(`${versionPath(version_id)}/prompt-files`),
  });
  const settings = [
    `REPORT_MODEL=${model}`,
    temperature !== undefined && `REPORT_TEMPERATURE=${temperature}`,
    `REPORT_MAX_OUTPUT_TOKENS=${max_output_tokens}`,
  ];
  return (
    <>
      <Loaded query={query} what="the files">
        {({ files, stands_alone }) => (
          <>
            <p>
              {files.length === 0 ? (
                'Its text is the built-in one, so no file has to change.'
              ) : (
                <>
                  Save each file over the one at its path, and raise the flow’s <code>promptVersion</code> in
                  the same commit.
                </>
              )}
            </p>
            {files.map(({ path, text, shared }) => {
              const name = path.slice(path.lastIndexOf('/') + 1);
              return (
                <div class="stack tight">
                  <code>{path}</code>
                  <div class="row">
                    <Button look="primary" onClick={() => download(name, new Blob([text]))}>
                      Download {name}
                    </Button>
                    {shared && <small>Other reports use this file too.</small>}
                  </div>
                </div>
              );
            })}
            {stands_alone && (
              <Warning>
                <span>
                  This text no longer has the parts that reports share. Set <code>standsAlone: true</code> in
                  the flow’s definition, or they are put before it.
                </span>
              </Warning>
            )}
          </>
        )}
      </Loaded>
      <div class="stack tight">
        <p>The model and its parameters are settings of the deployment:</p>
        <code class="text">{settings.filter(Boolean).join('\n')}</code>
      </div>
      <div class="row end">
        <Button
          onClick={() =>
            download(`${fileNameOf(versionName(version), 'prompt')}.md`, new Blob([prompt_text, '\n']))
          }
        >
          Download the whole text
        </Button>
        <Button onClick={close}>Close</Button>
      </div>
    </>
  );
}
