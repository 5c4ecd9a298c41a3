import { Problem } from '../diagnostics.ts';

// Just enough of each format to refuse an image before a decoder makes room for it.

interface RasterHeader {
  readonly width: number;
  readonly height: number;
  /** No file of that many pixels can be shorter. */
  readonly leastBytes: number;
  /** Its samples have 16 bits. */
  readonly isDeep?: boolean;
  /** How the camera was held, as EXIF numbers it: from 1, upright, to 8. */
  readonly orientation?: number;
}

export interface RasterFormat {
  readonly name: 'PNG' | 'JPEG' | 'BMP';
  readonly signature: string;
  readonly readHeader: (bytes: Buffer) => RasterHeader;
}

export const RASTER_FORMATS: readonly RasterFormat[] = [
  { name: 'PNG', signature: '\x89PNG\r\n\x1a\n', readHeader: readPngHeader },
  { name: 'JPEG', signature: '\xff\xd8\xff', readHeader: readJpegHeader },
  { name: 'BMP', signature: 'BM', readHeader: readBmpHeader },
];

const CHANNELS_BY_COLOR_TYPE = [1, 0, 3, 1, 2, 0, 4];
/** Deflate cannot pack more than this many bytes into one. */
const BEST_COMPRESSION = 1032;

function readPngHeader(bytes: Buffer): RasterHeader {
  if (bytes.length < 33 || bytes.toString('latin1', 12, 16) !== 'IHDR') {
    throw new Problem('the PNG has no header');
  }
  if (bytes.lastIndexOf('IEND') < 0) throw new Problem('the PNG is cut short');
  const width = bytes.readUInt32BE(16);
  const height = bytes.readUInt32BE(20);
  const bitsPerPixel = bytes[24] * (CHANNELS_BY_COLOR_TYPE[bytes[25]] ?? 0);
  const leastBytes = (width * height * bitsPerPixel) / 8 / BEST_COMPRESSION;
  return { width, height, leastBytes, isDeep: bytes[24] === 16 };
}

const MARK = 0xff;
/** The segments that give the size: baseline, extended and progressive. */
const FRAME_MARKERS = [0xc0, 0xc1, 0xc2];
const END_OF_IMAGE = Buffer.of(MARK, 0xd9);
const START_OF_SCAN = Buffer.of(MARK, 0xda);
/** A block of 8x8 pixels takes at least a bit. */
const MOST_PIXELS_PER_BYTE = 512;
/** A progressive JPEG has about a dozen, and each is a pass over the whole picture. */
const SCANS_LIMIT = 100;

function readJpegHeader(bytes: Buffer): RasterHeader {
  let at = 2;
  while (at + 9 < bytes.length && !(bytes[at] === MARK && FRAME_MARKERS.includes(bytes[at + 1]))) {
    const isSegment = bytes[at] === MARK && bytes[at + 1] !== MARK;
    at += isSegment ? 2 + bytes.readUInt16BE(at + 2) : 1;
  }
  if (at + 9 >= bytes.length) {
    throw new Problem('the JPEG is cut short, or is neither baseline nor progressive');
  }
  // The decoder would paint the missing part grey.
  const end = bytes.indexOf(END_OF_IMAGE, bytes.indexOf(START_OF_SCAN, at));
  if (end < 0) throw new Problem('the JPEG is cut short');
  for (let scan = at, count = 0; scan >= 0 && scan < end; scan = bytes.indexOf(START_OF_SCAN, scan + 1)) {
    if (count++ > SCANS_LIMIT) throw new Problem(`the JPEG has more scans than the limit of ${SCANS_LIMIT}`);
  }
  const height = bytes.readUInt16BE(at + 5);
  const width = bytes.readUInt16BE(at + 7);
  return {
    width,
    height,
    leastBytes: (width * height) / MOST_PIXELS_PER_BYTE,
    orientation: orientationIn(bytes.subarray(0, at)),
  };
}

const EXIF = 'Exif\0\0';
const ORIENTATION_TAG = 0x112;
const TAG_BYTES = 12;

/** The decoder prints any flaw in a photo's EXIF data, over our picture. So it gets a copy with none to find. */
export function withoutExif(bytes: Buffer): Buffer {
  const copy = Buffer.from(bytes);
  copy.write('None', bytes.indexOf(EXIF));
  return copy;
}

function orientationIn(segments: Buffer): number {
  const start = segments.indexOf(EXIF);
  const tiff = segments.subarray(start + EXIF.length);
  if (start < 0 || tiff.length < 8) return 1;
  const isBigEndian = tiff.toString('latin1', 0, 2) === 'MM';
  const read = (at: number, length: number): number =>
    at + length > tiff.length ? 0 : tiff[isBigEndian ? 'readUIntBE' : 'readUIntLE'](at, length);
  const directory = read(4, 4);
  for (let i = 0; i < read(directory, 2); i++) {
    const tag = directory + 2 + i * TAG_BYTES;
    if (read(tag, 2) === ORIENTATION_TAG && read(tag + 8, 2) <= 8) return read(tag + 8, 2);
  }
  return 1;
}

const OS2_HEADER_BYTES = 12;
const RUN_LENGTH_CODES = [1, 2];
/** Two bytes hold a run of up to 255 pixels. */
const MOST_PIXELS_PER_RUN_BYTE = 128;

function readBmpHeader(bytes: Buffer): RasterHeader {
  const isOld = bytes[14] === OS2_HEADER_BYTES;
  if (bytes.length < (isOld ? 26 : 54)) throw new Problem('the BMP is cut short');
  const width = isOld ? bytes.readUInt16LE(18) : bytes.readInt32LE(18);
  // A negative height means that the top row comes first.
  const height = isOld ? bytes.readUInt16LE(20) : Math.abs(bytes.readInt32LE(22));
  const isPacked = !isOld && RUN_LENGTH_CODES.includes(bytes.readUInt32LE(30));
  const bytesPerPixel = isPacked ? 1 / MOST_PIXELS_PER_RUN_BYTE : bytes.readUInt16LE(isOld ? 24 : 28) / 8;
  return { width, height, leastBytes: width * height * bytesPerPixel };
}
