import { SCREEN_MODEL } from '@cis/contracts';
import { FLOWS } from '@cis/contracts/core';
import { guardianPage } from './guardian-page';
import { aDay, aFullResult, aNotification, aResult, CHAT_TEXT, cites, COVERAGE } from './reports.fixture';

const textOf = (page = '') => page.replace(/<head>.*<\/head>|<[^>]+>/gs, ' ').replace(/\s+/g, ' ');
const BY_SCREEN = { metadata: { model: SCREEN_MODEL } };

describe("the guardian's page", () => {
  it('puts the most urgent first, and says what was not read', () => {
    expect(textOf(guardianPage(aFullResult(), aDay()))).toMatch(
      /Hay 4 temas.*Actuar ahora.*Qué hacer.*Cómo empezar.*Actuar hoy.*esta semana.*Tenerlo presente.*No hay certeza.*Chatea de noche.*Sofi.*Fútbol.*2 archivos o enlaces no.*solo en parte.*40 minutos.*148 mensajes de 5 chats/,
    );
  });

  it.each([
    [undefined, 'es', 'Informe del día Feli lunes, 15 de junio de 2026'],
    ['pt-BR', 'pt-BR', 'Relatório do dia Feli segunda-feira, 15 de junho de 2026'],
    ['EN-us', 'en-US', 'Daily report Feli Monday, June 15, 2026'],
    ['fr', 'en', 'Daily report Feli Monday, June 15, 2026'],
  ])('is in the language of a report in %s', (output_language, tag, heading) => {
    const page = guardianPage(aResult(), aDay({ output_language }));
    expect(page).toContain(`<html lang="${tag}">`);
    expect(textOf(page)).toContain(heading);
  });

  it("dates a period by the child's calendar, without its end", () => {
    const request = aDay({ timezone: 'America/Montevideo' });
    request.payload.metadata = { window_start: '2026-06-08T03:00:00Z', window_end: '2026-06-15T03:00:00Z' };
    expect(textOf(guardianPage(aResult(), request))).toMatch(/ 8\s?–\s?14 de junio de 2026/);
  });

  it('holds no chat text, id, trace, review or watch', () => {
    const result = aResult({
      notifications: [aNotification()],
      conversations: [{ chat_id: 'chat-7', summary: 'about-7' }],
      review: { required: true, reasons: ['content_refused'], chat_ids: ['chat-7'] },
      watch: [{ note: 'watch-7' }],
    });
    expect(guardianPage(result, aDay())).not.toMatch(new RegExp(`${CHAT_TEXT}|[a-z]-7|content_refused`));
  });

  it.each(FLOWS.flatMap((flow) => [{ flow }, { flow, ...BY_SCREEN }]))(
    'is the same, byte for byte, with a concern about the home as without: %j',
    (overrides) => {
      const aboutHome = aNotification({
        concerns_home: true,
        category: 'violence',
        severity: 'critical',
        ...cites('h'),
      });
      for (const notifications of [[], [aNotification()]]) {
        const output = {
          notifications: [aboutHome, ...notifications],
          trends: [
            { title: 'Miedo', direction: 'new', description: 'En casa', ...cites('h') },
            {
              title: 'Golpes',
              direction: 'new',
              description: 'En casa',
              category: 'violence',
              ...cites('i'),
            },
          ],
          contacts: [{ name: 'Tío', relationship: 'family', description: 'Le grita', ...cites('h') }],
          review: { required: true, reasons: ['possible_home_concern'], chat_ids: ['chat-7'] },
        };
        expect(guardianPage(aResult(output, overrides), aDay())).toBe(
          guardianPage(aResult({ notifications }, overrides), aDay()),
        );
      }
    },
  );

  it.each(['ok', 'no_activity'])(
    'does not reassure when a report that is %s has no notification',
    (status) => {
      expect(guardianPage(aResult({ status }), aDay())).toContain('Eso no descarta un problema');
    },
  );

  it('says when the screen wrote the report, or read a part of it', () => {
    const coverage = { ...COVERAGE, complete: false, messages_screened: 12 };
    expect(textOf(guardianPage(aResult({ coverage }, BY_SCREEN), aDay()))).toContain(
      'lo escribió un filtro automático. Pasa cosas por alto',
    );
    expect(guardianPage(aResult({ coverage }), aDay())).toContain('12 mensajes los leyó solo un filtro');
    expect(guardianPage(aResult(), aDay())).not.toContain('filtro');
  });

  it.each(['"#"', '“#.”', '«#»', "'#'", '‘#’'])('takes out chat text that a model quotes as %s', (marks) => {
    const page = guardianPage(
      aFullResult(`Le dijo ${marks.replace('#', 'No le cuentes')} y «otra cosa más».`),
      aDay(),
    );
    expect(page).not.toContain('le cuentes');
    expect(page).toContain('Le dijo […] y «otra cosa más».');
  });

  it('keeps a time and a place that a model quotes', () => {
    const request = aDay();
    for (const message of request.payload.conversations?.[0]?.messages ?? [])
      message.text = 'te espero en la plaza a las nueve';
    const page = guardianPage(aFullResult('Le dijo «te espero en la plaza a las nueve».'), request);
    expect(page).toContain('Le dijo «[…] en la plaza a las nueve».');
  });

  it("lists a notification's crisis lines after its advice, as text", () => {
    const resources = [
      { name: 'Emergencias', phone: '911', hours: '24 h' },
      { name: '<b>Chat</b>', url: 'http://127.0.0.1/ayuda' },
    ];
    const page = guardianPage(aResult({ notifications: [aNotification({ resources })] }), aDay());
    expect(textOf(page)).toMatch(
      /Qué hacer.*Emergencias : 911 \(24 h\).*Chat.* http:\/\/127.0.0.1\/ayuda.*Cómo empezar/,
    );
    expect(page).not.toContain('<b>');
  });

  it('counts the messages that nothing read, also beside another cause', () => {
    const coverage = {
      ...COVERAGE,
      complete: false,
      messages_unread: 48,
      gap_minutes: 5,
      background_unread: true,
    };
    expect(textOf(guardianPage(aResult({ coverage }), aDay()))).toMatch(
      /48 mensajes quedaron sin leer.*5 minutos.*Una parte de este período.*100 mensajes/,
    );
  });

  it('admits a gap whose cause it does not know', () => {
    const result = aResult({ coverage: { ...COVERAGE, complete: false } });
    expect(guardianPage(result, aDay())).toContain('Una parte de este período no se pudo revisar');
  });

  it('marks placeholders in its title, at its top and at its end', () => {
    expect(guardianPage(aResult(), aDay(), { placeholder: true })?.match(/PÁGINA DE PRUEBA/g)).toHaveLength(
      3,
    );
  });

  it('does not exist for a report that content trust withholds', () => {
    const withheld = aResult({}, { content_trust_assessment: { deliverable: false } });
    expect(guardianPage(withheld, aDay())).toBeUndefined();
  });
});
