import { Turns } from './turns';

describe('turns', () => {
  it('run in order for one id, past a failure, and never hold back another id', async () => {
    const [turns, held, done] = [new Turns<number>(), Promise.withResolvers<number>(), [] as string[]];
    const note = (name: string) => () => Promise.resolve(done.push(name));
    const first = turns.take('a', () => held.promise);
    const second = turns.take('a', note('second'));

    await turns.take('b', note('other'));
    held.reject(new Error('failed'));
    await Promise.allSettled([first, second]);

    expect(done).toEqual(['other', 'second']);
  });

  it('are shared only while they are the latest, and unfinished', async () => {
    const turns = new Turns<number>();
    let count = 0;
    const work = () => Promise.resolve(++count);

    const answers = [
      turns.share('a', work),
      turns.share('a', work),
      turns.take('a', work),
      turns.share('a', work),
    ];

    expect(await Promise.all(answers)).toEqual([1, 1, 2, 3]);
    expect(await turns.share('a', work)).toBe(4);
  });
});
