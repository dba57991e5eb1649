import { CONTRACT_VERSIONS } from '@cis/contracts';
import { Parts } from './parts';
import { runsTopic } from './topics';

it.each([
  [undefined, 'content-intelligence.flow-runs.v5'],
  [' ', 'content-intelligence.flow-runs.v5'],
  ['runs.v1,runs.v5', 'runs.v5'],
  ['runs.v1', 'runs.v1'],
])('sends v5 under the topics %j to %s', (CONTENT_INTELLIGENCE_FLOW_RUNS_TOPIC, topic) => {
  const { topics } = new Parts({ CONTENT_INTELLIGENCE_FLOW_RUNS_TOPIC }, {});
  expect(runsTopic(topics.flowRunTopics, CONTRACT_VERSIONS[4])).toBe(topic);
});
