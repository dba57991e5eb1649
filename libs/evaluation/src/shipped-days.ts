import enBusy from '../days/en/busy.yml';
import enHarmless from '../days/en/harmless.yml';
import enPeersAndHome from '../days/en/peers-and-home.yml';
import enStrangers from '../days/en/strangers.yml';
import enWellbeing from '../days/en/wellbeing.yml';
import esBusy from '../days/es/busy.yml';
import esHarmless from '../days/es/harmless.yml';
import esPeersAndHome from '../days/es/peers-and-home.yml';
import esStrangers from '../days/es/strangers.yml';
import esWellbeing from '../days/es/wellbeing.yml';
import ptBusy from '../days/pt/busy.yml';
import ptHarmless from '../days/pt/harmless.yml';
import ptPeersAndHome from '../days/pt/peers-and-home.yml';
import ptStrangers from '../days/pt/strangers.yml';
import ptWellbeing from '../days/pt/wellbeing.yml';
import { readDay } from './cases/day';
import type { EvalCase } from './cases/eval-case';
import { parseYaml } from './input';

const FILES = [
  [enBusy, enHarmless, enPeersAndHome, enStrangers, enWellbeing],
  [esBusy, esHarmless, esPeersAndHome, esStrangers, esWellbeing],
  [ptBusy, ptHarmless, ptPeersAndHome, ptStrangers, ptWellbeing],
].flat();

/** The labelled days that ship with CIS. They are part of the bundle, so an app has them without a checkout. */
export function shippedDays(): EvalCase[] {
  return FILES.flatMap((text) => parseYaml(text.normalize())).map((entry) => readDay(entry));
}
