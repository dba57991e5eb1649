import type { Coverage, FlowRunRequest, ReportOutput } from '@cis/contracts';
import { DEFAULT_OUTPUT_LANGUAGE } from '@cis/contracts/core';

/** All that a report says in CIS's own words. */
export interface Phrases {
  noActivity: string;
  nothingReadable: string;
  incomplete: string;
  unreadMedia: string;
  pausedMinutes: string;
  lostMinutes: string;
  unreadMessages: string;
  misdatedMessages: string;
  unreadBackground: string;
  aboutTheRest: string;
  partialSummary: string;
  link: string;
  phone: string;
  email: string;
  whatsAppId: string;
  longNumber: string;
  unsavedContact: string;
  helpline: string;
}

const ENGLISH: Phrases = {
  noActivity: 'No messages were received for this period.',
  nothingReadable: 'No readable message arrived.',
  incomplete: 'Part of this period could not be reviewed, so this report may miss something',
  unreadMedia: 'files or links not fully analysed',
  pausedMinutes: 'minutes of planned pause',
  lostMinutes: 'minutes without data',
  unreadMessages: 'messages not read',
  misdatedMessages:
    'messages with an impossible date, probably from a wrong clock or time unit where they were collected',
  unreadBackground: 'earlier reports or notes not read',
  aboutTheRest: 'This report may miss something, and what follows is only about the other messages.',
  partialSummary: 'This summary covers only some of the messages. Any alerts are listed separately.',
  link: '[link]',
  phone: '[phone number]',
  email: '[e-mail address]',
  whatsAppId: '[WhatsApp id]',
  longNumber: '[number]',
  unsavedContact: 'unsaved contact',
  helpline: '[the local help or emergency line]',
};

const SPANISH: Phrases = {
  noActivity: 'No se recibieron mensajes de este período.',
  nothingReadable: 'No llegó ningún mensaje legible.',
  incomplete: 'Una parte de este período no se pudo revisar, así que a este informe puede faltarle algo',
  unreadMedia: 'archivos o enlaces sin analizar del todo',
  pausedMinutes: 'minutos de pausa programada',
  lostMinutes: 'minutos sin datos',
  unreadMessages: 'mensajes sin leer',
  misdatedMessages:
    'mensajes con una fecha imposible, probablemente por un error de reloj o de unidad de tiempo al recogerlos',
  unreadBackground: 'informes o notas anteriores sin leer',
  aboutTheRest: 'A este informe puede faltarle algo, y lo que sigue trata solo de los demás mensajes.',
  partialSummary: 'Este resumen abarca solo una parte de los mensajes. Si hay avisos, aparecen aparte.',
  link: '[enlace]',
  phone: '[teléfono]',
  email: '[correo electrónico]',
  whatsAppId: '[id de WhatsApp]',
  longNumber: '[número]',
  unsavedContact: 'contacto no guardado',
  helpline: '[teléfono local de ayuda o emergencias]',
};

const PORTUGUESE: Phrases = {
  noActivity: 'Nenhuma mensagem foi recebida neste período.',
  nothingReadable: 'Nenhuma mensagem legível chegou.',
  incomplete: 'Parte deste período não pôde ser revisada, por isso pode faltar algo neste relatório',
  unreadMedia: 'arquivos ou links sem análise completa',
  pausedMinutes: 'minutos de pausa programada',
  lostMinutes: 'minutos sem dados',
  unreadMessages: 'mensagens não lidas',
  misdatedMessages:
    'mensagens com data impossível, provavelmente por um erro de relógio ou de unidade de tempo na coleta',
  unreadBackground: 'relatórios ou notas anteriores não lidos',
  aboutTheRest: 'Pode faltar algo neste relatório, e o que segue trata apenas das outras mensagens.',
  partialSummary: 'Este resumo abrange apenas parte das mensagens. Se houver avisos, eles aparecem à parte.',
  link: '[link]',
  phone: '[telefone]',
  email: '[e-mail]',
  whatsAppId: '[id do WhatsApp]',
  longNumber: '[número]',
  unsavedContact: 'contato não salvo',
  helpline: '[telefone local de ajuda ou emergência]',
};

const PHRASES = { en: ENGLISH, es: SPANISH, pt: PORTUGUESE };
export type PhraseLanguage = keyof typeof PHRASES;

const LANGUAGE_NAMES = new Intl.DisplayNames('en', { type: 'language' });

export interface OutputLanguage {
  /** The language of the phrases. */
  code: PhraseLanguage;
  /** For the model, as in `Brazilian Portuguese`. */
  name: string;
  /** English, for a language that has none of its own. */
  phrases: Phrases;
}

export function outputLanguageOf(tag: string | null | undefined): OutputLanguage {
  // The name enters the system prompt, so the subtags that can hold free text are left behind.
  const locale = new Intl.Locale(tag ?? DEFAULT_OUTPUT_LANGUAGE);
  const { language } = locale.maximize();
  const plainTag = [language, locale.script, locale.region].filter(Boolean).join('-');
  const code = Object.hasOwn(PHRASES, language) ? (language as PhraseLanguage) : 'en';
  return { code, name: LANGUAGE_NAMES.of(plainTag) ?? plainTag, phrases: PHRASES[code] };
}

/** Whatever the model wrote, a report on a period that was read only in part opens by saying so. */
export function withCoverageNotice(summary: string, coverage: Coverage, phrases: Phrases): string {
  const { cut, failed, disabled } = coverage.media;
  const causes = [
    [phrases.unreadMessages, (coverage.messages_unread ?? 0) + (coverage.messages_skipped ?? 0)],
    [phrases.misdatedMessages, coverage.messages_misdated ?? 0],
    [phrases.unreadMedia, cut + failed + disabled],
    [phrases.pausedMinutes, coverage.planned_pause_minutes],
    [phrases.lostMinutes, coverage.gap_minutes],
  ] as const;
  const counted = causes.filter(([, count]) => count > 0).map(([cause, count]) => `${cause}: ${count}`);
  if (coverage.background_unread) counted.push(phrases.unreadBackground);
  if (counted.length > 0) return `${phrases.incomplete} (${counted.join('; ')}). ${summary}`;
  // The screen has a notice of its own for what it alone read.
  return coverage.complete || coverage.messages_screened !== undefined
    ? summary
    : `${phrases.incomplete}. ${summary}`;
}

/** Returns a model's own summary, without the notice that `withCoverageNotice` put before it. */
export function withoutCoverageNotice({ summary, coverage }: ReportOutput, phrases: Phrases): string {
  return summary.slice(withCoverageNotice('', coverage, phrases).length);
}

/** Changes the coverage of a model's report, and its notice with it. */
export function withCoverage(
  request: FlowRunRequest,
  output: ReportOutput,
  changes: Partial<Coverage>,
): ReportOutput {
  const { phrases } = outputLanguageOf(request.settings?.output_language);
  const coverage = { ...output.coverage, ...changes };
  const summary = withCoverageNotice(withoutCoverageNotice(output, phrases), coverage, phrases).trim();
  return { ...output, summary, coverage };
}
