// The clipboard, files and the screen. Everything here works on plain http too, except the
// wake lock, which browsers keep for https.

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
        navigator.share({title: "Play Pong with me", url}).catch(() => undefined); // cancelled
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
 * @param {string} ending
 * @param {(files: FileList | null) => void} picked
 */
export function pickFile(ending, picked) {
    const picker = document.createElement("input");
    picker.type = "file";
    // A phone greys out every file if it does not know the ending.
    picker.accept = isTouchDevice() ? "" : ending;
    picker.onchange = () => picked(picker.files);
    picker.click();
}

/** @param {boolean} wanted */
export function setFullScreen(wanted) {
    if (document.fullscreenEnabled && wanted !== Boolean(document.fullscreenElement)) {
        (wanted ? document.documentElement.requestFullscreen() : document.exitFullscreen())
            .catch(() => undefined); // refused, when no key or tap asked for it
    }
}

let awake = false;
/** @type {Promise<{release(): Promise<void>} | undefined> | undefined} */
let wakeLock;

/**
 * A hidden tab loses its lock, so it asks again when it shows.
 * @param {boolean} playing
 */
export function keepAwake(playing) {
    const wanted = playing && !document.hidden;
    if (wanted !== awake && navigator.wakeLock) {
        awake = wanted;
        if (wakeLock) {
            wakeLock.then(lock => lock && lock.release());
        }
        wakeLock = wanted ? navigator.wakeLock.request("screen").catch(() => undefined) : undefined;
    }
}
