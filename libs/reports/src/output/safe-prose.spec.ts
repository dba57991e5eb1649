import { outputLanguageOf } from './phrases';
import { safeProse } from './safe-prose';

const { phrases } = outputLanguageOf('es');

describe('safeProse', () => {
  it.each([
    ['Le mandó https://premios.example/x?y=1.', 'Le mandó [enlace].'],
    ['Ver (HTTP://a.example/b), o www.premios.example', 'Ver ([enlace]), o [enlace]'],
    ['Lo invitó a discord.gg/abc y a robux-gratis.com.ar.', 'Lo invitó a [enlace] y a [enlace].'],
    ['En 203.0.113.7:8080/premio', 'En [enlace]'],
    ['[aquí](javascript:robar)', '[aquí]([enlace])'],
    ['Escribir a mailto:a@example.com', 'Escribir a [enlace]'],
    ['Dio su +54 9 11 5555-1234 y sofi@example.com', 'Dio su [teléfono] y [correo electrónico]'],
    ['Compartió [PHONE]', 'Compartió [teléfono]'],
    [' jaja \ud83d ', 'jaja \ufffd'],
  ])('turns %j into %j', (text, safe) => {
    expect(safeProse(text, phrases)).toBe(safe);
  });

  it.each([
    'Mandó tarea.pdf a las 9 p.m., p. ej. a EE.UU.',
    'Pidió $1.500.000 el 15.06.2026 a las 18.30.',
    'Llame al 911 o al 102.',
    'Ligue para o CVV, tel:188.',
  ])('leaves %j alone', (text) => {
    expect(safeProse(text, phrases)).toBe(text);
  });
});
