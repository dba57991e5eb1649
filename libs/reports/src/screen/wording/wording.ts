import type { ConcernCategory, Notification } from '@cis/contracts';
import type { Flow } from '@cis/contracts/core';

export interface Advice {
  title: string;
  action: string;
  /** Said to the child. It is an open question that does not reveal what was flagged. */
  starter: string;
}

interface Concern {
  /** What such messages look like. It follows "possible signs of". */
  signs: string;
  target: Advice;
  /** Absent where a child who does it is also the one at risk. */
  author?: Advice;
  witness: Advice;
}

/**
 * All that the screen's report says, in one language. The screen knows only that messages resemble a
 * concern, so no sentence states a fact, an age, a gender or a motive, and none says that all is well.
 */
export interface Wording {
  writtenByScreen: string;
  partlyScreened: (messages: number) => string;
  read: (messages: number, chats: number) => string;
  alerts: (count: number, firstTitle: string) => string;
  /** It must stay true when the only finding is for the safeguarding team. */
  noAlerts: string;
  /** What a model's report of the flow has, and the screen's lacks. */
  leftOut: Partial<Record<Flow, string>>;
  chatActivity: (messages: number, byChild: number) => string;
  chatFlagged: string;
  inChat: (name: string, group: boolean) => string;
  inNumberedChat: string;
  withUnsavedContact: string;
  inUnnamedChat: string;
  inChats: (count: number) => string;
  flagged: (messages: number, places: string, signs: string) => string;
  roles: Record<Notification['child_role'], string>;
  mayBeWrong: string;
  emergency: string;
  /** For the safeguarding team. */
  home: Advice & { explanation: string };
  concerns: Record<ConcernCategory, Concern>;
}

/** Takes the child's name, if the request gives one. */
export type WordingFor = (child: string | undefined) => Wording;

export const counted = (count: number, one: string, many = `${one}s`) =>
  `${count} ${count === 1 ? one : many}`;
