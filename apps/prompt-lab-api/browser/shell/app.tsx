import { useErrorBoundary } from 'preact/hooks';
import { token } from '../api/session';
import { NewSnapshot } from '../envelope/new-snapshot';
import { PromptsPage } from '../prompts/prompts-view';
import { SetPage } from '../sets/set-page';
import { SetsPage } from '../sets/sets-page';
import { SnapshotPage } from '../snapshot/snapshot-page';
import { Button } from '../ui/controls';
import { useKept } from '../ui/kept';
import { OpenQuestion } from '../ui/question';
import { Empty } from '../ui/states';
import { type Route, useRoute } from './route';
import { Sidebar } from './sidebar';
import { TokenForm } from './token-form';

function Content({ section, view, params }: Route) {
  const boundary = useErrorBoundary();
  if (boundary[0]) {
    return (
      <Empty title="This view could not be shown">
        <Button onClick={boundary[1]}>Try again</Button>
      </Empty>
    );
  }
  if (section === '') return <NewSnapshot />;
  if (section === 'prompts') return <PromptsPage params={params} />;
  if (section === 'sets') return view ? <SetPage key={view} setId={view} params={params} /> : <SetsPage />;
  return <SnapshotPage snapshotId={section} view={view} params={params} />;
}

export function App() {
  const unlocked = useKept(token) !== undefined;
  const route = useRoute();
  if (!unlocked) return <TokenForm />;
  return (
    <div class="app">
      <Sidebar section={route.section} />
      <main>
        <Content key={route.section} {...route} />
      </main>
      <OpenQuestion />
    </div>
  );
}
