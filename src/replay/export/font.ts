// A 3x5 font, so that a GIF can show the text that a terminal would. Each glyph is five octal digits:
// one a row from the top, with a bit for each of three columns.
const GLYPHS = new Map(
  `A25755 B65656 C34443 D65556 E74647 F74644 G34553 H55755 I72227 J11152 K55655 L44447 M57755 N65555
   O25552 P65644 Q25563 R65655 S34216 T72222 U55557 V55552 W55775 X55255 Y55222 Z71247
   075557 126227 261247 361216 455711 574616 634757 771222 875757 975716
   .00002 ,00024 :02020 !22202 ?61202 '22000 "55000 +02720 -00700 =07070 /11244 (12221 )42224 %51245 _00007
   ·00200 ×05250 ♥57720 ■77777 ←13731 →46764 ↑27222 ↓22272 ─00700 │22222 ┌00322 ┐00622 └22300 ┘22600`
    .split(/\s+/)
    .map((entry) => [entry[0], Number.parseInt(entry.slice(1), 8)]),
);

/** The smallest cell that has room for a glyph and a gap. */
export const FONT_CELL = { width: 4, height: 8 };

/** Whether a point of such a cell is inked. */
export function isInked(character: string, x: number, y: number): boolean {
  if (character === ' ' || x > 2 || y < 1 || y > 5) return false;
  const glyph = GLYPHS.get(character.toUpperCase().normalize('NFD')[0]) ?? GLYPHS.get('?') ?? 0;
  return ((glyph >> (3 * (5 - y) + 2 - x)) & 1) === 1;
}
