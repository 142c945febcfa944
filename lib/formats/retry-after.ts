/** RFC 9110 section 10.2.3: seconds, or a date. Zero if the header is neither. */
export function retryAfterMs(header: string, nowMs: number): number {
  return /^\d+(\.\d+)?$/.test(header) ? Number(header) * 1000 : Math.max(0, Date.parse(header) - nowMs || 0);
}
