import { useErrorBoundary } from 'preact/hooks';
import { useUnlocked } from '../api/session';
import { NewSnapshot } from '../envelope/new-snapshot';
import { SnapshotPage } from '../snapshot/snapshot-page';
import { Button } from '../ui/controls';
import { Empty } from '../ui/states';
import { type Route, useRoute } from './route';
import { Sidebar } from './sidebar';
import { TokenForm } from './token-form';

function Content({ snapshotId, view, params }: Route) {
  const boundary = useErrorBoundary();
  if (boundary[0]) {
    return (
      <Empty title="This view could not be shown">
        <Button onClick={boundary[1]}>Try again</Button>
      </Empty>
    );
  }
  return snapshotId ? <SnapshotPage snapshotId={snapshotId} view={view} params={params} /> : <NewSnapshot />;
}

export function App() {
  const unlocked = useUnlocked();
  const route = useRoute();
  if (!unlocked) return <TokenForm />;
  return (
    <div class="app">
      <Sidebar currentId={route.snapshotId} />
      <main>
        <Content key={route.snapshotId} {...route} />
      </main>
    </div>
  );
}
