/** The variables and fields that are known not to be null here. Records never change, so fields can be known. */
export class Narrowing {
  private readonly known = new Set<string>();
  private readonly trail: string[] = [];
  /** Advances on entering and leaving a loop, where any `let` may have been assigned. */
  epoch = 0;

  get mark(): number {
    return this.trail.length;
  }

  has(key: string | undefined): boolean {
    return key !== undefined && this.known.has(key);
  }

  add(key: string | undefined): void {
    if (key === undefined || this.known.has(key)) return;
    this.known.add(key);
    this.trail.push(key);
  }

  /** Forgets, and returns, what was learnt since `mark`. */
  forget(mark: number): string[] {
    const learnt = this.trail.splice(mark);
    for (const key of learnt) this.known.delete(key);
    return learnt;
  }
}
