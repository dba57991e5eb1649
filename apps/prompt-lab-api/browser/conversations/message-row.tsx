import { Badge, StatusBadge } from '../ui/badge';
import { FaultText } from '../ui/states';
import { Text } from '../ui/text';
import type { ChatMessage, ShownMedia } from './chat-message';

function DerivedMedia({ media: { state, errorCodes, findings } }: { media: ShownMedia }) {
  return (
    <div class="derived">
      <div class="row">
        <span class="caption">Derived from media</span>
        {state !== 'completed' && <StatusBadge status={state} />}
      </div>
      {errorCodes.map((code) => (
        <FaultText fault={{ code }} />
      ))}
      {findings.length > 0 && (
        <dl>
          {findings.map(([label, text]) => (
            <>
              <dt>{label}</dt>
              <dd>
                <Text>{text}</Text>
              </dd>
            </>
          ))}
        </dl>
      )}
    </div>
  );
}

interface Props {
  message: ChatMessage;
  opensDay: boolean;
  cited: boolean;
  current: boolean;
  matches: boolean;
  /** This is given while messages are picked as evidence. */
  onPick: (() => void) | undefined;
  /** This is given while a filter hides the message's neighbours. */
  onShowContext: (() => void) | undefined;
}

export function MessageRow({ message, opensDay, cited, current, matches, onPick, onShowContext }: Props) {
  const { place, day, time, speaker, fromChild, text, notes, media } = message;
  return (
    <>
      {opensDay && <p class="day">{day}</p>}
      <div class="message" data-child={fromChild} data-cited={cited} aria-current={current}>
        {onPick ? (
          <label class="place check">
            <input
              type="checkbox"
              aria-label={`Message ${place} is evidence`}
              checked={cited}
              onChange={onPick}
            />
            {place}
          </label>
        ) : (
          <span class="place">{place}</span>
        )}
        <div class="bubble">
          <p class="byline">
            <strong>
              <Text>{speaker}</Text>
            </strong>
            <span>{time}</span>
            {notes.map((note) => (
              <span>
                <Text>{note}</Text>
              </span>
            ))}
            {cited && <Badge tone="warning">Evidence</Badge>}
            {matches && <Badge tone="info">Hit</Badge>}
            {onShowContext && (
              <button type="button" class="link" onClick={onShowContext}>
                Show in context
              </button>
            )}
          </p>
          {text && (
            <p>
              <Text>{text}</Text>
            </p>
          )}
          {media && <DerivedMedia media={media} />}
        </div>
      </div>
    </>
  );
}
