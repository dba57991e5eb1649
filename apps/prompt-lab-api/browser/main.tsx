import './styles/base.css';
import './styles/controls.css';
import './styles/layout.css';
import './styles/conversations.css';
import './styles/experiments.css';
import './styles/tables.css';
import './styles/sets.css';
import { QueryClientProvider } from '@tanstack/preact-query';
import { render } from 'preact';
import { queryClient } from './api/session';
import { App } from './shell/app';

render(
  <QueryClientProvider client={queryClient}>
    <App />
  </QueryClientProvider>,
  document.body,
);
