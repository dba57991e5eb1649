import type { PhraseLanguage } from '../output/phrases';

export type TimeOfDay = 'night' | 'morning' | 'afternoon' | 'evening';

/** `who` is a person or a group, and `when` a time of day. */
type Line = (who: string, when: string) => string;

/** Sentences that stand in for a model's. They are worded as a model words a chat whose texts it was not given. */
export interface PlainWording {
  times: Record<TimeOfDay, string>;
  mostly: string;
  allDay: string;
  someone: string;
  unsavedContact: string;
  group: (name: string) => string;
  unnamedGroup: string;
  /** The day chooses among these, so that no one sentence becomes a sign. */
  exchanged: Line[];
  tookPart: Line[];
  received: Line;
  sent: Line;
  stayedOut: Line;
  withPerson: (who: string) => string;
  inGroup: (group: string) => string;
  also: ((places: string) => string)[];
  lookingBack: string;
  signs: (signs: string) => string;
  furtherSigns: (signs: string) => string;
}

const english = (child = 'your child'): PlainWording => ({
  times: {
    night: 'late at night',
    morning: 'in the morning',
    afternoon: 'in the afternoon',
    evening: 'in the evening',
  },
  mostly: 'mostly',
  allDay: 'at different times of the day',
  someone: 'a contact',
  unsavedContact: 'an unsaved contact',
  group: (name) => `the group ${name}`,
  unnamedGroup: 'a group',
  exchanged: [
    (who, when) => `${child} chatted with ${who} ${when}.`,
    (who, when) => `${child} and ${who} wrote to each other ${when}.`,
    (who, when) => `${child} was in touch with ${who} ${when}.`,
  ],
  tookPart: [
    (group, when) => `${child} took part in ${group} ${when}.`,
    (group, when) => `${child} joined the talk in ${group} ${when}.`,
  ],
  received: (who, when) => `${who} wrote to ${child} ${when}.`,
  sent: (who, when) => `${child} wrote to ${who} ${when}.`,
  stayedOut: (group, when) => `Others wrote in ${group} ${when}.`,
  withPerson: (who) => `with ${who}`,
  inGroup: (group) => `in ${group}`,
  also: [
    (places) => `There were also messages ${places}.`,
    (places) => `The other chats were mainly ${places}.`,
  ],
  lookingBack: 'This report looks back over the earlier ones of the period.',
  signs: (signs) => `Some messages show possible signs of ${signs}.`,
  furtherSigns: (signs) => `There may also be signs of ${signs}.`,
});

const spanish = (child = 'su hijo o hija'): PlainWording => ({
  times: {
    night: 'de madrugada',
    morning: 'por la mañana',
    afternoon: 'por la tarde',
    evening: 'por la noche',
  },
  mostly: 'sobre todo',
  allDay: 'en distintos momentos del día',
  someone: 'un contacto',
  unsavedContact: 'un contacto no guardado',
  group: (name) => `el grupo ${name}`,
  unnamedGroup: 'un grupo',
  exchanged: [
    (who, when) => `${child} conversó con ${who} ${when}.`,
    (who, when) => `${child} intercambió mensajes con ${who} ${when}.`,
    (who, when) => `${child} estuvo en contacto con ${who} ${when}.`,
  ],
  tookPart: [
    (group, when) => `${child} participó en ${group} ${when}.`,
    (group, when) => `${child} se sumó a la charla en ${group} ${when}.`,
  ],
  received: (who, when) => `${who} le escribió a ${child} ${when}.`,
  sent: (who, when) => `${child} le escribió a ${who} ${when}.`,
  stayedOut: (group, when) => `Otros escribieron en ${group} ${when}.`,
  withPerson: (who) => `con ${who}`,
  inGroup: (group) => `en ${group}`,
  also: [
    (places) => `También hubo mensajes ${places}.`,
    (places) => `Las demás charlas fueron sobre todo ${places}.`,
  ],
  lookingBack: 'Este informe repasa los anteriores del período.',
  signs: (signs) => `Algunos mensajes muestran posibles señales de ${signs}.`,
  furtherSigns: (signs) => `También podría haber señales de ${signs}.`,
});

/** Portuguese joins "em" to the article, so a group comes with its preposition. */
const portuguese = (child = 'seu filho ou sua filha'): PlainWording => ({
  times: {
    night: 'de madrugada',
    morning: 'de manhã',
    afternoon: 'à tarde',
    evening: 'à noite',
  },
  mostly: 'principalmente',
  allDay: 'em vários momentos do dia',
  someone: 'um contato',
  unsavedContact: 'um contato não salvo',
  group: (name) => `no grupo ${name}`,
  unnamedGroup: 'em um grupo',
  exchanged: [
    (who, when) => `${child} conversou com ${who} ${when}.`,
    (who, when) => `${child} trocou mensagens com ${who} ${when}.`,
    (who, when) => `${child} esteve em contato com ${who} ${when}.`,
  ],
  tookPart: [
    (group, when) => `${child} participou da conversa ${group} ${when}.`,
    (group, when) => `${child} escreveu ${group} ${when}.`,
  ],
  received: (who, when) => `${who} escreveu para ${child} ${when}.`,
  sent: (who, when) => `${child} escreveu para ${who} ${when}.`,
  stayedOut: (group, when) => `Outras pessoas escreveram ${group} ${when}.`,
  withPerson: (who) => `com ${who}`,
  inGroup: (group) => group,
  also: [
    (places) => `Também houve mensagens ${places}.`,
    (places) => `As outras conversas foram principalmente ${places}.`,
  ],
  lookingBack: 'Este relatório retoma os anteriores do período.',
  signs: (signs) => `Algumas mensagens mostram possíveis sinais de ${signs}.`,
  furtherSigns: (signs) => `Também pode haver sinais de ${signs}.`,
});

/** Each takes the child's name, if the request gives one. */
export const PLAIN_WORDINGS: Record<PhraseLanguage, (child: string | undefined) => PlainWording> = {
  en: english,
  es: spanish,
  pt: portuguese,
};
