import { anyWord, folded } from './words';

/** Each kind of word has a letter, so that a phrase can be matched as a short string. */
const KINDS = Object.entries({
  // Prepositions of place.
  R: anyWord('at in behind near outside opposite beside under en detras frente cerca atras perto em'),
  // Articles, alone or joined to a preposition.
  A: anyWord('the an el la los las al del o os as ao na no do da'),
  // Other words that link.
  L: anyWord('a on of by to from after before around next this and y e de por para pela este esta nesta'),
  T: anyWord(
    '[0-9]{1,5}(?:am|pm|h|hs|h[0-9]{2}|st|nd|rd|th)? am pm h hs horas? o_?clock clock half past quarter media meia',
    'one two three four five six seven eight nine ten eleven twelve thirty',
    'dos tres cuatro cinco seis siete ocho nueve diez once doce duas quatro sete oito nove dez onze doze cuarto',
    'today tomorrow tonight morning afternoon evening night noon midnight weekend week',
    'hoy manana tarde noche mediodia medianoche madrugada semana finde hoje amanha manha noite',
    '(?:mon|tues|wednes|thurs|fri|satur|sun)day lunes martes miercoles jueves viernes sabado domingo',
    'segunda terca quarta quinta sexta feira',
    'enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre',
    'janeiro fevereiro marco maio junho julho setembro outubro novembro dezembro',
  ),
  P: anyWord(
    'street road avenue corner square park parking lot station stop bus train mall shopping centre center school',
    'gate entrance exit door front back bridge beach river lake gym pool field court cinema library church hotel',
    'shop store cafe house apartment flat floor bathroom',
    'calle avenida av esquina plaza parque estacion parada terminal centro escuela colegio liceo puerta entrada',
    'salida puente playa rio cancha club cine biblioteca iglesia kiosco casa departamento piso bano estacionamiento',
    'rua praca estacao ponto rodoviaria escola portao saida ponte praia quadra clube igreja padaria banheiro',
  ),
}).map(([kind, pattern]) => [kind, new RegExp(`^${pattern}$`)] as const);

const NAME = /^\p{Lu}\p{Ll}/u;
/** An unknown word is a place after "behind the", and describes one in "the old station" or "plaza vieja". */
const PART_OF_PLACE = /(?<=RA)U|(?<=[RA])U(?=P)|(?<=P)U(?=[RAL])/g;
const PHRASE = /[RALTPN]{0,64}[TPN]/g;

function kindOf(word: string, at: number): string {
  const plain = folded(word);
  return KINDS.find(([, pattern]) => pattern.test(plain))?.[0] ?? (at > 0 && NAME.test(word) ? 'N' : 'U');
}

/** A shorter phrase, such as "at night", tells a guardian nothing that is worth a piece of a quotation. */
const MIN_WORDS = 4;

/**
 * Takes the words of a quotation, as they were written, and marks those that only say when or where. All are marked
 * if there is at most one other word, as in "to meet at the mall on Friday".
 */
export function timesAndPlacesIn(words: readonly string[]): boolean[] {
  const kinds = words.map(kindOf).join('').replace(PART_OF_PLACE, 'N');
  const marked = kinds.replace(PHRASE, (phrase) =>
    /[TP]/.test(phrase) && phrase.length >= Math.min(MIN_WORDS, words.length)
      ? '+'.repeat(phrase.length)
      : phrase,
  );
  const isAll = marked.includes('+') && marked.replace(/[+RAL]/g, '').length <= 1;
  return words.map((_, at) => isAll || marked[at] === '+');
}
