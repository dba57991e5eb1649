import {
  type Change,
  changeTexts,
  type Figure,
  type Interval,
  intervalText,
  type Measure,
  type Row,
  type Section,
  valueText,
} from '@cis/evaluation';
import { html, type Markup } from '@cis/markup';

/** Where a value lies on a plot, as an SVG length. */
type Scale = (value: number) => string;

const scaleOf =
  (from: number, to: number): Scale =>
  (value) =>
    `${(((value - from) / (to - from)) * 100).toFixed(2)}%`;

const upright = (kind: string, x: string, reach = 12) =>
  html`<line class="${kind}" x1="${x}" x2="${x}" y1="${12 - reach}" y2="${12 + reach}" />`;
const ring = (x: string) => html`<circle class="never" cx="${x}" cy="12" r="6.5" />`;
const estimate = (value: number, [low, high]: Interval, x: Scale) =>
  html`<line class="span" x1="${x(low)}" x2="${x(high)}" y1="12" y2="12" />
    <circle class="dot" cx="${x(value)}" cy="12" r="4.5" />`;

const RULES = ['0%', '25%', '50%', '75%', '100%'].map((x) => upright('rule', x));
const UNIT = scaleOf(0, 1);

/** The numbers stand beside each plot, so it adds nothing for a screen reader. */
const plot = (colour: string, marks: (Markup | false)[]) =>
  html`<svg class="${colour}" aria-hidden="true">${marks}</svg>`;

export const LEGEND = html`<p class="legend soft">
  <span>${plot('model', [estimate(0.5, [0, 1], UNIT)])} This run, with its 95% interval</span>
  <span>${plot('', [upright('always', '50%', 8)])} Always alert</span>
  <span>${plot('', [ring('50%')])} Never alert</span>
  <span>↑ higher is better</span><span>↓ lower is better</span>
</p>`;

const arrowOf = ({ better }: Measure) => (better === 'higher' ? '↑' : '↓');
const head = (text: string) => html`<th scope="col">${text}</th>`;
const axis = (from: string, to: string) =>
  html`<th scope="col" class="plot">
    <span class="axis"><span>${from}</span><span>${to}</span></span>
  </th>`;

/** The end of the axis that a section's rates share. */
function rateLimit<Cell>(rows: Row<Cell>[], extent: (cell: Cell) => number[]): number {
  return Math.ceil(Math.max(1, ...rows.flatMap(({ measure, cell }) => (measure.isRate ? extent(cell) : []))));
}

/** `wide` has room for the interval and the baselines as numbers too. */
export function figureChart({ title, rows }: Section<Figure>, wide: boolean): Markup {
  const limit = rateLimit(rows, ({ interval }) => interval ?? []);
  const rates = rows.filter(({ measure }) => measure.isRate).length;
  const end = rates === rows.length ? String(limit) : `100%${rates > 0 ? `, or ${limit} a day` : ''}`;
  const line = ({ label, measure, cell }: Row<Figure>) => {
    const { value, interval, always_alert, never_alert } = cell;
    const x = scaleOf(0, measure.isRate ? limit : 1);
    const marks = [
      // Twelve alarms a day would flatten the axis. The tables still give the number.
      always_alert !== null && always_alert <= limit && upright('always', x(always_alert), 8),
      never_alert !== null && ring(x(never_alert)),
      value !== null && interval !== null && estimate(value, interval, x),
    ];
    const numbers = [
      intervalText(interval, measure),
      valueText(always_alert, measure),
      valueText(never_alert, measure),
    ];
    return html`<tr title="95% interval: ${intervalText(interval, measure)}">
      <th scope="row">${label} ${wide && html`<span class="soft">${arrowOf(measure)}</span>`}</th>
      <td class="plot">${plot('model', [...RULES, ...marks])}</td>
      <td><b>${valueText(value, measure)}</b></td>
      <td class="soft">${cell.count}/${cell.of}</td>
      ${wide && numbers.map((text) => html`<td class="soft">${text}</td>`)}
    </tr>`;
  };
  const heads = ['Result', 'Count', ...(wide ? ['95% interval', 'Always', 'Never'] : [])];
  return tableOf(title, [axis('0', end), ...heads.map(head)], rows.map(line));
}

export function changeChart({ title, rows }: Section<Change>): Markup {
  const limit = rateLimit(rows, ({ difference }) => difference?.interval.map(Math.abs) ?? []);
  const rates = rows.filter(({ measure }) => measure.isRate).length;
  const end = rates === rows.length ? String(limit) : `100 pt${rates > 0 ? `, or ${limit} a day` : ''}`;
  const line = ({ label, measure, cell }: Row<Change>) => {
    const { difference } = cell;
    const x = measure.isRate ? scaleOf(-limit, limit) : scaleOf(-1, 1);
    const marks = [
      upright('zero', '50%'),
      !!difference && estimate(difference.value, difference.interval, x),
    ];
    const { change, interval, p, verdict } = changeTexts(cell, measure);
    return html`<tr>
      <th scope="row">${label} <span class="soft">${arrowOf(measure)}</span></th>
      <td class="plot">${plot(verdict, [...RULES, ...marks])}</td>
      <td>${valueText(cell.before, measure)}</td>
      <td>${valueText(cell.after, measure)}</td>
      <td><b>${change}</b></td>
      <td class="soft">${interval}</td>
      <td class="soft">${p}</td>
      <td class="${verdict}">${verdict}</td>
    </tr>`;
  };
  const heads = ['Before', 'After', 'Change', '95% interval', 'p', 'Verdict'];
  return tableOf(title, [axis(`−${end}`, `+${end}`), ...heads.map(head)], rows.map(line));
}

function tableOf(title: string, heads: Markup[], lines: Markup[]): Markup {
  return html`<h3>${title}</h3>
    <table>
      <thead>
        <tr>
          <td></td>
          ${heads}
        </tr>
      </thead>
      <tbody>
        ${lines}
      </tbody>
    </table>`;
}
