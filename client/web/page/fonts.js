// The game's font comes in parts. The first loads beside the program, and each other one only if a text
// needs it. Without them, the browser draws with the device's fonts.
import {element} from "./element.js";

/** @typedef {{ranges: string[], url: string, asked: boolean}} Part a range is as in "20-FF" or "2212" */

/** @type {Part[]} */
const parts = [...new URLSearchParams(element("program", HTMLLinkElement).dataset.fonts)]
    .map(([ranges, url]) => ({ranges: ranges.split(","), url, asked: false}));

let onArrival = () => {};

/** @param {Part} part */
async function load(part) {
    part.asked = true;
    const unicodeRange = part.ranges.map(range => `U+${range}`).join();
    const response = await fetch(part.url);
    document.fonts.add(await new FontFace("Jura", await response.arrayBuffer(), {unicodeRange}).load());
    onArrival();
}

/** @param {() => void} arrived is called whenever text may look different from before */
export function loadFont(arrived) {
    onArrival = arrived;
    return load(parts[0]).catch(() => undefined);
}

/** @param {Part} part */
function lettersOf(part) {
    const escaped = part.ranges.map(range => range.replace(/\w+/g, "\\u{$&}"));
    return new RegExp(`[${escaped.join("")}]`, "u");
}

/** @param {string} text */
export function loadFontFor(text) {
    if (/[^ -~]/.test(text)) {
        for (const part of parts.filter(each => !each.asked && lettersOf(each).test(text))) {
            load(part).catch(() => undefined);
        }
    }
}

/** @param {number} size in pixels */
export const fontOfSize = size => `${size}px Jura, system-ui, sans-serif`;
