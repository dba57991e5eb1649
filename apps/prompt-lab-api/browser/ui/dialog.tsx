import type { ComponentChildren } from 'preact';
import { useId, useLayoutEffect, useRef } from 'preact/hooks';
import { Text } from './text';

interface Props {
  title: string;
  wide?: boolean;
  onClose: (choice: string) => void;
  children: (close: (choice?: string) => void) => ComponentChildren;
}

/** The dialog is open while it is mounted. The browser traps the focus, closes on Escape and gives the focus back. */
export function Dialog({ title, wide, onClose, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog
      ref={dialog}
      class={wide ? 'stack wide' : 'stack'}
      aria-labelledby={titleId}
      onClose={({ currentTarget }) => onClose(currentTarget.returnValue)}
    >
      <h2 id={titleId}>
        <Text>{title}</Text>
      </h2>
      {children((choice) => dialog.current?.close(choice))}
    </dialog>
  );
}
