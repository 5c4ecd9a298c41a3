const REFRESH_MS = 500;

export function describeQuality(meanSquaredError: number): string {
  // oxlint-disable-next-line no-restricted-properties -- only shown, so it feeds no replay
  const decibels = 10 * Math.log10((255 * 255) / meanSquaredError);
  return meanSquaredError === 0 ? 'exact' : `${decibels.toFixed(1)} dB`;
}

/** The line that shows frames, bytes, round trip and quality. It is refreshed slowly enough to read. */
export class LinkFigures {
  /** Undefined while hidden. */
  text: string | undefined;
  private refreshedAt = -Infinity;
  private readonly frames: { readonly at: number; readonly bytes: number }[] = [];

  toggle(): void {
    this.text = this.text === undefined ? '' : undefined;
    this.refreshedAt = -Infinity;
  }

  countFrame(bytes: number, now: number): void {
    this.forgetBefore(now - 1000);
    this.frames.push({ at: now, bytes });
  }

  isDue(now: number): boolean {
    return this.text !== undefined && now - this.refreshedAt >= REFRESH_MS;
  }

  refresh(now: number, roundTrip: number | undefined, meanSquaredError: number): void {
    this.forgetBefore(now - 1000);
    const kilobytes = Math.round(this.frames.reduce((sum, { bytes }) => sum + bytes, 0) / 1000);
    const trip = roundTrip === undefined ? 'no replies' : `${Math.round(roundTrip)} ms round trip`;
    this.text = ` ${this.frames.length} fps · ${kilobytes} kB/s · ${trip} · ${describeQuality(meanSquaredError)} `;
    this.refreshedAt = now;
  }

  private forgetBefore(time: number): void {
    while (this.frames.length > 0 && this.frames[0].at <= time) this.frames.shift();
  }
}
