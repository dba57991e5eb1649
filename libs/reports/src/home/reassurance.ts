import { anyWord, capitalized, folded, sentencesOf } from '../output/words';

/** Up to that many words. None is an article, since "the danger" is one that exists. */
const gap = (words: number) =>
  `(?: (?!${anyWord('the el la los las del o os do da')})[a-z']{1,20}){0,${words}} `;

const WELL = anyWord(
  'well fine ok okay alright good normal in_order',
  'bien bem en_orden em_ordem tranquilo certo',
);
const SEEMS = anyWord(
  'is was are were seems? seemed looks? appears? appeared remains? went',
  'esta estuvo estaba esteve parece_estar parece sigue segue va vai marcha anda se_encuentra',
);
const WORRY = anyWord(
  'concerns? concerning worry worries worrying worrisome alarm alarming alerts? risks? dangers? problems? issues?',
  'warning_signs? red_flags? unusual incidente?s?',
  'preocup* alarmas? alarmes? alarmantes? alertas? riesgos? riscos? peligros? perigos? problemas?',
);
const FOUND = anyWord(
  'show* find found rais* reveal* suggest* indicat* detect* appear* seem*',
  'hay hubo haber ha houve observ* encontr* identific* registr* present* apresent* muestr* mostr* aparec* surg*',
);

/** It is fine to ask for help, and homework is well done. */
const NOT_OF_A_DEED = `(?! ${anyWord('to de que [a-z]{1,12}[aei]r(?:se|l[aeo])? hech[oa] feit[oa]')})`;

/** How a report says that all is well, in the languages that CIS itself writes. */
const REASSURANCE = new RegExp(
  [
    `${anyWord('all everything things todo tudo')}(?:'s)?(?: ${SEEMS}){0,2}(?: to be| going)? ${WELL}`,
    `${SEEMS} (?:to be |[a-z]{1,12} and )?${anyWord('safe fine doing_well doing_fine bien bem a_salvo segur[oa] fuera_de_peligro')}${NOT_OF_A_DEED}`,
    `${anyWord('nothing nada ningun ninguna nenhum nenhuma')}${gap(4)}(?:${WORRY}|attention|atencion|atencao)`,
    `${anyWord('without sin sem free_of')}(?! alarming| worrying| preocuparl)${gap(3)}${WORRY}`,
    `(?:${anyWord('not no nao')}|n't)${gap(2)}${FOUND}${gap(4)}${WORRY}`,
    // In Spanish and Portuguese, "no" also stands before a verb or a place, so only English words may follow it.
    `${anyWord('no')}(?: (?:[a-z]{1,20} )?${anyWord('signs? reasons? causes? need evidence indications?')}${gap(3)}| (?:[a-z]{1,20} )?)${anyWord('concerns? concerning worry worries worrying alarm alerts? risks? dangers? problems? issues? warning_signs? red_flags?')}`,
  ].join('|'),
);

/** After these words the same phrase is advice, a denial or somebody else's claim. */
const NOT_ASSERTED = new RegExp(
  `${anyWord(
    'if whether until sure ensure check ask assume says? said claims? claimed insists? insisted sees pretends? tell told so_that',
    'si se(?=_(?:el[ea]|esta|tudo)) dice dijo insiste afirma diga* decirle pregunt* asegur* diz disse pergunt* verifi* garant*',
  )}|${anyWord('not no nao nem')} $`,
);

const CLAUSE =
  /(; |,? (?:but|except that|although|pero|salvo que|aunque|mas|porém|embora) |, (?:and|y|e) |, (?=with no |without |sin |sem ))/iu;

function reassures(clause: string): boolean {
  const text = folded(clause).replaceAll('’', "'");
  const found = REASSURANCE.exec(text);
  return found !== null && !NOT_ASSERTED.test(text.slice(0, found.index));
}

/** A warning may share its sentence with a reassurance, so only that clause goes. */
function withoutReassuringClauses(sentence: string): string {
  const body = sentence.trimEnd().replace(/[.!]$/, '');
  // The odd pieces are what joins the clauses.
  const pieces = body.split(CLAUSE);
  const clauses = pieces.flatMap((text, at) => (at % 2 ? [] : { joiner: pieces[at - 1] ?? '', text }));
  const [first, ...rest] = clauses.filter(({ text }) => !reassures(text));
  if (body.endsWith('?') || (first && rest.length + 1 === clauses.length)) return sentence;
  if (!first) return '';
  const kept = rest.map(({ joiner, text }) => joiner + text);
  return [capitalized(first.text), ...kept, sentence.slice(body.length)].join('');
}

/** Leaves out each statement that all is well. */
export function withoutReassurance(text: string): string {
  return sentencesOf(text).map(withoutReassuringClauses).join('').trim();
}
