import { revealHidden } from './hidden-characters';

/** Text from a chat, a model or a person. It cannot become markup, hide characters or turn its neighbours around. */
export function Text({ children }: { children: string }) {
  return (
    <bdi class="text">
      {revealHidden(children).map(({ text, standsIn }) =>
        standsIn ? (
          <span class="hidden-characters" title="Invisible characters">
            {text}
          </span>
        ) : (
          text
        ),
      )}
    </bdi>
  );
}
