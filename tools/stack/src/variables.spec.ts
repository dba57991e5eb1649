import { cisPath } from './paths';
import { setVariables } from './variables';

afterEach(() => jest.restoreAllMocks());

it('trims variables, and leaves out those that are empty', () => {
  expect(setVariables({ A: ' a ', B: '', C: ' ', D: undefined })).toEqual({ A: 'a' });
});

it('does not take an empty CIS_HOME for the working folder', () => {
  const environment = jest.replaceProperty(process, 'env', {});
  const usual = cisPath();
  environment.replaceValue({ CIS_HOME: '' });

  expect(cisPath()).toBe(usual);
});
