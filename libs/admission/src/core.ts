// This part of the library loads no Nest, so the client package may import it.
export { IntentSettings, RunIdentitySettings } from './admission.settings';
export { type RunAddress, runAddressOf, scopeAt } from './run-address';
