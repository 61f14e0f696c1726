// The files that belong to one tab: the notes of held seats, seat-N, and any named tab-*. They are kept
// in sessionStorage, which outlasts a reload. A tab that closes leaves its notes in localStorage, for
// the next tab that opens.
import {HOME, readFile, succeeds, toBytes, toText, writeFile} from "./files.js";

const FOLDER = `${HOME}.local/share/pong/`;
/** As many as client/storage/held_seat.c may write. */
const NOTES = Array.from({length: 16}, (_, index) => `seat-${index}`);

/**
 * The first note has the key that release 2.0.0 gave its only one.
 * @param {string} name
 */
const keyOf = name => name === NOTES[0] ? "pong-seat" : `pong-${name}`;

/** @param {string} path */
export const isTabFile = path => path.startsWith(`${FOLDER}tab-`);

/**
 * @param {string} path
 * @param {Uint8Array | null} bytes
 */
export function storeTabFile(path, bytes) {
    const key = keyOf(path.slice(FOLDER.length));
    succeeds(() => bytes ? sessionStorage.setItem(key, toText(bytes)) : sessionStorage.removeItem(key));
}

/** @param {ProgramFiles} files */
export function restoreTabFiles(files) {
    succeeds(() => {
        for (const key of Object.keys(sessionStorage).filter(each => each.startsWith(keyOf("tab-")))) {
            writeFile(files, FOLDER + key.slice(keyOf("").length), toBytes(sessionStorage[key]));
        }
        for (const name of NOTES) {
            const key = keyOf(name);
            const note = sessionStorage.getItem(key) || localStorage.getItem(key);
            sessionStorage.removeItem(key);
            if (note) {
                writeFile(files, FOLDER + name, toBytes(note));
            }
            if (note === localStorage.getItem(key)) {
                localStorage.removeItem(key);
            }
        }
    });
}

/**
 * Call while the tab is hidden, when the system may end it with no warning, and as it closes.
 * @param {ProgramFiles} files
 * @param {boolean} closing
 */
export function storeSeats(files, closing) {
    for (const name of NOTES) {
        const note = readFile(files, FOLDER + name);
        if (note) {
            storeTabFile(FOLDER + name, note);
        }
        if (closing && note?.some(byte => byte !== 0)) {
            succeeds(() => localStorage.setItem(keyOf(name), toText(note)));
        }
    }
}

/** Call when the tab shows again, so that a copy of it does not take its seat. */
export function withdrawSeats() {
    succeeds(() => {
        for (const key of NOTES.map(keyOf)) {
            if (sessionStorage.getItem(key) === localStorage.getItem(key)) {
                localStorage.removeItem(key);
            }
            sessionStorage.removeItem(key);
        }
    });
}
