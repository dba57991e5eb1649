import { Button } from './controls';
import { Dialog } from './dialog';
import { Kept, useKept } from './kept';
import { Text } from './text';

interface Question {
  title: string;
  text: string;
  /** Names the button that goes ahead. */
  action: string;
}

const open = new Kept<(Question & { answer: (yes: boolean) => void }) | undefined>(
  'page',
  'question',
  undefined,
);

/** Asks before something is lost. */
export function ask(question: Question): Promise<boolean> {
  return new Promise((answer) => open.set({ ...question, answer }));
}

export function OpenQuestion() {
  const question = useKept(open);
  if (!question) return null;
  return (
    <Dialog
      title={question.title}
      onClose={(choice) => {
        open.set(undefined);
        question.answer(choice === 'yes');
      }}
    >
      {(close) => (
        <>
          <p>
            <Text>{question.text}</Text>
          </p>
          <div class="row end">
            <Button onClick={close}>Cancel</Button>
            <Button look="danger" onClick={() => close('yes')}>
              {question.action}
            </Button>
          </div>
        </>
      )}
    </Dialog>
  );
}
