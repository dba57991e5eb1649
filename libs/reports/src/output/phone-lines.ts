import type { Phrases } from './phrases';
import { anyWord, folded, sentencesOf } from './words';

/** Three to seven digits, perhaps in groups, that are no part of a date, a time, a decimal or a longer number. */
const SHORT_NUMBER =
  /(?<![\p{L}\d]|\d[.,:-]|(?<!\d)\d\d?[/ ])(?!(?:19|20)\d\d\b)(?:\d{3,4}[ -]\d{3,4}|\d-\d-\d|\*?\d{3,7})(?![\p{L}\d]|[.,:-]\d|\/\d\d?(?!\d))/gu;

const FILLER = '(?:[ :(]{1,3}[a-z]{1,5}){0,2}[ :(]{1,3}$';
const CALL_WORD = anyWord(
  'call dial ring text phone tel telefon* [a-z]{0,6}line llam* marc* marque linea ligu* ligar disque linha',
);
const AFTER_CALL_WORD = new RegExp(CALL_WORD + FILLER);
const AFTER_WARNING = new RegExp(
  `${anyWord('block bloque*')}|(?:${anyWord('not never no nunca nao')}|n['’]t)(?: [a-z]{1,6})? ${CALL_WORD}${FILLER}`,
);
const ABOUT_HELP = new RegExp(
  anyWord(
    'help* emergenc* crisis crise police polic* ambulanc* support samaritans childline lifeline hotline',
    'counsel* available 24/7 24_(?:h|hs|hours|horas) ayuda ajuda apoyo apoio asistencia atiende* atende*',
    'atencion prevenc* denunci* gratuit* bomber* bombeir* cvv samu',
  ),
);
/** These need no word for help beside them. Round ones, such as 100, are more often amounts. */
const KNOWN_LINE = /^(?:911|999|112|988|135|188|192|102|144|116 ?1\d\d|741 ?741|0\d+|\*\d+|\d-\d-\d)$/;

const AFTER_CURRENCY_OR_LABEL = new RegExp(
  `(?:[$€£#] ?|${anyWord(
    'usd ars brl mxn eur gbp sent gave transfer* envio mando dio enviou mandou deu',
    'room class group bus route level page flight',
    'sala aula curso grupo turma colectivo autobus onibus ruta nivel pagina vuelo',
  )}(?: de la| da)?(?: line| linea| linha)? |${anyWord(
    'pay* paid owe[sd]? costs? asked_for asks_for lent stole pag* pid* pedi* pede debe deve cobr* cuesta custa',
  )}${FILLER})$`,
);
const BEFORE_UNIT = new RegExp(
  `^(?: ?[%€£$]| ${anyWord(
    'dollars? bucks v-bucks pounds? quid euros? pesos? dolares reais lucas mil k usd robux coins? monedas moedas',
    'points? puntos pontos gems? diamant* messages? mensajes mensagens times veces vezes calls llamadas ligacoes',
    'photos? fotos? videos? stickers? followers seguidores likes people members personas pessoas miembros membros',
    'calories? calorias kcal kg kilos? lbs? g mg ml cm km m metr[eo]s meters miles',
    'h hs hours? horas? am pm min minut* days? dias years? anos',
  )})`,
);
const BEFORE_PLURAL = new RegExp(
  `^ (?!${anyWord('offers provides answers takes helps listens gives operates works runs gratis todos todas')})[a-z]{3,20}s(?![a-z])`,
);
const AFTER_STREET =
  /(?:\b(?:en|na)(?: \p{Lu}\p{L}{1,20}){1,3}|\b(?:[Cc]alle|[Aa]v\.|[Aa]venida|[Rr]ua)(?: \p{L}{1,20}){1,3},?) $/u;
const BEFORE_STREET = /^(?: \p{Lu}\p{L}{1,20}){1,3} (?:Street|Road|Avenue|Lane|St|Rd|Ave)\b/u;
const AFTER_AT = new RegExp(`${anyWord('at las as')} $`);
const TIME = /^(?:[01]\d|2[0-3])[0-5]\d$/;
/** Brazil's line for children is 100. */
const ROUND = /^(?!100$|0).*00$/;
const OR = /^(?:\/|,? (?:(?:or|o|ou) (?:al |el |o |para o )?)?)$/;

/** A model that loops can write one sentence of thousands of numbers, so each is judged by this much around it. */
const CONTEXT_CHARS = 300;
const textBefore = (text: string, at: number) => text.slice(Math.max(at - CONTEXT_CHARS, 0), at);
const textAfter = (text: string, at: number) => text.slice(at, at + CONTEXT_CHARS);

function isQuantity(number: string, before: string, after: string): boolean {
  return (
    BEFORE_UNIT.test(after) ||
    AFTER_CURRENCY_OR_LABEL.test(before) ||
    (TIME.test(number) && AFTER_AT.test(before)) ||
    ((ROUND.test(number) || BEFORE_PLURAL.test(after)) && !AFTER_CALL_WORD.test(before))
  );
}

const isAddress = (number: string, before: string, after: string) =>
  BEFORE_STREET.test(after) || (AFTER_STREET.test(before) && !KNOWN_LINE.test(number));

/** Says what stands for a number. One that the reader is warned of must not be called a help line. */
function labelOf(number: string, before: string, isAboutHelp: boolean) {
  if (AFTER_WARNING.test(before)) return 'phone';
  if (isAboutHelp || KNOWN_LINE.test(number)) return 'helpline';
  return AFTER_CALL_WORD.test(before) ? 'phone' : undefined;
}

/** Makes one of "X or X". */
function withoutRepeats(text: string, label: string): string {
  const pieces = text.split(label);
  const isRepeat = (piece: string, at: number) => at > 0 && at < pieces.length - 1 && OR.test(piece);
  return pieces.filter((piece, at) => !isRepeat(piece, at)).join(label);
}

/**
 * Replaces the numbers to call in a model's masked text, since they may be wrong or of another country. Advice may
 * hold no number but a quantity or an address. Elsewhere a number has to be a known line, or stand by a word for calling or help.
 */
export function withoutPhoneLines(
  text: string,
  phrases: Phrases,
  { isAdvice, copiedMask }: { isAdvice: boolean; copiedMask: boolean },
): string {
  const sentences = sentencesOf(text).map((sentence) => {
    const relabelled = sentence.replaceAll(phrases.phone, (mask: string, at: number) =>
      isAdvice && !copiedMask && !AFTER_WARNING.test(folded(textBefore(sentence, at)))
        ? phrases.helpline
        : mask,
    );
    const isAboutHelp = isAdvice || ABOUT_HELP.test(folded(relabelled));
    return relabelled.replace(SHORT_NUMBER, (number: string, at: number) => {
      const [start, end] = [textBefore(relabelled, at), textAfter(relabelled, at + number.length)];
      if (isAddress(number, start, end)) return number;
      const [before, after] = [folded(start), folded(end)];
      const label = !isQuantity(number, before, after) && labelOf(number, before, isAboutHelp);
      return label ? phrases[label] : number;
    });
  });
  return withoutRepeats(sentences.join(''), phrases.helpline);
}
