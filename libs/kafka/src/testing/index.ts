export { withClient } from '../tools/admin';
export { testSettings, waitFor } from './support';
export { TestApp } from './test-app';
export { KafkaProxy } from './kafka-proxy';
