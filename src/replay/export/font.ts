// A 3x5 font, so that a GIF can show the text that a terminal would. Each glyph is five octal digits:
// one a row from the top, with a bit for each of three columns.
const GLYPHS = new Map(
  `A25755 B65656 C34443 D65556 E74647 F74644 G34553 H55755 I72227 J11152 K55655 L44447 M57755 N65555
   O25552 P65644 Q25563 R65655 S34216 T72222 U55557 V55552 W55775 X55255 Y55222 Z71247
   075557 126227 261247 361216 455711 574616 634757 771222 875757 975716
   .00002 ,00024 :02020 !22202 ?61202 '22000 "55000 +02720 -00700 =07070 /11244 (12221 )42224 %51245 _00007
   <12421 >42124 [32223 ]62226 |22222 \\44211 *05250 #57575 ;02024 ~03600 ^25000 @25743 &25253 $36236
   ·00200 ×05250 ♥57720 ■77777 ←13731 →46764 ↑27222 ↓22272 ─00700 │22222 ┌00322 ┐00622 └22300 ┘22600
   …00005 –00700 —00700 °25200 ’22000`
    .split(/\s+/)
    .map((entry) => [entry[0], Number.parseInt(entry.slice(1), 8)]),
);

/** The smallest cell that has room for a glyph and a gap. */
export const FONT_CELL = { width: 4, height: 8 };

const UNKNOWN_GLYPH = GLYPHS.get('?') as number;
const glyphsByCode = new Map<number, number>([[' '.charCodeAt(0), 0]]);

/** Whether a point of such a cell is inked by the character that has this code. */
export function isInked(code: number, x: number, y: number): boolean {
  if (x > 2 || y < 1 || y > 5) return false;
  let glyph = glyphsByCode.get(code);
  if (glyph === undefined) {
    glyph = GLYPHS.get(String.fromCharCode(code).toUpperCase().normalize('NFD')[0]) ?? UNKNOWN_GLYPH;
    glyphsByCode.set(code, glyph);
  }
  return ((glyph >> (3 * (5 - y) + 2 - x)) & 1) === 1;
}
