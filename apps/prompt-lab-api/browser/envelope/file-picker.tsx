import type { ComponentChildren } from 'preact';
import { useRef } from 'preact/hooks';
import { Button } from '../ui/controls';
import { formatBytes } from '../ui/format';
import { Text } from '../ui/text';

interface Props {
  label: string;
  chosen: readonly File[];
  onFiles: (files: File[]) => void;
  /** Files can be dropped on these too. */
  children: ComponentChildren;
}

export function FilePicker({ label, chosen, onFiles, children }: Props) {
  const picker = useRef<HTMLInputElement>(null);

  function take(event: Event, files: FileList | null | undefined) {
    if (!files?.length) return;
    event.preventDefault();
    onFiles([...files]);
    if (picker.current) picker.current.value = '';
  }

  return (
    <div
      class="stack tight"
      onDragOver={(event) => event.preventDefault()}
      onDrop={(event) => take(event, event.dataTransfer?.files)}
    >
      {children}
      <div class="row">
        <Button onClick={() => picker.current?.click()}>{label}</Button>
        <input
          ref={picker}
          type="file"
          multiple
          hidden
          onChange={(event) => take(event, event.currentTarget.files)}
        />
        <span class="row" role="status">
          {chosen.map(({ name, size }) => (
            <span class="file">
              <Text>{name}</Text> · {formatBytes(size)}
            </span>
          ))}
        </span>
      </div>
    </div>
  );
}
