// Draws the game's frames on the 2D canvas. The game knows each image by a number, and gives it a
// colour as it is drawn. Places and sizes are in the canvas's own pixels.
import {element} from "./element.js";
import {fontOfSize, loadFontFor} from "./fonts.js";

const WHITE = 0xffffff;
/** A canvas cannot tint an image as it copies it, so each keeps this many tinted copies. */
const TINTS_KEPT = 4;

export const canvas = element("canvas", HTMLCanvasElement);
const pen = penOf(canvas, {alpha: false});

/**
 * @typedef {object} Picture
 * @property {(x: number, y: number, rgb: number) => void} draw
 * @property {() => void} [release]
 */

/** @type {Map<number, Picture>} */
const images = new Map();
let latest = 0;

// Setting the pen's colour or font parses a text, so it is done only when they change.
let penColor = -1, penFont = "";

/**
 * @param {HTMLCanvasElement} surface
 * @param {CanvasRenderingContext2DSettings} [settings]
 */
function penOf(surface, settings) {
    return /** @type {CanvasRenderingContext2D} */ (surface.getContext("2d", settings));
}

/** A phone may take the canvas's memory away, and nothing is drawn until it gives it back. */
export const graphicsAreLost = () => Boolean(pen.isContextLost?.());

export const isSeen = () => !document.hidden && !graphicsAreLost();

/** @param {number} rgb */
const cssColor = rgb => `#${rgb.toString(16).padStart(6, "0")}`;

/** @param {number} rgb */
function setColor(rgb) {
    if (rgb !== penColor) {
        penColor = rgb;
        pen.fillStyle = cssColor(rgb);
    }
}

/** @param {string} font */
function setFont(font) {
    if (font !== penFont) {
        pen.font = penFont = font;
    }
}

/** The browser resets the pen when the canvas is resized or restored. */
function forgetPen() {
    penColor = -1;
    penFont = "";
}

/** @param {Picture} picture */
function keep(picture) {
    images.set(++latest, picture);
    return latest;
}

/**
 * @param {number} width
 * @param {number} height
 */
const newSurface = (width, height) => Object.assign(document.createElement("canvas"), {width, height});

/**
 * Only a white image can be tinted.
 * @param {ImageData} pixels
 */
export function imageOfPixels(pixels) {
    const original = newSurface(pixels.width, pixels.height);
    penOf(original).putImageData(pixels, 0, 0);
    /** @type {{rgb: number, surface: HTMLCanvasElement}[]} */
    const tints = [];

    /** @param {number} rgb */
    function tinted(rgb) {
        const found = tints.find(tint => tint.rgb === rgb);
        if (found) {
            return found.surface;
        }
        const oldest = tints.length === TINTS_KEPT ? tints.shift() : undefined;
        const surface = oldest ? oldest.surface : newSurface(original.width, original.height);
        const brush = penOf(surface);
        brush.globalCompositeOperation = "copy";
        brush.drawImage(original, 0, 0);
        brush.globalCompositeOperation = "source-in";
        brush.fillStyle = cssColor(rgb);
        brush.fillRect(0, 0, surface.width, surface.height);
        tints.push({rgb, surface});
        return surface;
    }
    return keep({
        draw: (x, y, rgb) => pen.drawImage(rgb === WHITE ? original : tinted(rgb), x, y),
        // Safari limits the memory of all canvases, and is slow to notice one that is no longer used.
        release: () => [original, ...tints.map(tint => tint.surface)].forEach(each => each.width = 0),
    });
}

/**
 * Adds a rounded box about the origin to the pen's path.
 * @param {number} width
 * @param {number} height
 * @param {number} radius
 */
function traceBox(width, height, radius) {
    const x = width / 2, y = height / 2;
    const corner = Math.max(0, Math.min(radius, x, y));
    pen.moveTo(x, y - corner);
    pen.arc(x - corner, y - corner, corner, 0, Math.PI / 2);
    pen.arc(corner - x, y - corner, corner, Math.PI / 2, Math.PI);
    pen.arc(corner - x, corner - y, corner, Math.PI, 1.5 * Math.PI);
    pen.arc(x - corner, corner - y, corner, 1.5 * Math.PI, 2 * Math.PI);
    pen.closePath();
}

/**
 * The arguments are those of a Shape, in client/platform/renderer.h.
 * @type {(...shape: number[]) => number}
 */
export function imageOfBox(centreX, centreY, width, height, radius, outline, angle) {
    const cosine = Math.cos(angle), sine = Math.sin(angle);
    const hollow = outline > 0 && 2 * outline < Math.min(width, height);
    return keep({draw(x, y, rgb) {
        setColor(rgb);
        pen.setTransform(cosine, sine, -sine, cosine, x + centreX, y + centreY);
        pen.beginPath();
        if (hollow) {
            traceBox(width - outline, height - outline, radius - outline / 2);
            pen.strokeStyle = pen.fillStyle;
            pen.lineWidth = outline;
            pen.stroke();
        } else {
            traceBox(width, height, radius);
            pen.fill();
        }
        pen.resetTransform();
    }});
}

/**
 * @param {string} text
 * @param {number} size
 */
export function textWidth(text, size) {
    loadFontFor(text);
    forgetPen();
    setFont(fontOfSize(size));
    return Math.ceil(pen.measureText(text).width);
}

/**
 * @param {string} text
 * @param {number} size
 * @param {number} baseline of the first line
 * @param {number} pitch from one line to the next
 * @param {Int32Array} indents of each line, in the program's memory
 */
export function imageOfText(text, size, baseline, pitch, indents) {
    const font = fontOfSize(size);
    const lines = text.split("\n").map((words, i) => ({words, indent: indents[i]}));
    return keep({draw(x, y, rgb) {
        setColor(rgb);
        setFont(font);
        lines.forEach((line, i) => pen.fillText(line.words, x + line.indent, y + baseline + i * pitch));
    }});
}

/** @param {number} id */
export function freeImage(id) {
    images.get(id)?.release?.();
    images.delete(id);
}

export function beginFrame() {
    forgetPen();
    drawRectangle(0, 0, canvas.width, canvas.height, 0, 255);
}

/** @type {(...values: number[]) => void} */
export function drawRectangle(x, y, width, height, rgb, alpha) {
    setColor(rgb);
    pen.globalAlpha = alpha / 255;
    pen.fillRect(x, y, width, height);
}

/** @type {(...values: number[]) => void} */
export function drawImage(id, x, y, rgb, alpha) {
    pen.globalAlpha = alpha / 255;
    images.get(id)?.draw(x, y, rgb);
}

/** @type {(...values: number[]) => void} */
export function beginClip(x, y, width, height) {
    pen.save();
    pen.beginPath();
    pen.rect(x, y, width, height);
    pen.clip();
}

export function endClip() {
    pen.restore();
    forgetPen();
}
