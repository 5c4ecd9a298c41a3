declare module 'gifenc' {
  type Palette = number[][];

  interface FrameOptions {
    first: boolean;
    palette: Palette;
    /** Milliseconds. */
    delay: number;
    /** Bits in an index. */
    colorDepth: number;
    transparent: boolean;
    transparentIndex: number;
    dispose: number;
  }

  interface Encoder {
    writeHeader(): void;
    writeFrame(indices: Uint8Array, width: number, height: number, options: FrameOptions): void;
    finish(): void;
    bytesView(): Uint8Array;
    reset(): void;
  }

  const gifenc: {
    GIFEncoder(options: { auto: boolean }): Encoder;
    quantize(rgba: Uint8Array, colors: number): Palette;
  };
  export default gifenc;
}
