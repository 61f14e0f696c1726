// IndexedDB, as promises. Each database has one store, of records that are keyed by their `path`.

/**
 * @param {string} name
 * @param {string} storeName
 * @returns {<T>(mode: IDBTransactionMode, ask: (store: IDBObjectStore) => IDBRequest<T>) => Promise<T>}
 *     a function that makes one request, and settles when its transaction has ended
 */
export function database(name, storeName) {
    /** @type {Promise<IDBDatabase> | undefined} */
    let connection;

    /** @returns {Promise<IDBDatabase>} */
    const open = () => new Promise((resolve, reject) => {
        const request = indexedDB.open(name, 1);
        request.onupgradeneeded = () => request.result.createObjectStore(storeName, {keyPath: "path"});
        request.onsuccess = () => resolve(request.result);
        request.onerror = () => reject(request.error);
    });

    /** @param {IDBTransactionMode} mode */
    async function begin(mode) {
        connection = connection || open();
        try {
            return (await connection).transaction(storeName, mode);
        } catch {
            // Safari drops the connection of a tab that has been in the background.
            connection = open();
            return (await connection).transaction(storeName, mode);
        }
    }

    return async (mode, ask) => {
        const transaction = await begin(mode);
        const request = ask(transaction.objectStore(storeName));
        // Without this it would commit only after another turn of the page, which may be closing.
        transaction.commit?.();
        return new Promise((resolve, reject) => {
            transaction.oncomplete = () => resolve(request.result);
            transaction.onabort = () => reject(transaction.error);
        });
    };
}
