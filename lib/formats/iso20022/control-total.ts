/** A count and an exact sum of decimals. A control sum ignores currencies, so its terms differ in scale. */
export class ControlTotal {
  count = 0;
  /** False once an amount could not be read. */
  isComplete = true;
  private scaled = 0n;
  private decimals = 0;

  add(decimal: string | undefined): void {
    this.count += 1;
    if (decimal === undefined) {
      this.isComplete = false;
      return;
    }
    const [whole, fraction = ""] = decimal.split(".");
    const decimals = Math.max(this.decimals, fraction.length);
    this.scaled *= 10n ** BigInt(decimals - this.decimals);
    this.scaled += BigInt(whole + fraction.padEnd(decimals, "0"));
    this.decimals = decimals;
  }

  get sum(): string {
    const digits = this.scaled.toString().padStart(this.decimals + 1, "0");
    return this.decimals ? `${digits.slice(0, -this.decimals)}.${digits.slice(-this.decimals)}` : digits;
  }
}
