/** Frames and bytes sent in the last second. */
export class Traffic {
  private sent: { readonly at: number; readonly bytes: number }[] = [];

  add(bytes: number, now: number): void {
    while (this.sent.length > 0 && this.sent[0].at <= now - 1000) this.sent.shift();
    this.sent.push({ at: now, bytes });
  }

  lastSecond(now: number): { frames: number; bytes: number } {
    const recent = this.sent.filter(({ at }) => at > now - 1000);
    return { frames: recent.length, bytes: recent.reduce((sum, { bytes }) => sum + bytes, 0) };
  }
}
