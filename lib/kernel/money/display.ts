/** `1250.00 EUR` as people read it: `1,250.00 EUR`. Never shortened, and the same in every locale. */
export function displayMoney(wire: string): string {
  return wire.replace(/\d+/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, ","));
}
