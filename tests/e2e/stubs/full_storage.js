// A browser whose storage opens, and takes nothing more.
Storage.prototype.setItem = IDBObjectStore.prototype.put = () => {
    throw new DOMException("The quota has been exceeded.", "QuotaExceededError");
};
