import { setFlagsFromString } from 'node:v8';
import { runApp } from '@cis/runtime';
import { app } from './app';

// Where memory is plentiful, V8 lets a busy heap reach four times its live size before it collects it.
setFlagsFromString('--heap-growing-percent=50');

runApp(app);
