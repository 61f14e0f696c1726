// Plays the game's tones through Web Audio, and gets the sound back when the device takes it away.
//
// After another app or a call, iOS may leave the context "interrupted", or "running" with a clock
// that stands still. Resuming it sometimes works. A new context, made during a tap, always does.
import {element} from "./element.js";

/** A context whose clock has stood still for this long is not playing. */
const STALL_MS = 500;
const HINT_MS = 4000;

const hint = element("sound-hint", HTMLElement);

/** @type {AudioContext | undefined} */
let context;
/** The context's clock when it was last seen to move or was told to, and the page's own then. */
let clock = {seconds: 0, atMs: 0};
/** A tap has not brought the sound, so the device has none, and asking for another is no use. */
let tapFailed = false;
let hintTimer = 0;
let mayAsk = true;

const ignore = () => undefined;

function hasStalled() {
    if (context && context.currentTime !== clock.seconds) {
        clock = {seconds: context.currentTime, atMs: performance.now()};
        tapFailed = false;
    }
    return !context || performance.now() - clock.atMs > STALL_MS;
}

function openContext() {
    context?.close().catch(ignore);
    try {
        context = new AudioContext();
    } catch {
        context = undefined; // Web Audio is turned off
    }
    clock = {seconds: 0, atMs: performance.now()};
}

/**
 * Call on each key, click or touch.
 * @param {boolean} counts whether it is one that unlocks sound in every browser
 */
export function startSound(counts) {
    if (hasStalled() && !tapFailed && (counts || !context)) {
        openContext();
        tapFailed = counts;
    }
    context?.resume().catch(ignore);
    if (counts) {
        hint.hidden = true;
    }
}

/** Call when the tab shows again. */
export function wakeSound() {
    tapFailed = false;
    if (context) {
        const woken = context;
        woken.suspend().then(() => woken.resume()).catch(ignore);
        clock = {seconds: context.currentTime, atMs: performance.now()};
    }
}

/** @param {boolean} allowed */
export function allowSoundHint(allowed) {
    mayAsk = allowed;
}

/** Whether a tone would be heard now. If a tap would help, the screen says so. */
export function soundIsReady() {
    // A controller's button counts as a gesture in some browsers, and sends no event.
    if (!context && !tapFailed && navigator.userActivation?.hasBeenActive) {
        startSound(false);
    }
    const stalled = hasStalled();
    hint.hidden = !stalled || tapFailed || !mayAsk || document.hidden;
    clearTimeout(hintTimer);
    hintTimer = setTimeout(() => hint.hidden = true, HINT_MS);
    return !stalled;
}

/**
 * @param {Float32Array} samples left and right in turn
 * @param {number} rateHz
 * @param {number} delaySeconds
 */
export function playSamples(samples, rateHz, delaySeconds) {
    if (context) {
        const buffer = context.createBuffer(2, samples.length / 2, rateHz);
        const left = buffer.getChannelData(0), right = buffer.getChannelData(1);
        for (let i = 0; i < left.length; i++) {
            left[i] = samples[2 * i];
            right[i] = samples[2 * i + 1];
        }
        const source = context.createBufferSource();
        source.buffer = buffer;
        source.connect(context.destination);
        source.start(context.currentTime + delaySeconds);
    }
}

// The clock is read often, so that one which ran until a moment ago is not taken for a running one.
setInterval(hasStalled, STALL_MS / 2);
