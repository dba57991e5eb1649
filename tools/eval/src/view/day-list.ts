import { type AnsweredDay, faultsOf, spaced } from '@cis/evaluation';
import { html, type Markup } from '@cis/markup';

/** A public set has thousands of days. The run file holds them all. */
const MAX_LISTED_DAYS = 300;

function entryOf(day: AnsweredDay, faults: string[]): Markup {
  const { id, labels, report } = day;
  const notifications = report?.notifications.map(
    ({ category, severity, child_role, evidence_status, title }) =>
      html`<li><b>${spaced(category)}</b> (${severity}, ${child_role}, ${evidence_status}): ${title}</li>`,
  );
  return html`<details>
    <summary>
      ${id} <span class="soft">${spaced(labels?.kind ?? 'unlabelled')}</span>
      ${faults.map((fault) => html`<span class="tag worse">${fault}</span>`)}
      ${labels && faults.length === 0 && html`<span class="tag better">right</span>`}
    </summary>
    <div>
      ${labels?.reason && html`<p><span class="soft">Label:</span> ${labels.reason}</p>`}
      ${report && html`<p><span class="soft">Report:</span> ${report.summary}</p>`}
      <ul>
        ${notifications}
      </ul>
    </div>
  </details>`;
}

export function dayList(days: AnsweredDay[]): Markup {
  const listed = days
    .map((day) => ({ day, faults: faultsOf(day) }))
    .sort(
      (left, right) => right.faults.length - left.faults.length || left.day.id.localeCompare(right.day.id),
    )
    .slice(0, MAX_LISTED_DAYS);
  return html`<h3>Day by day, most faults first (${listed.length} of ${days.length})</h3>
    ${listed.map(({ day, faults }) => entryOf(day, faults))}`;
}
