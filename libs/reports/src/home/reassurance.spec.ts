import { withoutReassurance } from './reassurance';

it.each([
  'All is well.',
  'Apart from that, everything seems fine.',
  'Nothing of concern was found.',
  'There is nothing to worry about.',
  'There were no signs of risk.',
  'The chats did not show any warning signs.',
  'No concerns',
  'Feli is safe and happy.',
  'She seems happy and safe at home.',
  'Nothing needs your attention today.',
  'Fue un día sin incidentes.',
  'Todo está bien.',
  'En casa todo parece estar en orden.',
  'No se observaron motivos de preocupación.',
  'No hay de qué preocuparse.',
  'Un día sin señales de alarma.',
  'Tudo certo por aqui.',
  'Está tudo bem.',
  'Não há sinais de risco.',
  'Nada de preocupante.',
])('takes "%s" for a reassurance', (sentence) => {
  expect(withoutReassurance(`Habló de fútbol. ${sentence}`)).toBe('Habló de fútbol.');
});

it.each([
  ['A stranger asked for photos, but otherwise all is well.', 'A stranger asked for photos.'],
  ['There are no concerns, except that a stranger asked for photos.', 'A stranger asked for photos.'],
  ['Habló de fútbol, sin señales de riesgo. Jugó.', 'Habló de fútbol. Jugó.'],
  ['Tudo bem; falou de futebol.', 'Falou de futebol.'],
])('keeps the rest of "%s"', (text, kept) => {
  expect(withoutReassurance(text)).toBe(kept);
});

it.each([
  'She has not eaten for days, which is a concern.',
  'He does not see the danger of meeting this man.',
  'Do not confront the contact, as the risk may grow.',
  'Make sure that he is safe tonight.',
  'Ask whether everything is okay at school.',
  'She says that she is fine, but she has stopped eating.',
  'Not everything is fine.',
  'Is everything okay?',
  'Talk to him without alarming him.',
  'He took the photo without thinking of the risks.',
  'There is no sign that the danger has passed.',
  'He does not seem aware of the danger.',
  'It is safe to talk to me.',
  'Keep the messages so that he is safe.',
  'Compartió su dirección sin medir el riesgo.',
  'Nada indica que el peligro haya pasado.',
  'Está bien pedir ayuda.',
  'No comió en días, y eso es preocupante.',
  'Feli no está bien.',
  'Pregunte si está bien.',
  'Hable sin alarmarlo.',
  '¿Está todo bien?',
  'Ela não percebe o perigo.',
  'Ela contou no grupo um problema sério.',
  'Ela diz que está tudo bem.',
])('keeps the warning or advice "%s"', (text) => {
  expect(withoutReassurance(text)).toBe(text);
});
