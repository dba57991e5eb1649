import { Kept } from '../ui/kept';

export type Envelope = string | File;

export interface ExportChoices {
  child: string;
  timezone: string;
  day: string;
  date_order: string;
  language: string;
  tenant_id: string;
}

interface EnteredDay {
  source: 'envelope' | 'whatsapp';
  envelope: Envelope;
  /** The envelope was typed or pasted, and is not prepared yet, so it may exist nowhere else. */
  unsaved: boolean;
  files: File[];
  choices: ExportChoices;
  /** Counts the reader's changes. An answer holds only for the count at which it was asked for. */
  edits: number;
}

/** What is under New snapshot. It is a child's chats, so it stays in memory. */
export const enteredDay = new Kept<EnteredDay>('page', 'entered-day', {
  source: 'envelope',
  envelope: '',
  unsaved: false,
  edits: 0,
  files: [],
  choices: {
    child: '',
    timezone: Intl.DateTimeFormat().resolvedOptions().timeZone,
    day: '',
    date_order: '',
    language: '',
    tenant_id: '',
  },
});

/** For what leaves the day as it is, such as moving a file's text into the box. */
export const restate = (change: Partial<EnteredDay>) => enteredDay.set({ ...enteredDay.get(), ...change });

export const enter = (change: Partial<EnteredDay>) =>
  restate({ ...change, edits: enteredDay.get().edits + 1 });

export const hasUnsavedDay = () => enteredDay.get().unsaved;

/** After a purge, New snapshot must not still show the day. What is typed and not prepared yet stays. */
export const forgetPreparedDay = () => enter({ files: [], ...(!hasUnsavedDay() && { envelope: '' }) });

addEventListener('beforeunload', (event) => {
  if (hasUnsavedDay()) event.preventDefault();
});

/** A file is copied, as the browser refuses to send one that was saved again after it was chosen. */
export const copyOf = async (file: File) => new File([await file.arrayBuffer()], file.name);

export function enterExport(files: File[]): void {
  enter({
    source: 'whatsapp',
    files,
    choices: { ...enteredDay.get().choices, child: '', day: '', date_order: '' },
  });
}

export function formOf(files: File[], fields: Partial<ExportChoices>): FormData {
  const form = new FormData();
  for (const [name, value] of Object.entries(fields)) form.set(name, value);
  for (const file of files) form.append('file', file);
  return form;
}
