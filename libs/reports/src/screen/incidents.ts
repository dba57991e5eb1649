import type { ScreenChat, ScreenFinding, Screening } from '@cis/contracts';
import { continuesHome, type HomeConcern } from '../history/home-concerns';
import type { InputChat, InputMessage } from './screen-input';

export type ReadChats = (chats: ScreenChat[]) => Promise<Screening>;

/** A finding whose messages are those of the request. */
export interface Incident extends Omit<ScreenFinding, 'messages'> {
  /** Each message with its chat, the strongest evidence first. */
  cited: Map<InputMessage, InputChat>;
}

async function readOnce(chats: InputChat[], read: ReadChats) {
  const { findings, chatScores } = await read(
    chats.map(({ chat, messages }) => ({
      group: chat.type !== 'direct',
      messages: messages.map(({ speaker, text }) => ({ speaker, text })),
    })),
  );
  const incidents = findings.map(({ messages, ...finding }): Incident => {
    const cited = messages.flatMap((place) => {
      const chat = chats[place.chat];
      const message = chat?.messages[place.message];
      return chat && message ? [[message, chat] as const] : [];
    });
    return { ...finding, cited: new Map(cited) };
  });
  return { incidents, chatScores };
}

const touchesPeriod = ({ cited }: Incident) => [...cited.keys()].some(({ inPeriod }) => inPeriod);

/** Findings that the report would describe in the same words become one. */
function merged(incidents: Incident[]): Incident[] {
  const alike = Map.groupBy(incidents, ({ category, childRole, mightConcernHome, cited }) =>
    [
      category,
      childRole,
      mightConcernHome,
      ...new Set([...cited.values()].map(({ alias }) => alias).sort()),
    ].join(),
  );
  return [...alike.values()].map((group) =>
    group.reduce((first, next) => ({
      ...first,
      score: Math.max(first.score, next.score),
      urgent: first.urgent || next.urgent,
      cited: new Map([...first.cited, ...next.cited]),
    })),
  );
}

/**
 * Decides which findings might concern the home, before any text is written: those that the screen takes so, those
 * that continue a known concern, and those that would point the guardian to a message that one of these cites.
 */
export function withHomeDecided(findings: Incident[], known: readonly HomeConcern[]): Incident[] {
  const isAboutHome = ({ mightConcernHome, category, cited }: Incident) => {
    const evidence = [...cited].map(([{ id }, { chat }]) => ({ chat_id: chat.id, message_id: id }));
    return mightConcernHome || continuesHome({ category, evidence }, known);
  };
  const aboutHome = new Set(findings.filter(isAboutHome).flatMap(({ cited }) => [...cited.keys()]));
  return merged(
    findings.map((finding) => ({
      ...finding,
      mightConcernHome: [...finding.cited.keys()].some((message) => aboutHome.has(message)),
    })),
  );
}

/** Messages outside the period help to read the others, and alone make no incident. */
export async function findIncidents(chats: InputChat[], read: ReadChats) {
  const { incidents, chatScores } = await readOnce(chats, read);
  const current = incidents.filter(touchesPeriod);
  if (current.length < incidents.length) {
    // The screen gives its strongest findings, so one from another day may have hidden a weaker one of this period.
    const withoutContext = chats.map((chat) => ({
      ...chat,
      messages: chat.messages.filter(({ inPeriod }) => inPeriod),
    }));
    current.push(...(await readOnce(withoutContext, read)).incidents);
  }
  return { findings: current, chatScores };
}
