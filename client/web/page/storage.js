// Keeps the game's files across reloads. The game itself sees plain files, in memory.
//
// Settings and records go to localStorage, which is written at once and tells other tabs. Replays
// are larger, and go to IndexedDB. The note of a held seat belongs to one tab.

const HOME = "/home/web_user/";
const SEAT_NOTE = `${HOME}.local/share/pong/seat-0`;
const SEAT_KEY = "pong-seat";
const REPLAYS = "replays";

/** @type {Promise<IDBDatabase>} */
const database = new Promise((resolve, reject) => {
    const request = indexedDB.open("pong", 1);
    request.onupgradeneeded = () => request.result.createObjectStore(REPLAYS, {keyPath: "path"});
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
});
database.catch(() => undefined); // reported when a replay cannot be saved

/**
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => IDBRequest<T>} ask
 * @returns {Promise<T>}
 */
async function withReplays(mode, ask) {
    const transaction = (await database).transaction(REPLAYS, mode);
    const request = ask(transaction.objectStore(REPLAYS));
    return new Promise((resolve, reject) => {
        transaction.oncomplete = () => resolve(request.result);
        transaction.onabort = () => reject(transaction.error);
    });
}

/**
 * Web storage throws when it is full, or blocked by the browser's settings.
 * @param {() => void} use
 */
function succeeds(use) {
    try {
        use();
        return true;
    } catch (error) {
        if (!(error instanceof DOMException)) {
            throw error;
        }
        return false;
    }
}

/** @param {Uint8Array} bytes */
const toText = bytes => Array.from(bytes, byte => String.fromCharCode(byte)).join("");
/** @param {string} text */
const toBytes = text => Uint8Array.from(text, letter => letter.charCodeAt(0));

/**
 * @param {ProgramFiles} files
 * @param {string} path
 * @param {Uint8Array} bytes
 */
export function writeFile(files, path, bytes) {
    files.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    files.writeFile(path, bytes);
}

/**
 * @param {ProgramFiles} files
 * @param {string} path
 */
const readFile = (files, path) => files.analyzePath(path).exists ? files.readFile(path) : null;

/** @param {ProgramFiles} files */
function restoreSmallFiles(files) {
    for (const [path, text] of Object.entries(localStorage)) {
        if (path.startsWith(HOME)) {
            writeFile(files, path, toBytes(text));
        }
    }
}

/**
 * A reloaded tab finds its own note. A tab that was closed leaves its note for the next to open.
 * @param {ProgramFiles} files
 */
function restoreSeat(files) {
    const note = sessionStorage.getItem(SEAT_KEY) || localStorage.getItem(SEAT_KEY);
    sessionStorage.removeItem(SEAT_KEY);
    if (note) {
        writeFile(files, SEAT_NOTE, toBytes(note));
    }
    if (note === localStorage.getItem(SEAT_KEY)) {
        localStorage.removeItem(SEAT_KEY);
    }
}

/**
 * Call while the tab is hidden, when the system may end it with no warning, and as it closes.
 * @param {ProgramFiles} files
 * @param {boolean} closing
 */
export function storeSeat(files, closing) {
    const note = readFile(files, SEAT_NOTE) || new Uint8Array();
    succeeds(() => {
        sessionStorage.setItem(SEAT_KEY, toText(note));
        if (closing && note.some(byte => byte !== 0)) {
            localStorage.setItem(SEAT_KEY, toText(note));
        }
    });
}

/** Call when the tab shows again, so that a copy of it does not take its seat. */
export function withdrawSeat() {
    succeeds(() => {
        if (sessionStorage.getItem(SEAT_KEY) === localStorage.getItem(SEAT_KEY)) {
            localStorage.removeItem(SEAT_KEY);
        }
        sessionStorage.removeItem(SEAT_KEY);
    });
}

/**
 * One at a time and newest first, while the game runs, so that however many there are, they delay
 * neither the start nor a frame.
 * @param {ProgramFiles} files
 */
function restoreReplays(files) {
    withReplays("readonly", store => {
        const request = store.openCursor(null, "prev");
        request.onsuccess = () => {
            if (request.result) {
                writeFile(files, request.result.value.path, request.result.value.bytes);
                request.result.continue();
            }
        };
        return request;
    }).catch(() => undefined);
}

/** @param {ProgramFiles} files */
export function restoreFiles(files) {
    const refresh = () => succeeds(() => restoreSmallFiles(files));
    refresh();
    addEventListener("storage", refresh);
    addEventListener("focus", refresh); // a frozen tab misses what the others wrote
    succeeds(() => restoreSeat(files));
    restoreReplays(files);
}

/**
 * Makes the storage match a file that was written or removed. False if it cannot; for a replay,
 * that is known only later, and `failedLater` is called.
 * @param {ProgramFiles} files
 * @param {string} path
 * @param {() => void} failedLater
 */
export function storeFile(files, path, failedLater) {
    const bytes = readFile(files, path);
    if (!path.includes(`/${REPLAYS}/`)) {
        return succeeds(() => bytes ? localStorage.setItem(path, toText(bytes))
                                    : localStorage.removeItem(path));
    }
    const stored = bytes ? withReplays("readwrite", store => store.put({path, bytes}))
                         : withReplays("readwrite", store => store.delete(path));
    stored.catch(failedLater);
    return true;
}
