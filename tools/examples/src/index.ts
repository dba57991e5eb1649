export { exampleDayEnvelope, exampleDayRequest, minimalEnvelope, minimalRequest } from './examples';
