import { parse } from 'csv-parse/sync';
import { type Dimension, DIMENSIONS, UsageTable } from './usage-table';

const SPENT = { model: 'a/b', calls: 1, prompt_tokens: 10, completion_tokens: 2, cost: 0.1 };

function tableOf(tenants: string[], by: readonly Dimension[] = DIMENSIONS): UsageTable {
  const sums = new UsageTable(by);
  for (const tenant of tenants) sums.add({ tenant, day: '2026-06-15', flow: 'daily' }, SPENT);
  return sums;
}

describe('the usage table', () => {
  it('adds up by the chosen names, in their order and without the noise of floats', () => {
    const sums = tableOf(['b', 'a', 'b', 'b'], ['tenant']);

    expect(sums.rows).toEqual([
      { tenant: 'a', calls: 1, prompt_tokens: 10, completion_tokens: 2, cost: 0.1 },
      { tenant: 'b', calls: 3, prompt_tokens: 30, completion_tokens: 6, cost: 0.3 },
    ]);
    expect(sums.toText()).toMatch(/^Total +4 +40 +8 +0\.400000$/m);
  });

  it.each([
    '=1+1',
    '+1',
    '-1',
    '@SUM(A1)',
    '\t=1',
    ' =1',
    '\r\n=1',
    '＝1',
    'a",=1,"',
    'a;=1',
    'a; "=1',
    'a\n=1',
  ])(
    'begins no cell with a formula for the tenant %j, whether commas or semicolons part the cells',
    (tenant) => {
      const csv = tableOf([tenant], ['day', 'tenant']).toCsv();
      const cells = [...parse(csv).flat(), ...csv.split(/[;\n]/)];

      expect(parse(csv)).toHaveLength(2);
      expect(cells.filter((cell) => /^[\s"]*[-=+@＝]/.test(cell))).toEqual([]);
    },
  );

  it('leaves an ordinary id as it is, and figures as numbers', () => {
    expect(tableOf(['familia-ñ; 7'], ['tenant']).toCsv()).toBe(
      '"tenant","calls","prompt_tokens","completion_tokens","cost"\n"familia-ñ; 7",1,10,2,0.1\n',
    );
  });
});
