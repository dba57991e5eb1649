import { aNotification } from '../reports.fixture';
import { keepWithdrawnNotifications } from './correction';

const stranger = aNotification({ title: 'Un desconocido', evidence: ['c9:9'] });
const coach = aNotification({ title: 'El entrenador' });
const insults = aNotification({ title: 'Insultos', category: 'bullying' });
const reworded = { ...insults, title: 'Burlas' };

describe('keepWithdrawnNotifications', () => {
  it.each([
    ['all are withdrawn', [], [stranger, coach, insults]],
    ['one of two in a category is', [coach, insults], [coach, insults, stranger]],
    ['the one that stays is reworded', [reworded], [reworded, stranger, coach]],
    ['none is', [coach, reworded, reworded], [coach, reworded, reworded]],
  ])('loses nothing when %s', (_when, notifications, kept) => {
    const first = { notifications: [stranger, coach, insults] };
    expect(keepWithdrawnNotifications(first, { notifications, summary: 'Corregido' })).toEqual({
      notifications: kept,
      summary: 'Corregido',
    });
  });
});
