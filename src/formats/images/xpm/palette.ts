/** No colour has this value: it is transparent, yet not black. */
export const UNDEFINED = 1;

/** Colours by pixel code. One or two characters index a table, which is several times faster than a Map. */
export class Palette {
  private readonly table: Int32Array;
  private readonly map = new Map<string | number, number>();

  constructor(
    private readonly bytes: Buffer,
    private readonly characters: number,
  ) {
    this.table = new Int32Array(characters <= 2 ? 1 << (8 * characters) : 0).fill(UNDEFINED);
  }

  set(at: number, color: number): void {
    if (this.characters <= 2) this.table[this.bytes.readUIntBE(at, this.characters)] = color;
    else this.map.set(this.longCode(at), color);
  }

  /** Fills a row with the colours of the codes from `start` on. */
  lookUp(start: number, row: Int32Array): void {
    const { bytes, characters, table } = this;
    if (characters === 1) {
      for (let x = 0; x < row.length; x++) row[x] = table[bytes[start + x]];
    } else if (characters === 2) {
      for (let x = 0, at = start; x < row.length; x++, at += 2) {
        row[x] = table[(bytes[at] << 8) | bytes[at + 1]];
      }
    } else {
      for (let x = 0; x < row.length; x++) {
        row[x] = this.map.get(this.longCode(start + x * characters)) ?? UNDEFINED;
      }
    }
  }

  private longCode(at: number): string | number {
    const { bytes, characters } = this;
    if (characters > 4) return bytes.toString('latin1', at, at + characters);
    return (bytes[at] << 24) | (bytes[at + 1] << 16) | (bytes[at + 2] << 8) | bytes[at + characters - 1];
  }
}
