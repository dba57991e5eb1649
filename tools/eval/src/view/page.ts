import {
  type AnsweredDay,
  answeredDays,
  type Comparison,
  COMPARISON_METHOD,
  hasCount,
  hasSide,
  INTERVAL_METHOD,
  intervalText,
  type MeasureName,
  MEASURES,
  pairingText,
  progressNotes,
  type Scorecard,
  sectionsOf,
  type SetScore,
  setText,
  spendingText,
  type StoredRun,
  subjectText,
  valueText,
} from '@cis/evaluation';
import { html, type Markup } from '@cis/markup';
import { changeChart, figureChart, LEGEND } from './charts';
import { dayList } from './day-list';
import { documentOf } from './html';

const TILES: MeasureName[] = ['recall', 'precision', 'false_alarms', 'failed'];
const WIDTHS = { all: '', category: 'half', language: 'third' };

function tileOf(name: MeasureName, { overall }: SetScore): Markup {
  const measure = MEASURES[name];
  const { value, count, of, interval, always_alert, never_alert } = overall[name];
  const baselines = `Always alert ${valueText(always_alert, measure)} · never alert ${valueText(never_alert, measure)}`;
  return html`<div class="card tile">
    <h3>${measure.label}</h3>
    <strong>${valueText(value, measure)}</strong>
    <p class="soft">${count} in ${of}${interval ? ` · interval ${intervalText(interval, measure)}` : ''}</p>
    <p class="soft">${!measure.needsText && baselines}</p>
  </div>`;
}

function setPart(set: SetScore, days: AnsweredDay[]): Markup {
  const charts = sectionsOf(set, hasCount).map(
    (section) =>
      html`<section class="card ${WIDTHS[section.by]}">
        ${figureChart(section, section.by === 'all')} ${section.by === 'all' && LEGEND}
      </section>`,
  );
  return html`<h2>${set.set} <span class="soft">(${set.days})</span></h2>
    <p class="soft">${setText(set)}</p>
    <div class="grid">
      ${TILES.map((name) => tileOf(name, set))} ${charts}
      <section class="card">${dayList(days.filter((day) => day.set === set.set))}</section>
    </div>`;
}

export function scorecardPage(scorecard: Scorecard, run: StoredRun): string {
  const { subject, quality_figures, started_at, spending, sets, warning } = scorecard;
  const title = quality_figures ? subject.model : 'The scripted provider';
  const days = answeredDays(run);
  return documentOf(
    `Evaluation of ${title}`,
    warning,
    html`<header>
        <p class="eyebrow">CIS report evaluation · ${started_at.slice(0, 10)}</p>
        <h1>${title}</h1>
        <p class="soft">${subjectText(subject, !quality_figures)}</p>
        <p class="soft">${spendingText(spending, days.length)}</p>
        ${progressNotes(scorecard).map((note) => html`<p class="note">${note}</p>`)}
      </header>
      ${sets.map((set) => setPart(set, days))}
      <footer>${INTERVAL_METHOD}</footer>`,
  );
}

export function comparisonPage(comparison: Comparison): string {
  const { before, after, days, sets, warning } = comparison;
  const sides = Object.entries({ Before: before, After: after }).map(
    ([name, { subject, spending }]) =>
      html`<div class="card half">
        <h3>${name}</h3>
        <p>${subjectText(subject)}</p>
        <p class="soft">${spendingText(spending, days.paired)}</p>
      </div>`,
  );
  const parts = sets.map(
    (set) =>
      html`<h2>${set.set} <span class="soft">(${set.days})</span></h2>
        <p class="soft">${set.credit}</p>
        <div class="grid">
          ${sectionsOf(set, hasSide).map((section) => html`<section class="card">${changeChart(section)}</section>`)}
        </div>`,
  );
  return documentOf(
    'Comparison of two evaluations',
    warning,
    html`<header>
        <p class="eyebrow">CIS report evaluation</p>
        <h1>Two runs, day against day</h1>
        <p class="soft">${pairingText(comparison)}</p>
      </header>
      <div class="grid">${sides}</div>
      ${parts}
      <footer>${COMPARISON_METHOD}</footer>`,
  );
}
