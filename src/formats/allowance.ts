import { PastLimit } from './diagnostics.ts';

/** A limit on something that adds up over a whole document. */
export class Allowance {
  private spent = 0;

  constructor(
    private readonly limit: number,
    private readonly refusal: string,
  ) {}

  /** Call this before making room for what is spent. */
  spend(amount: number): void {
    this.spent += amount;
    if (this.spent > this.limit) throw new PastLimit(this.refusal);
  }

  reset(): void {
    this.spent = 0;
  }
}
