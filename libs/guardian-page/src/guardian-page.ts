import { createHash } from 'node:crypto';
import type { FlowRunRequest } from '@cis/contracts';
import { html, Markup } from '@cis/markup';
import { guardianViewOf, type ReportResult } from './guardian-view';
import { PageLanguage } from './page-language';
import { daysOf } from './period';
import { withoutQuotations } from './quotations';
import { attention, background, unread } from './sections';
import { STYLE } from './style';

const STYLE_DIGEST = createHash('sha256').update(STYLE).digest('base64');
/** A site that opens the page from a blob passes its own policy on, and must allow this in `style-src`. */
export const GUARDIAN_PAGE_STYLE_SOURCE = `'sha256-${STYLE_DIGEST}'`;
const POLICY = `default-src 'none'; style-src ${GUARDIAN_PAGE_STYLE_SOURCE}; base-uri 'none'; form-action 'none'`;

export interface PageOptions {
  /** No model wrote the report's texts, so the page is marked as a test from top to bottom. */
  placeholder?: boolean;
}

/**
 * Renders a report as one page that loads nothing and may run nothing. The request gives the language, the
 * child's name and the dates. A report that content trust withholds has no page.
 */
export function guardianPage(
  result: ReportResult,
  request: FlowRunRequest,
  { placeholder = false }: PageOptions = {},
): string | undefined {
  if (result.content_trust_assessment?.deliverable === false) return undefined;
  const view = guardianViewOf(result);
  // The screen's sentences are fixed, and quote only names.
  const redact = view.byScreen ? (text: string) => text : withoutQuotations(result, request);
  const language = new PageLanguage(request.settings?.output_language, view.byScreen, redact);
  const { wording } = language;
  const title = wording.titles[result.flow];
  const child = request.payload.monitored.name?.trim();
  const days = daysOf(request, language.tag);
  const warning = placeholder && html`<p class="warning">${wording.placeholder}</p>`;
  const describesMore = result.flow === 'initial-ingestion-report' || result.flow === 'inter-week-report';

  // The title leaves out the child's name, since browsers keep titles in their history.
  return html`<!doctype html>
    <html lang="${language.tag}">
      <head>
        <meta charset="utf-8" />
        <meta http-equiv="Content-Security-Policy" content="${new Markup(POLICY)}" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <meta name="robots" content="noindex" />
        <title>${placeholder ? wording.placeholder : [title, days].filter(Boolean).join(' · ')}</title>
        ${new Markup(`<style>${STYLE}</style>`)}
      </head>
      <body>
        <header>
          ${warning}
          <h1>${child ? html`<span class="kicker">${title}</span> <bdi>${child}</bdi>` : title}</h1>
          ${days && html`<p class="days">${days}</p>`}
          ${view.byScreen && html`<p class="notice"><strong>${wording.screen.heading}</strong> ${wording.screen.text} ${describesMore && wording.screen.cannotDescribe}</p>`}
        </header>
        <main>${attention(view, language)} ${background(view, language)} ${unread(view, language)}</main>
        <footer>
          <p><strong>${wording.emergency}</strong></p>
          <p>${wording.closing}</p>
          ${warning}
        </footer>
      </body>
    </html>`.source;
}
