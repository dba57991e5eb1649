// The *.verify.ts suites run the built images. They need a container engine, so `npm test` leaves them out.
import workspace from '../../jest.config.ts';

export default {
  ...workspace.projects.find(({ displayName }) => displayName === 'e2e'),
  displayName: 'images',
  rootDir: '../..',
  testRegex: '\\.verify\\.ts$',
  testTimeout: 600_000,
  maxWorkers: 1,
};
