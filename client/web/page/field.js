// A real text field, laid over the one that the game draws. It brings the device's own keyboard,
// input methods and paste menu.
import {element} from "./element.js";

export const field = element("field", HTMLInputElement);
const GAME_KEYS = ["Enter", "Escape", "ArrowUp", "ArrowDown"];
/** These go to the game too while its focus is on another widget. */
const BUTTON_KEYS = ["ArrowLeft", "ArrowRight"];
/** Safari zooms in on a field with smaller text. */
const SMALLEST_TEXT = 16;
const COMPOSING_KEY_CODE = 229;

let hasGameFocus = false;
/** The text as the game last saw it. */
let exchanged = "";
let isComposing = false;

field.addEventListener("compositionstart", () => isComposing = true);
field.addEventListener("compositionend", () => isComposing = false);

for (const type of /** @type {const} */ (["keydown", "keypress"])) {
    field.addEventListener(type, event => {
        const forGame = GAME_KEYS.includes(event.key) ||
                        (!hasGameFocus && BUTTON_KEYS.includes(event.key));
        // Safari ends a composition before it sends the Enter that ended it, with this code.
        if (!forGame || event.isComposing || event.keyCode === COMPOSING_KEY_CODE) {
            event.stopPropagation();
        }
    });
}

/**
 * @param {{x: number, y: number, width: number, height: number}} place
 * @param {number} textSize
 * @param {boolean} focused
 */
export function showField(place, textSize, focused) {
    Object.assign(field.style, {
        left: `${place.x}px`, top: `${place.y}px`, width: `${place.width}px`,
        height: `${place.height}px`, fontSize: `${Math.max(SMALLEST_TEXT, textSize)}px`,
    });
    const takeKeys = field.hidden || (focused && !hasGameFocus);
    field.hidden = false;
    hasGameFocus = focused;
    if (takeKeys && focused) {
        field.focus();
    }
}

/**
 * Call once the game has had the click. The browser would next move the focus to the canvas, away from
 * a field that the click has just opened, and an input method works only in a field that has it.
 * @param {MouseEvent} event
 */
export function keepFieldFocused(event) {
    if (!field.hidden && event.target !== field) {
        event.preventDefault();
    }
}

/** Typing goes to the field from anywhere on its screen. */
export function takeTyping() {
    if (!field.hidden) {
        field.focus();
    }
}

/**
 * Gives the text that the game is to hold from now on.
 * @param {string} text what the game holds
 * @param {string} label
 * @param {boolean} secret
 */
export function exchangeText(text, label, secret) {
    const type = secret ? "password" : "text";
    if (field.type !== type || field.placeholder !== label) {
        field.type = type;
        field.placeholder = label;
        field.setAttribute("aria-label", label);
    }
    // Changing the text would end a composition, so a text that is too long is cut only afterwards.
    if (text !== exchanged && !isComposing) {
        field.value = text;
        if (field.hidden) {
            field.select(); // so that typing replaces what the field opens with
        }
    }
    return field.value;
}

/** @param {string} text as it fitted in the game's memory */
export function noteExchange(text) {
    exchanged = text;
}

export function hideField() {
    if (!field.hidden) {
        field.blur();
        field.hidden = true;
        isComposing = false;
        field.value = exchanged = "";
    }
}
