// GIF's compression. A library's spends most of an export looking up one pixel at a time. Ours are enlarged, and
// mostly long runs of one index, so this one remembers each index's runs and steps over them whole.

const CODES = 4096;
const MOST_BITS = 12;
const INDICES = 256;

export class Lzw {
  /** The code for a string followed by an index, at `index * CODES + code`. 0 where there is none yet. */
  private readonly longer = new Uint16Array(INDICES * CODES);
  /** Where in `longer` each code is, so that a clear touches nothing else. */
  private readonly slots = new Int32Array(CODES);
  /** The code for a run of one index, at `index * CODES + length`, and the longest such run. */
  private readonly runCodes = new Uint16Array(INDICES * CODES);
  private readonly longestRun = new Uint16Array(INDICES);
  private readonly bytes: Uint8Array;
  private size = 0;
  private pendingBits = 0;
  private pendingCount = 0;
  private codeBits = 0;
  private nextCode = 0;

  constructor(mostPixels: number) {
    // At worst each pixel takes a code, and each table of codes one more to clear it.
    this.bytes = new Uint8Array(2 * mostPixels + 8);
    for (let index = 0; index < INDICES; index++) this.runCodes[index * CODES + 1] = index;
  }

  /** `depth` is the bits in an index. The bytes are valid until the next call. */
  compress(pixels: Uint8Array, depth: number): Uint8Array {
    const { longer, runCodes, longestRun } = this;
    const clearCode = 1 << depth;
    this.size = this.pendingBits = this.pendingCount = 0;
    this.clear(depth);
    this.put(clearCode);
    for (let at = 0; at < pixels.length; ) {
      const start = at;
      const first = pixels[at++];
      const runEnd = Math.min(pixels.length, start + longestRun[first]);
      while (at < runEnd && pixels[at] === first) at++;
      const run = at - start;
      let code = runCodes[first * CODES + run];
      for (; at < pixels.length; at++) {
        const extended = longer[pixels[at] * CODES + code];
        if (extended === 0) break;
        code = extended;
      }
      this.put(code);
      if (this.nextCode === 1 << this.codeBits && this.codeBits < MOST_BITS) this.codeBits++;
      if (at === pixels.length) break;
      if (this.nextCode === CODES) {
        this.put(clearCode);
        this.clear(depth);
        continue;
      }
      if (pixels[at] === first && at === start + run) {
        runCodes[first * CODES + ++longestRun[first]] = this.nextCode;
      }
      this.slots[this.nextCode] = pixels[at] * CODES + code;
      longer[pixels[at] * CODES + code] = this.nextCode++;
    }
    this.put(clearCode + 1);
    if (this.pendingCount > 0) this.bytes[this.size++] = this.pendingBits;
    return this.bytes.subarray(0, this.size);
  }

  private clear(depth: number): void {
    for (let code = 0; code < this.nextCode; code++) this.longer[this.slots[code]] = 0;
    this.longestRun.fill(1);
    // After the indices come the codes for "clear" and "end".
    this.nextCode = (1 << depth) + 2;
    this.codeBits = depth + 1;
  }

  private put(code: number): void {
    this.pendingBits |= code << this.pendingCount;
    for (this.pendingCount += this.codeBits; this.pendingCount >= 8; this.pendingCount -= 8) {
      this.bytes[this.size++] = this.pendingBits;
      this.pendingBits >>= 8;
    }
  }
}
