import { loadSettings, SettingsError, settingsFrom, type SettingsRule } from './load-settings';
import { Setting } from './setting';
import { TopicSettings } from './topic.settings';

class Sample {
  @Setting.integer('')
  LOW = 1;

  @Setting.integer('')
  HIGH = 10;

  @Setting.flag('')
  ON = false;

  @Setting.choice('', ['off', 'emit'])
  MODE = 'off';

  @Setting.keyring('')
  KEYS?: object;

  @Setting.text('', { required: true })
  NAME!: string;

  static readonly rules: SettingsRule = function* (read) {
    if (read(Sample).LOW > read(Sample).HIGH) yield 'LOW must not exceed HIGH';
  };
}

describe('settings', () => {
  it('reads values as people type them, and takes an empty one as unset', () => {
    const settings = settingsFrom(Sample, {
      NAME: ' cis\r',
      LOW: '2 ',
      HIGH: '',
      ON: 'True',
      MODE: 'EMIT',
      OTHER: 'x',
    });
    expect({ ...settings }).toEqual({ NAME: 'cis', LOW: 2, HIGH: 10, ON: true, MODE: 'emit' });
  });

  it('reports every problem at once, by name, and never a value', () => {
    expect(() =>
      loadSettings([Sample], { LOW: '20', HIGH: '1,000', ON: 'maybe', MODE: 'loud', KEYS: 'hunter2' }),
    ).toThrow(
      new SettingsError([
        'HIGH must be a whole number, at least 1',
        'ON must be true or false',
        'MODE must be one of off, emit',
        'KEYS must be id:secret[,id:secret], with each id used once',
        'NAME is required',
        'LOW must not exceed HIGH',
      ]),
    );
  });

  it('skips the rules of an unused class, and still checks each of its values', () => {
    const load = (environment: Record<string, string>) => () =>
      loadSettings([Sample], { NAME: 'n', LOW: '20', ...environment }, [], (read) =>
        read(Sample).ON ? [] : [Sample],
      );

    expect(load({})).not.toThrow();
    expect(load({ ON: 'true' })).toThrow('LOW must not exceed HIGH');
    expect(load({ MODE: 'loud' })).toThrow('MODE must be one of');
  });

  it('lets the topic list win over the single topic, and derives each results topic', () => {
    const topics = (environment: Record<string, string>) => settingsFrom(TopicSettings, environment);

    expect(
      topics({ CONTENT_INTELLIGENCE_FLOW_RUNS_TOPIC: 'a, b,', CONTENT_INTELLIGENCE_FLOW_RUNS_TOPICS: '' })
        .flowRunTopics,
    ).toEqual(['a', 'b']);
    expect(
      topics({ CONTENT_INTELLIGENCE_FLOW_RUNS_TOPIC: 'a', CONTENT_INTELLIGENCE_FLOW_RUNS_TOPICS: 'c' })
        .flowRunTopics,
    ).toEqual(['c']);
    expect(topics({}).resultsTopic(4)).toBe('content-intelligence.flow-results.v4');
    expect(topics({ CONTENT_INTELLIGENCE_FLOW_RESULTS_TOPIC: 'results' }).resultsTopic(4)).toBe('results');
  });
});
