// A picture to share, drawn on felt. Lengths are in the card's own units, 360 to its width.

export const [WIDTH, MARGIN, PIXELS_PER_UNIT] = [360, 20, 3];
export const [INNER, RIGHT] = [WIDTH - 2 * MARGIN, WIDTH - MARGIN];
export const [HEADER, LINE, NOTE, FOOTER] = [88, 27, 22, 34];
export const [IVORY, PALE, GOLD] = ["#fffaf0", "#c5dccf", "#f6d27c"];
export const [SANS, SERIF] = ["system-ui, sans-serif", 'Charter, Georgia, "Noto Serif", serif'];
const [FELT, DARK_FELT] = ["#1b6f56", "#0c4032"];

/** Returns a blank card's pen, and the ways to write on it and to finish it. @param {number} height */
export function newCard(height) {
  const canvas = Object.assign(document.createElement("canvas"), {
    width: WIDTH * PIXELS_PER_UNIT,
    height: height * PIXELS_PER_UNIT,
  });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.scale(PIXELS_PER_UNIT, PIXELS_PER_UNIT);
  const felt = pen.createLinearGradient(0, 0, 0, height);
  felt.addColorStop(0, FELT);
  felt.addColorStop(1, DARK_FELT);
  pen.fillStyle = felt;
  pen.fillRect(0, 0, WIDTH, height);

  /**
   * Returns the text's width.
   * @param {string} text @param {number} x @param {number} y @param {Partial<CanvasRenderingContext2D>} how
   * @param {number} [room]
   */
  const write = (text, x, y, how, room = INNER) => {
    Object.assign(pen, { font: `14px ${SANS}`, fillStyle: IVORY, textAlign: "left" }, how);
    pen.fillText(text, x, y, room);
    return pen.measureText(text).width;
  };
  write("tilesight", RIGHT, height - 13, { font: `700 12px ${SERIF}`, fillStyle: PALE, textAlign: "right" });
  return {
    pen,
    write,
    /** @param {string} heading @param {string} title @param {number} [room] */
    head(heading, title, room) {
      write(heading, MARGIN, 34, { font: `12px ${SANS}`, fillStyle: PALE }, room);
      write(title, MARGIN, 66, { font: `700 24px ${SERIF}` }, room);
    },
    /** A ruled line of a table. @param {string} name @param {string} value @param {number} y */
    line(name, value, y) {
      const width = write(value, RIGHT, y - 4, { font: `700 14px ${SANS}`, textAlign: "right" });
      write(name, MARGIN, y - 4, {}, INNER - width - 12);
      pen.fillStyle = "#ffffff22";
      pen.fillRect(MARGIN, y + 4, INNER, 0.7);
    },
    /** @param {string} text @param {number} y @param {string} [colour] */
    note: (text, y, colour = PALE) => write(text, MARGIN, y - 6, { font: `12px ${SANS}`, fillStyle: colour }),
    /** @returns {Promise<Blob>} */
    picture: () => new Promise((resolve) => canvas.toBlob((blob) => resolve(/** @type {Blob} */ (blob)))),
  };
}
