import type { ExportSurvey } from '@cis/prompt-lab-contract';
import { keepPreviousData, useMutation, useQuery } from '@tanstack/preact-query';
import { call } from '../api/client';
import { Field, Select } from '../ui/controls';
import { counted } from '../ui/format';
import { plainText } from '../ui/hidden-characters';
import { Alert, Failure, Loaded, Warning } from '../ui/states';
import { Text } from '../ui/text';
import { copyOf, enter, enterExport, type ExportChoices, formOf } from './entered-day';
import { FilePicker } from './file-picker';

const DATE_ORDERS = [
  ['', 'Choose…'],
  ['dmy', 'Day, month, year'],
  ['mdy', 'Month, day, year'],
  ['ymd', 'Year, month, day'],
] as const;
const LANGUAGES = [
  ['', 'As the export'],
  ['en', 'English'],
  ['es', 'Spanish'],
  ['pt', 'Portuguese'],
] as const;

const asOptions = (values: Iterable<string>) =>
  [...values].map((value) => [value, plainText(value)] as const);

interface Props {
  files: File[];
  choices: ExportChoices;
}

function Choices({ files, choices }: Props) {
  const { child, timezone, day, date_order } = choices;
  const asked = { child, timezone, day, date_order };
  const query = useQuery({
    queryKey: ['export', files.map(({ name, size, lastModified }) => [name, size, lastModified]), asked],
    queryFn: ({ signal }) =>
      call<ExportSurvey>('/whatsapp-exports', { method: 'POST', body: formOf(files, asked), signal }),
    placeholderData: keepPreviousData,
    staleTime: Infinity,
    gcTime: 0,
  });
  const bound = (field: keyof ExportChoices) => ({
    value: choices[field],
    onChange: (value: string) =>
      enter({ choices: { ...choices, [field]: value, ...(field === 'date_order' && { day: '' }) } }),
  });
  const zones = new Set([timezone, 'UTC', ...Intl.supportedValuesOf('timeZone')]);
  return (
    <Loaded query={query} what="the export">
      {({ names, days, notes, refusal }) => {
        const asksOrder = refusal?.code.startsWith('date_order') ?? false;
        return (
          <>
            {refusal && (
              <Alert title={asksOrder ? 'Choose how the dates are written' : 'The export cannot be read'}>
                <p>
                  <Text>{refusal.message}</Text>
                </p>
              </Alert>
            )}
            <div class="row parameters">
              {(asksOrder || date_order !== '') && (
                <Select label="Dates are written" options={DATE_ORDERS} {...bound('date_order')} />
              )}
              {days.length > 0 && (
                <>
                  <Select
                    label="The child writes as"
                    options={[['', 'Choose…'], ...asOptions(names)]}
                    {...bound('child')}
                  />
                  <Select
                    label="Day"
                    options={[
                      [
                        '',
                        days.length > 1
                          ? `All ${counted(days.length, 'day')}, as an Initial report`
                          : (days[0] ?? ''),
                      ],
                      ...asOptions(days.length > 1 ? days : []),
                    ]}
                    {...bound('day')}
                  />
                  <Select
                    label="The phone’s time zone"
                    options={asOptions([...zones].sort())}
                    {...bound('timezone')}
                  />
                  <Select label="Language of the report" options={LANGUAGES} {...bound('language')} />
                  <Field label="Tenant">
                    {(labelled) => (
                      <input
                        {...labelled}
                        maxLength={128}
                        placeholder="Optional"
                        value={choices.tenant_id}
                        onInput={(event) => bound('tenant_id').onChange(event.currentTarget.value)}
                      />
                    )}
                  </Field>
                </>
              )}
            </div>
            {notes.map((note) => (
              <Warning>
                <Text>{note}</Text>
              </Warning>
            ))}
          </>
        );
      }}
    </Loaded>
  );
}

export function ExportInput({ files, choices }: Props) {
  const read = useMutation({
    mutationFn: async (chosen: File[]) => enterExport(await Promise.all(chosen.map(copyOf))),
  });
  return (
    <>
      <FilePicker label="Choose files…" chosen={files} onFiles={read.mutate}>
        <p class="card drop">
          In WhatsApp, open a chat’s menu and choose Export chat. Drop the zip or text files here, one for
          each chat of the same child.
        </p>
      </FilePicker>
      <Failure title="Could not read the files" error={read.error} />
      {files.length > 0 && <Choices files={files} choices={choices} />}
    </>
  );
}
