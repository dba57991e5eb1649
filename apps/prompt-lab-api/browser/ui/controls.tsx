import type { ComponentChildren } from 'preact';
import { useId } from 'preact/hooks';

interface ButtonProps {
  look?: 'primary' | 'danger' | 'quiet';
  class?: string;
  submit?: boolean;
  busy?: boolean;
  unavailable?: boolean;
  expanded?: boolean;
  /** Names it for a screen reader, where several buttons have the same text. */
  label?: string;
  onClick?: () => void;
  children: ComponentChildren;
}

/** The button is never `disabled`, which would drop the keyboard's focus in the middle of an action. */
export function Button({
  look,
  submit,
  busy,
  unavailable,
  expanded,
  label,
  onClick,
  children,
  ...rest
}: ButtonProps) {
  const inert = Boolean(busy) || Boolean(unavailable);
  // The first click's work may be done before the second of a double click lands.
  const isRepeated = ({ detail }: MouseEvent) => detail > 1 && (look === 'primary' || look === 'danger');
  return (
    <button
      type={submit ? 'submit' : 'button'}
      class={['button', look, rest.class].filter(Boolean).join(' ')}
      aria-disabled={inert}
      aria-expanded={expanded}
      aria-label={label}
      onClick={(event) => (inert || isRepeated(event) ? event.preventDefault() : onClick?.())}
    >
      {busy && <span class="spinner" />}
      {children}
    </button>
  );
}

export function Form({
  onSubmit,
  ...rest
}: {
  class: string;
  onSubmit: () => void;
  children: ComponentChildren;
}) {
  function submit(event: Event) {
    event.preventDefault();
    onSubmit();
  }
  return <form {...rest} onSubmit={submit} />;
}

interface FieldProps {
  label: string;
  hint?: ComponentChildren;
  class?: string;
  children: (labelled: { id: string; 'aria-describedby': string | undefined }) => ComponentChildren;
}

export function Field({ label, hint, children, ...rest }: FieldProps) {
  const id = useId();
  const hintId = hint ? `${id}-hint` : undefined;
  return (
    <div class={`field ${rest.class ?? ''}`}>
      <label for={id}>{label}</label>
      {children({ id, 'aria-describedby': hintId })}
      {hint && <small id={hintId}>{hint}</small>}
    </div>
  );
}

interface ChoiceProps<Value> {
  label: string;
  value: Value;
  options: readonly (readonly [value: Value, label: string])[];
  onChange: (value: Value) => void;
}

export function Select<Value extends string>({ label, value, options, onChange }: ChoiceProps<Value>) {
  return (
    <Field label={label}>
      {(labelled) => (
        <select
          {...labelled}
          value={value}
          onChange={(event) => onChange(event.currentTarget.value as Value)}
        >
          {options.map(([option, text]) => (
            <option key={option} value={option}>
              {text}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}

/** Shows radio buttons in one strip, with one tab stop. The arrow keys choose among them. */
export function Segments<Value extends string>({ label, value, options, onChange }: ChoiceProps<Value>) {
  const name = useId();
  return (
    <div class="segments" role="radiogroup" aria-label={label}>
      {options.map(([option, text]) => (
        <label key={option}>
          <input type="radio" name={name} checked={option === value} onChange={() => onChange(option)} />
          {text}
        </label>
      ))}
    </div>
  );
}

interface CheckProps {
  class?: string;
  checked: boolean;
  onChange: (checked: boolean) => void;
  children: ComponentChildren;
}

export function Check({ checked, onChange, children, ...rest }: CheckProps) {
  return (
    <label class={`check ${rest.class ?? ''}`}>
      <input
        type="checkbox"
        checked={checked}
        onChange={({ currentTarget }) => onChange(currentTarget.checked)}
      />
      {children}
    </label>
  );
}
