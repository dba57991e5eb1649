import { type Environment, settingsFrom } from '../settings/load-settings';
import { TracingSettings } from './tracing.settings';

const ON = { OTEL_EXPORTER_OTLP_ENDPOINT: 'http://collector:4318' };
const read = (environment: Environment) => settingsFrom(TracingSettings, environment);

describe('tracing settings', () => {
  it.each<[Environment, string | undefined]>([
    [{}, undefined],
    [{ OTEL_EXPORTER_OTLP_ENDPOINT: ' ' }, undefined],
    [ON, 'http://collector:4318/v1/traces'],
    [{ OTEL_EXPORTER_OTLP_ENDPOINT: 'https://collector/otlp/\r' }, 'https://collector/otlp/v1/traces'],
    [{ ...ON, OTEL_EXPORTER_OTLP_TRACES_ENDPOINT: 'http://other/spans' }, 'http://other/spans'],
    [{ ...ON, OTEL_SDK_DISABLED: 'TRUE', OTEL_EXPORTER_OTLP_PROTOCOL: 'grpc' }, undefined],
    [{ ...ON, OTEL_TRACES_EXPORTER: 'None' }, undefined],
  ])('%j sends spans to %s', (environment, url) => {
    expect(read(environment).tracesUrl).toBe(url);
  });

  it('reads headers with padding, escapes and a trailing comma', () => {
    const settings = read({ OTEL_EXPORTER_OTLP_HEADERS: 'Authorization=Basic%20YTpi== , x-team = cis,' });
    expect(settings.OTEL_EXPORTER_OTLP_HEADERS).toEqual({ Authorization: 'Basic YTpi==', 'x-team': 'cis' });
  });

  it.each<[string, string, string]>([
    ['OTEL_EXPORTER_OTLP_ENDPOINT', 'collector:4318', 'an http or https URL'],
    ['OTEL_EXPORTER_OTLP_PROTOCOL', 'grpc', 'http/protobuf or http/json'],
    ['OTEL_TRACES_EXPORTER', 'zipkin', 'otlp or none'],
    ['OTEL_EXPORTER_OTLP_HEADERS', 'Authorization: Basic YTpi==', 'name=value'],
    ['OTEL_EXPORTER_OTLP_HEADERS', 'a=b%0Ac', 'name=value'],
    ['OTEL_TRACES_SAMPLER_ARG', '10', 'a number with a point for decimals from 0 to 1'],
    ['OTEL_EXPORTER_OTLP_CLIENT_KEY', __filename, 'set together'],
  ])('refuses a wrong %s', (name, value, form) => {
    expect(() => read({ ...ON, [name]: value })).toThrow(`${name} must be ${form}`);
  });
});
