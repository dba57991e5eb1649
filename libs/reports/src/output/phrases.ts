import type { Coverage } from '@cis/contracts';
import { DEFAULT_OUTPUT_LANGUAGE } from '@cis/contracts/core';

/** All that a report says in CIS's own words. */
export interface Phrases {
  noActivity: string;
  incomplete: string;
  unreadMedia: string;
  pausedMinutes: string;
  lostMinutes: string;
  link: string;
  phone: string;
  email: string;
  whatsAppId: string;
  longNumber: string;
}

const ENGLISH: Phrases = {
  noActivity: 'No messages were received for this period.',
  incomplete: 'Part of this period could not be reviewed, so this report may miss something',
  unreadMedia: 'files or links not fully analysed',
  pausedMinutes: 'minutes of planned pause',
  lostMinutes: 'minutes without data',
  link: '[link]',
  phone: '[phone number]',
  email: '[e-mail address]',
  whatsAppId: '[WhatsApp id]',
  longNumber: '[number]',
};

const SPANISH: Phrases = {
  noActivity: 'No se recibieron mensajes de este período.',
  incomplete: 'Una parte de este período no se pudo revisar, así que a este informe puede faltarle algo',
  unreadMedia: 'archivos o enlaces sin analizar del todo',
  pausedMinutes: 'minutos de pausa programada',
  lostMinutes: 'minutos sin datos',
  link: '[enlace]',
  phone: '[teléfono]',
  email: '[correo electrónico]',
  whatsAppId: '[id de WhatsApp]',
  longNumber: '[número]',
};

const PORTUGUESE: Phrases = {
  noActivity: 'Nenhuma mensagem foi recebida neste período.',
  incomplete: 'Parte deste período não pôde ser revisada, por isso pode faltar algo neste relatório',
  unreadMedia: 'arquivos ou links sem análise completa',
  pausedMinutes: 'minutos de pausa programada',
  lostMinutes: 'minutos sem dados',
  link: '[link]',
  phone: '[telefone]',
  email: '[e-mail]',
  whatsAppId: '[id do WhatsApp]',
  longNumber: '[número]',
};

const PHRASES = new Map(Object.entries({ en: ENGLISH, es: SPANISH, pt: PORTUGUESE }));
const LANGUAGE_NAMES = new Intl.DisplayNames('en', { type: 'language' });

export interface OutputLanguage {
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
  return { name: LANGUAGE_NAMES.of(plainTag) ?? plainTag, phrases: PHRASES.get(language) ?? ENGLISH };
}

/** Whatever the model wrote, a report on a period that was read only in part opens by saying so. */
export function withCoverageNotice(summary: string, coverage: Coverage, phrases: Phrases): string {
  if (coverage.complete) return summary;
  const { cut, failed, disabled } = coverage.media;
  const causes = [
    [phrases.unreadMedia, cut + failed + disabled],
    [phrases.pausedMinutes, coverage.planned_pause_minutes],
    [phrases.lostMinutes, coverage.gap_minutes],
  ] as const;
  const counted = causes.filter(([, count]) => count > 0).map(([cause, count]) => `${cause}: ${count}`);
  return `${phrases.incomplete} (${counted.join('; ')}). ${summary}`;
}
