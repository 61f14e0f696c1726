// The game's files, which it sees on a disk in memory, and their form in Web Storage.

export const HOME = "/home/web_user/";

/**
 * Web Storage holds text, so each byte becomes one letter.
 * @param {Uint8Array} bytes
 */
export const toText = bytes => Array.from(bytes, byte => String.fromCharCode(byte)).join("");
/** @param {string} text */
export const toBytes = text => Uint8Array.from(text, letter => letter.charCodeAt(0));

/**
 * Web Storage throws when it is full, or blocked by the browser's settings. A web view may lack it.
 * @param {() => void} use
 */
export function succeeds(use) {
    try {
        use();
        return true;
    } catch {
        return false;
    }
}

/**
 * @param {ProgramFiles} files
 * @param {string} path
 */
export const readFile = (files, path) => files.analyzePath(path).exists ? files.readFile(path) : null;

/**
 * @param {ProgramFiles} files
 * @param {string} path
 * @param {Uint8Array | null} bytes null removes the file
 */
export function writeFile(files, path, bytes) {
    if (bytes) {
        files.mkdirTree(path.slice(0, path.lastIndexOf("/")));
        files.writeFile(path, bytes);
    } else if (files.analyzePath(path).exists) {
        files.unlink(path);
    }
}
