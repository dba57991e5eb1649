/** Work on one id runs one piece at a time. Different ids never wait for each other. */
export class Turns<Shared> {
  private readonly last = new Map<string, Promise<unknown>>();
  private readonly shared = new Map<string, Promise<Shared>>();

  take<Result>(id: string, work: () => Promise<Result>): Promise<Result> {
    // What is under way began before this work, so nobody who comes later may share it.
    this.shared.delete(id);
    const turn = Promise.allSettled([this.last.get(id)])
      .then(work)
      .finally(() => {
        if (this.last.get(id) !== turn) return;
        this.last.delete(id);
        this.shared.delete(id);
      });
    this.last.set(id, turn);
    return turn;
  }

  /** Joins such work if it is the latest on the id, so that those who poll do not pile up. */
  share(id: string, work: () => Promise<Shared>): Promise<Shared> {
    const turn = this.shared.get(id) ?? this.take(id, work);
    this.shared.set(id, turn);
    return turn;
  }
}
