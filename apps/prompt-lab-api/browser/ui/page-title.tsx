import { useEffect, useLayoutEffect, useRef } from 'preact/hooks';
import { plainText } from './hidden-characters';
import { Text } from './text';

/** Takes the focus, so that a keyboard or a screen reader arrives where the eye does. */
export function PageTitle({ children }: { children: string }) {
  const heading = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => heading.current?.focus(), []);
  useEffect(() => {
    document.title = `${plainText(children)} · Prompt Lab`;
  }, [children]);
  return (
    <h1 ref={heading} tabIndex={-1}>
      <Text>{children}</Text>
    </h1>
  );
}
