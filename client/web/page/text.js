// Draws text that the game's own font lacks, such as a name in Japanese, with the device's fonts.

/** Shares of the font's size, as in the game's own font. */
const ASCENT = 0.96, LINE_HEIGHT = 1.183;

const canvas = document.createElement("canvas");
const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", {willReadFrequently: true}));

/** @param {string} line */
const widthOf = line => Math.ceil(pen.measureText(line).width);

/**
 * @param {string} paragraph
 * @param {number} width
 */
function wrapLines(paragraph, width) {
    const [first, ...words] = paragraph.split(" ");
    const lines = [first];
    for (const word of words) {
        const longer = `${lines[lines.length - 1]} ${word}`;
        if (widthOf(longer) <= width) {
            lines[lines.length - 1] = longer;
        } else {
            lines.push(word);
        }
    }
    return lines;
}

/**
 * Sizes are in pixels, and a `fit` or `wrap` of 0 sets no limit.
 * @param {string} text
 * @param {number} size
 * @param {number} fit
 * @param {number} wrap
 */
export function drawText(text, size, fit, wrap) {
    const font = `${size}px Jura, system-ui, sans-serif`;
    pen.font = font;
    const lines = text.split("\n").flatMap(paragraph => wrapLines(paragraph, wrap || Infinity));
    canvas.width = Math.max(1, Math.min(fit || wrap || Infinity, Math.max(...lines.map(widthOf))));
    canvas.height = Math.ceil(size * LINE_HEIGHT * lines.length);
    pen.font = font; // resizing resets the pen
    lines.forEach((line, i) => pen.fillText(line, 0, size * (ASCENT + i * LINE_HEIGHT), canvas.width));
    return {width: canvas.width, height: canvas.height};
}

/** The latest text, as white pixels of red, green, blue and opacity. */
export function drawnPixels() {
    return pen.getImageData(0, 0, canvas.width, canvas.height).data
        .map((value, i) => i % 4 === 3 ? value : 255);
}
