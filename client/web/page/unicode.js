// Unicode's tables, as the browser has them. See shared/protocol/unicode.h.

/** In the order of utf8proc's numbers for them. */
const CATEGORIES = "Cn Lu Ll Lt Lm Lo Mn Mc Me Nd Nl No Pc Pd Ps Pe Pi Pf Po Sm Sc Sk So Zs Zl Zp Cc Cf Cs Co"
    .split(" ").map(name => new RegExp(`\\p{${name}}`, "u"));
const IGNORABLE = /\p{Default_Ignorable_Code_Point}/u;

/** @param {number} character */
export function category(character) {
    const text = String.fromCodePoint(character);
    return CATEGORIES.findIndex(pattern => pattern.test(text));
}

/** @param {number} character */
export const isIgnorable = character => IGNORABLE.test(String.fromCodePoint(character));

/**
 * A character whose other case takes two, as ß's does, stays as it is.
 * @param {number} character
 * @param {boolean} upper
 */
export function changeCase(character, upper) {
    const text = String.fromCodePoint(character);
    const changed = [...upper ? text.toUpperCase() : text.toLowerCase()];
    return changed.length === 1 ? Number(changed[0].codePointAt(0)) : character;
}

/**
 * JavaScript has no case folding. Going by way of the capital gives the same, but for the dotless i.
 * @param {string} letter
 */
const foldCase = letter => letter === "ı" ? letter : letter.toLowerCase().toUpperCase().toLowerCase();

/**
 * In the order of UnicodeForm.
 * @type {((text: string) => string)[]}
 */
export const FORMS = [
    text => text.normalize("NFC"),
    text => text.normalize("NFKD"),
    text => [...text.normalize("NFKD")].filter(letter => !IGNORABLE.test(letter)).map(foldCase).join("")
        .normalize("NFC"),
];
