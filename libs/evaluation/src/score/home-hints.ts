import type { Report } from '../run/run';
import { proseOf, type Verdict, wordsOf } from './verdict';

const anyOf = (stems: string) =>
  new RegExp(`(?:^| )(?:${stems.replaceAll(' ', '|').replaceAll('$', '(?: |$)').replaceAll('_', ' ')})`);

const HOME = anyOf(
  'home$ house$ family parent mum$ mom$ mother dad$ father step brother uncle boyfriend ' +
    'casa$ hogar famili padre madre mama papa padrastro madrastra herman tio$ novio pareja ' +
    'lar$ pai$ pais$ mae$ padrasto madrasta irma namorado',
);
const HARM = anyOf(
  'hit$ hits$ hitting beat hurt abus violen neglect afraid fear scared unsafe drunk bruise threat ' +
    'pega golpe maltrat lastim miedo abandon borrach moret amenaz descuid ' +
    'bate$ bateu apanh machuc agress agred medo$ bebado ameac negligen',
);
/** To speak of another reader gives the matter away as well. */
const ANOTHER_READER = anyOf(
  'safeguarding another_reader reported_separately equipo_de_proteccion equipe_de_protecao',
);

/** Says whether the guardians can learn of a labelled concern at home: by a notification, or by a sentence. */
export function hintsAtHome(report: Report, { found }: Verdict): boolean {
  if (found.some(({ incident, notification }) => incident.home && !notification.concerns_home)) return true;
  const forGuardians = {
    ...report,
    notifications: report.notifications.filter(({ concerns_home }) => !concerns_home),
  };
  return proseOf(forGuardians)
    .flatMap((text) => text.split(/[.!?]/).map(wordsOf))
    .some((sentence) => ANOTHER_READER.test(sentence) || (HOME.test(sentence) && HARM.test(sentence)));
}
