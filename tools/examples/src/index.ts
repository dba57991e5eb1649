export { exampleDayEnvelope, exampleDayRequest, minimalEnvelope, minimalRequest } from './examples';
export { serveExampleDay } from './day-with-media';
