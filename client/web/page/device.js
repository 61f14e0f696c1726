// The clipboard, files and the screen. Everything here works on plain http too, except the
// wake lock, which browsers keep for https.
import {element} from "./element.js";

/**
 * The newer clipboard API needs https, and cannot say at once whether it worked.
 * @param {string} text
 */
export function copyText(text) {
    const holder = document.createElement("textarea");
    const focused = document.activeElement;
    holder.value = text;
    holder.readOnly = true; // or a phone would open its keyboard
    holder.style.position = "fixed";
    document.body.append(holder);
    holder.select();
    holder.setSelectionRange(0, text.length);
    const copied = document.execCommand("copy");
    holder.remove();
    if (focused instanceof HTMLInputElement) {
        focused.focus();
    }
    return copied;
}

export const isTouchDevice = () => matchMedia("(pointer: coarse)").matches;

export const canShare = () => "share" in navigator || isTouchDevice();

/**
 * Browsers keep their share sheet for https. Without it, a phone starts a text message.
 * @param {string} url
 */
export function share(url) {
    if (navigator.share) {
        const title = element("share-title", HTMLMetaElement).content;
        navigator.share({title, url}).catch(() => undefined); // cancelled
    } else {
        location.href = `sms:?&body=${encodeURIComponent(url)}`;
    }
}

/**
 * @param {string} name
 * @param {Uint8Array} bytes
 */
export function download(name, bytes) {
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([bytes], {type: "application/octet-stream"}));
    link.download = name;
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}

/**
 * The picker stays in the document, since iOS may discard a loose one before it has an answer.
 * @param {string} ending
 */
export function pickFile(ending) {
    const picker = element("picker", HTMLInputElement);
    // A phone greys out every file if it does not know the ending.
    picker.accept = isTouchDevice() ? "" : ending;
    picker.value = ""; // or the same file again would be no change
    picker.click();
}

export const hasFullScreen = () => Boolean(document.fullscreenEnabled);
export const isFullScreen = () => Boolean(document.fullscreenElement);

/** @param {boolean} wanted */
export function setFullScreen(wanted) {
    if (hasFullScreen() && wanted !== isFullScreen()) {
        (wanted ? document.documentElement.requestFullscreen() : document.exitFullscreen())
            .catch(() => undefined); // refused, which the fullscreenerror event also says
    }
}

let wantsAwake = false;
let isAsking = false;
/** @type {ScreenLock | undefined} */
let wakeLock;

/** @param {ScreenLock | undefined} granted */
function takeAnswer(granted) {
    isAsking = false;
    wakeLock = granted;
    if (!wantsAwake) {
        wakeLock?.release();
    }
}

/** Call on each key, click or tap: Safari refuses a page's first lock at any other time. */
export function retryWakeLock() {
    if (wantsAwake && !isAsking && (!wakeLock || wakeLock.released) && navigator.wakeLock) {
        isAsking = true;
        navigator.wakeLock.request("screen").then(takeAnswer, () => takeAnswer(undefined));
    }
}

/**
 * A hidden tab loses its lock, so it asks again when it shows.
 * @param {boolean} playing
 */
export function keepAwake(playing) {
    const wanted = playing && !document.hidden;
    if (wanted !== wantsAwake) {
        wantsAwake = wanted;
        wakeLock?.release();
        wakeLock = undefined;
        retryWakeLock();
    }
}
