import { parentPort, workerData } from 'node:worker_threads';
import { countTokens } from '../experiments/count-tokens';

parentPort?.postMessage((workerData as string[]).map(countTokens));
