import { aNotification } from '../reports.fixture';
import { keepWithdrawnNotifications } from './correction';

const stranger = aNotification({ title: 'Un desconocido', evidence: ['c9:9'], severity: 'critical' });
const recited = { ...stranger, title: 'Un extraño', evidence: ['c1:2'] };
const milder = { ...recited, severity: 'low' as const };
const scam = aNotification({ title: 'Un sorteo', category: 'scam' });
const coach = aNotification({ title: 'El entrenador' });
const insults = aNotification({ title: 'Insultos', category: 'bullying' });
const reworded = { ...insults, title: 'Burlas' };

describe('keepWithdrawnNotifications', () => {
  it.each([
    ['all are withdrawn', [], [stranger, coach, insults]],
    ['one of two in a category is', [coach, insults], [coach, insults, stranger]],
    ['the one that stays is reworded', [reworded], [reworded, stranger, coach]],
    ['none is', [reworded, coach, recited], [reworded, coach, recited]],
    ['one gives way to a new one', [coach, insults, scam], [coach, insults, scam, stranger]],
    ['only a milder one takes its place', [milder, coach, insults], [milder, coach, insults, stranger]],
  ])('loses nothing when %s', (_when, notifications, kept) => {
    const first = { notifications: [stranger, coach, insults] };
    expect(keepWithdrawnNotifications(first, { notifications, summary: 'Corregido' })).toEqual({
      notifications: kept,
      summary: 'Corregido',
    });
  });
});
