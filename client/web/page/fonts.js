// The game's font comes in two files. The Latin letters load beside the program, and the rest only if
// a text needs them. Without either, the browser draws with the device's fonts.
import {element} from "./element.js";

const files = element("program", HTMLLinkElement).dataset;
/** Vietnamese, Greek and Cyrillic. assemble.cmake cuts the font at the same places. */
const OTHER_LETTERS = /[\u0180-\u1fff]/;

let othersAsked = false;
let onArrival = () => {};

/**
 * @param {string | undefined} url
 * @param {string} unicodeRange
 */
async function load(url, unicodeRange) {
    const response = await fetch(String(url));
    document.fonts.add(await new FontFace("Jura", await response.arrayBuffer(), {unicodeRange}).load());
    onArrival();
}

/** @param {() => void} arrived is called whenever text may look different from before */
export function loadFont(arrived) {
    onArrival = arrived;
    return load(files.latinFont, "U+0-17F, U+2000-25FF").catch(() => undefined);
}

/** @param {string} text */
export function loadFontFor(text) {
    if (!othersAsked && OTHER_LETTERS.test(text)) {
        othersAsked = true;
        load(files.otherFont, "U+180-1FFF").catch(() => undefined);
    }
}

/** @param {number} size in pixels */
export const fontOfSize = size => `${size}px Jura, system-ui, sans-serif`;
