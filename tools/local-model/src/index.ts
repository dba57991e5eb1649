export { type LocalModel, LocalModelUnavailableError, startLocalModel } from './local-model';
