import { runApp } from '@cis/runtime';
import { app } from './app';

runApp(app);
